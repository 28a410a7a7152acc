// The questions of a class, as the forms that its page offers.

import { logId } from "../../reports/pages/replay/Logs.js";
import type { Assignment } from "../assignment/Assignment.js";
import { maxScoreOf } from "../assignment/Assignment.js";
import { hasPenalty } from "../assignment/Deadline.js";
import type { Alternative, Marks } from "../marking/Marks.js";
import type { ClassMarks, Posed } from "./ClassMarks.js";
import { allQuestions, byCause, shortcuts } from "./ClassMarks.js";
import { blankRow, idleRows, rowOf } from "./ledger.js";
import type { Choice, Form, ReviewList } from "./page/Form.js";

/** Every question, open or decided, by its cause. `linkOf` gives the address of a student's feedback. */
export function reviewList(marks: ClassMarks, linkOf: (student: Marks) => string): ReviewList {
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
