import { h } from "preact";
import { byText } from "../../engine/text/words.js";
import type { PageData } from "../../reports/pages/PageData.js";
import { type AssignedLevel, maxScoreOf } from "../assignment/Assignment.js";
import type { Mark, Marks, Status } from "../marking/Marks.js";
import { type ClassMarks, commonestFirst, failedCases, identicalLogs } from "./ClassMarks.js";
import { lateInWords, outcomeInWords, shareInWords } from "./inWords.js";
import type { ClassCell, ClassPage, ClassRow, LevelSummary, Outcome } from "./page/ClassPage.js";
import { Review } from "./page/Review.js";
import { reviewList } from "./reviewList.js";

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
    students: students.map((student) => rowOf(student, levels, linkOf(student))),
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

function rowOf(student: Marks, levels: readonly LevelSummary[], link: string): ClassRow {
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
