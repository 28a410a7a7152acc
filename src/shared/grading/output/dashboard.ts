import { h } from "preact";
import { byText } from "../../engine/text/words.js";
import type { PageData } from "../../reports/pages/PageData.js";
import { logId } from "../../reports/pages/replay/Logs.js";
import { type AssignedLevel, type Assignment, hasPenalty, maxScoreOf } from "../assignment/Assignment.js";
import type { Alternative, Mark, Marks, Status } from "../marking/Marks.js";
import {
  allQuestions,
  byCause,
  type ClassMarks,
  commonestFirst,
  failedCases,
  identicalLogs,
  type Posed,
  shortcuts,
} from "./ClassMarks.js";
import { lateInWords, outcomeInWords, shareInWords } from "./inWords.js";
import { blankRow, idleRows, rowOf } from "./ledger.js";
import type { ClassCell, ClassPage, ClassRow, LevelSummary, Outcome } from "./page/ClassPage.js";
import type { Choice, Form, ReviewList } from "./page/Form.js";
import { Review } from "./page/Review.js";

/** The order of a level's outcomes. Within one status the commonest comes first. */
const ORDER: readonly Status[] = [
  "solved",
  "unfinished",
  "illegal",
  "malformed",
  "failed",
  "missing",
  "ambiguous",
  "error",
];

/** The class's dashboard. The map has the name of each student's feedback, by id. */
export function dashboard(marks: ClassMarks, feedbackNames: ReadonlyMap<string, string>): PageData {
  const { assignment, students } = marks;
  const levels = assignment.levels.map((level, index) => summaryOf(level, index, students));
  const linkOf = ({ id }: Marks) => `feedback/${encodeURIComponent(feedbackNames.get(id) ?? "")}.html`;
  const indices = new Map(students.map(({ id }, index) => [id, index]));
  const levelIndices = new Map(levels.map(({ name }, index) => [name, index]));
  const data: ClassPage = {
    unit: assignment.puzzle.unit,
    maxScore: maxScoreOf(assignment),
    levels,
    students: students.map((student) => classRowOf(student, levels, linkOf(student))),
    review: reviewList(marks, linkOf),
    failedCases: failedCases(marks),
    identical: identicalLogs(marks).map(({ level, length, ids }) => ({
      level: levelIndices.get(level) as number,
      length,
      students: ids.flatMap((id) => indices.get(id) ?? []),
    })),
  };
  return { kind: "class", title: assignment.title, unscripted: h(Review, data.review), data };
}

/** Someone who is excused is not counted, but their row needs its outcome, which may then have a count of 0. */
function summaryOf(
  { name, par, points, isHidden }: AssignedLevel,
  index: number,
  students: readonly Marks[],
): LevelSummary {
  const outcomes = new Map<string, Outcome & { status: Status }>();
  const counted: Mark[] = [];
  for (const { levels, isExcused } of students) {
    const mark = levels[index] as Mark;
    const words = outcomeInWords(mark);
    outcomes.set(words, { status: mark.status, words, count: (outcomes.get(words)?.count ?? 0) + Number(!isExcused) });
    if (!isExcused) counted.push(mark);
  }
  return {
    name,
    par,
    points,
    isHidden,
    solvedShare: shareInWords(counted.filter(({ status }) => status === "solved").length, counted.length),
    outcomes: [...outcomes.values()].sort(
      (a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status) || b.count - a.count || byText(a.words, b.words),
    ),
    lengths: commonestFirst(counted.flatMap(({ length }) => length ?? [])).sort(([a], [b]) => a - b),
  };
}

function classRowOf(student: Marks, levels: readonly LevelSummary[], link: string): ClassRow {
  const { id, name, rosterName = name, late, daysLate, score, heldBy, questions, isExcused } = student;
  const cellOf = (mark: Mark, index: number): ClassCell => {
    const words = outcomeInWords(mark);
    return {
      outcome: (levels[index] as LevelSummary).outcomes.findIndex((outcome) => outcome.words === words),
      score: mark.score,
      isOverridden: mark.override?.score !== undefined || undefined,
      seconds: mark.seconds ?? undefined,
      output: mark.output ?? undefined,
    };
  };
  return {
    id,
    name: rosterName,
    alias: rosterName === name ? undefined : name,
    link,
    late: late ? lateInWords(daysLate) : undefined,
    isHeld: heldBy.length > 0,
    isExcused,
    hasOverride: questions.some(({ rows }) => rows.length > 0),
    folder: student.folder ?? undefined,
    score,
    levels: student.levels.map(cellOf),
  };
}

// The questions of a class, as the forms that its page offers.

/** Every question, open or decided, by its cause. `linkOf` gives the address of a student's feedback. */
function reviewList(marks: ClassMarks, linkOf: (student: Marks) => string): ReviewList {
  const all = allQuestions(marks);
  const groupsOf = (isOpen: boolean) =>
    byCause(all.filter(({ question }) => question.isOpen === isOpen)).map(([cause, posed]) => ({
      cause: cause || "decided without being asked",
      forms: posed.map((one) => formOf(marks.assignment, one, linkOf)),
    }));
  return {
    title: marks.assignment.title,
    open: groupsOf(true),
    decided: groupsOf(false),
    shortcuts: shortcuts(marks),
    kept: idleRows(marks).map(rowOf),
  };
}

function formOf(assignment: Assignment, { student, question }: Posed, linkOf: (student: Marks) => string): Form {
  const { level, holds, mark, best, rivals, rows, isOpen } = question;
  const index = level ? assignment.levels.indexOf(level) : 0;
  const replay = (at: number) => student && `${linkOf(student)}#${logId(at)}`;
  const choiceOf = (kind: Choice["kind"], option: Alternative, at: number | undefined): Choice => {
    const { status, outcome, file, score } = option;
    return { kind, outcome, file, score, ...(level && { status }), replay: at === undefined ? undefined : replay(at) };
  };
  // Feedback replays the best cases of the open levels after the levels themselves.
  const replayed = student?.questions.filter((other) => other.isOpen && other.best?.isPlayed) ?? [];
  const bestAt = replayed.includes(question) ? assignment.levels.length + replayed.indexOf(question) : undefined;
  const programs =
    assignment.program && !level
      ? holds.flatMap(({ code, files }) => (code === "rival-files" || code === "unmatched-file" ? files : []))
      : [];
  const chosen = rows.find(({ file }) => file)?.file;
  const files = [...new Set([...programs, ...(chosen ? [chosen] : [])])].filter(
    (file) => !rivals.some((rival) => rival.file === file),
  );
  const unasked =
    student?.levels.filter(({ name }) => !student.questions.some((other) => other.level?.name === name)) ?? [];

  return {
    row: blankRow(student, question),
    name: student?.rosterName ?? student?.name ?? "The class",
    link: replay(index),
    outOf: level?.points ?? maxScoreOf(assignment),
    hasWork: !level || student?.levels[index]?.status !== "missing",
    causes: holds.map(({ reason, help, excerpt }) => ({ reason, help, excerpt })),
    choices: [
      mark ? choiceOf("accept", mark, mark.isPlayed ? index : undefined) : [],
      best ? choiceOf("best", best, bestAt) : [],
      rivals.slice(0, 20).map((rival) => choiceOf("file", rival, undefined)),
      files.map((file): Choice => ({ kind: "file", file, score: null })),
    ].flat(),
    scored: level
      ? [{ level: level.name, points: level.points }]
      : unasked.map(({ name, maxScore, work }) => ({ level: name, points: maxScore, work })),
    days:
      holds.some(({ code }) => code === "unclear-lateness") && student
        ? "needed"
        : student && hasPenalty(assignment.deadline)
          ? "allowed"
          : undefined,
    program: assignment.program && !level ? { chosen } : undefined,
    made: rows.map(rowOf),
    isOpen,
  };
}
