import { problem } from "../../reports/json.js";
import { byText } from "../../text/words.js";
import { maxScoreOf } from "../assignment/Assignment.js";
import { sha256 } from "../assignment/sha256.js";
import type { Mark, Marks } from "../marking/Marks.js";
import { OVERRIDE_COLUMNS } from "../marking/readOverrides.js";
import { writeCsv } from "../Table.js";
import { type ClassMarks, identicalLogs, reviewList, unmatchedFiles } from "./ClassMarks.js";

/** The content of `results.json`. Fields may be added, never changed. */
export function resultsJson(marks: ClassMarks, toolVersion: string): unknown {
  const { assignment, layout, students } = marks;
  const { command, referee } = assignment.puzzle;
  const skipped = new Map(
    [...marks.skipped, ...students.flatMap(({ skipped }) => skipped)].map((item) => [item.file, item]),
  );
  return {
    version: 1,
    tool: { name: command, version: toolVersion },
    title: assignment.title,
    layout,
    maxScore: maxScoreOf(assignment),
    levels: assignment.levels.map(({ name, points, par, board }) => ({
      name,
      points,
      par,
      boardSha256: sha256(referee.writeBoard(board)),
    })),
    students: students.map(studentJson),
    unmatched: unmatchedFiles(marks),
    skipped: [...skipped.values()].sort((a, b) => byText(a.file, b.file)),
    review: reviewList(marks),
    identical: identicalLogs(marks),
  };
}

function studentJson({ id, name, late, daysLate, score, isExcused, accepted, levels }: Marks) {
  return { id, name, late, daysLate, score, excused: isExcused, accepted, levels: levels.map(levelJson) };
}

function levelJson({
  name,
  file,
  sha256,
  status,
  score,
  maxScore,
  counts,
  error,
  lost,
  late,
  override,
  seconds,
}: Mark) {
  const judged = { name, file, sha256, status, score, maxScore, counts, error: error && problem(error) };
  return { ...judged, lost, late, override: override?.reason ?? null, seconds };
}

/** The content of `grades.csv`. */
export function gradesCsv({ assignment, students }: ClassMarks): string {
  const levels = assignment.levels.flatMap(({ name }) => [`${name} status`, `${name} score`]);
  const rows = students.map(({ id, name, late, levels, score, holds }) => [
    id,
    name,
    String(late),
    ...levels.flatMap(({ status, score }) => [status, score]),
    score,
    holds.map(({ code }) => code).join(" "),
  ]);
  return writeCsv([["id", "name", "late", ...levels, "total", "review"], ...rows]);
}

/** Holds that are most often settled for all of a student's levels at once. */
const FOR_ALL_LEVELS = ["unclear-lateness", "nobody-solved"];

/** The content of `review.csv`: overrides that decide nothing yet, with columns that say what is to be decided. */
export function reviewCsv(marks: ClassMarks): string {
  const rows = reviewList(marks).flatMap(({ id, name, code, reason, help, levels }) =>
    (levels.length > 0 && !FOR_ALL_LEVELS.includes(code) ? levels : [""]).map((level) => [
      ...OVERRIDE_COLUMNS.map((column) => (column === "id" ? id : column === "level" ? level : "")),
      name,
      reason,
      help,
    ]),
  );
  return writeCsv([[...OVERRIDE_COLUMNS, "name", "why", "help"], ...rows]);
}
