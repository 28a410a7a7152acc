import { problem } from "../../reports/json.js";
import { byText } from "../../text/words.js";
import { levelSha256, maxScoreOf } from "../assignment/Assignment.js";
import type { Mark, Marks } from "../marking/Marks.js";
import { writeCsv } from "../Table.js";
import { type ClassMarks, identicalLogs, reviewList, unmatchedFiles } from "./ClassMarks.js";

/** The content of `results.json`. Fields may be added, never changed. */
export function resultsJson(marks: ClassMarks, toolVersion: string): unknown {
  const { assignment, layout, students } = marks;
  const { command } = assignment.puzzle;
  const skipped = new Map(
    [...marks.skipped, ...students.flatMap(({ skipped }) => skipped)].map((item) => [item.file, item]),
  );
  return {
    version: 1,
    tool: { name: command, version: toolVersion },
    title: assignment.title,
    layout,
    maxScore: maxScoreOf(assignment),
    levels: assignment.levels.map((level) => {
      const { name, points, par } = level;
      return { name, points, par, boardSha256: levelSha256(assignment, level) };
    }),
    students: students.map(studentJson),
    unmatched: unmatchedFiles(marks),
    skipped: [...skipped.values()].sort((a, b) => byText(a.file, b.file)),
    review: reviewList(marks),
    identical: identicalLogs(marks),
  };
}

function studentJson({ id, name, late, daysLate, score, isExcused, accepted, levels, folder, ...marks }: Marks) {
  const decisions = marks.decisions.map(({ level, code = null, file = null, score, settles, late = null, reason }) => {
    return { level: level?.name ?? null, code, file, score: score ?? settles ?? null, late, reason };
  });
  const graded = { id, name, late, daysLate, score, excused: isExcused, accepted };
  return { ...graded, levels: levels.map(levelJson), folder, decisions };
}

function levelJson(mark: Mark) {
  const { name, file, sha256, status, score, maxScore, counts, error, lost, late, override } = mark;
  const { skipped, seconds, wallSeconds, output, failedCases } = mark;
  const judged = { name, file, sha256, status, score, maxScore, counts, skipped, error: error && problem(error) };
  return { ...judged, lost, late, override: override?.reason ?? null, seconds, wallSeconds, output, failedCases };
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
