import { groupedBy } from "../../engine/lists.js";
import { byText } from "../../engine/text/words.js";
import { problem } from "../../reports/json.js";
import { writeCsv } from "../../system/Table.js";
import { levelSha256, maxScoreOf } from "../assignment/Assignment.js";
import type { Hold } from "../intake/Student.js";
import { levelsHeldBy } from "../marking/decisions/decide.js";
import type { Mark, Marks } from "../marking/Marks.js";
import { type ClassMarks, identicalLogs, openQuestions, unmatchedFiles } from "./ClassMarks.js";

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
    review: reviewJson(marks),
    identical: identicalLogs(marks),
  };
}

/** One item for each student and cause. A level with several causes stands under its first. */
function reviewJson(marks: ClassMarks) {
  const items = groupedBy(openQuestions(marks), ({ student, question }) =>
    JSON.stringify([student?.id, !question.level, question.holds[0]?.code]),
  );
  return [...items.values()].map((posed) => {
    const { id = null, name = null } = posed[0]?.student ?? {};
    const questions = posed.map(({ question }) => question);
    const holds = questions.flatMap((question) => question.holds);
    const all = (partOf: (hold: Hold) => string | readonly string[]) => [...new Set(holds.flatMap(partOf))];
    const onLevels = questions.flatMap(({ level, ...question }) => (level ? { ...question, level: level.name } : []));
    return {
      id,
      name,
      code: holds[0]?.code,
      codes: all(({ code }) => code),
      reason: all(({ reason }) => reason)
        .slice(0, 4)
        .join("; "),
      help: all(({ help }) => help).join("; "),
      levels: questions.flatMap(levelsHeldBy),
      files: all(({ files }) => files),
      rivals: onLevels.flatMap(({ level, rivals }) =>
        rivals.map(({ file, status, score }) => ({ level, file, status, score })),
      ),
      scores: onLevels.map(({ level, mark, best, holds }) => {
        const line = holds.find(({ excerpt }) => excerpt?.file === best?.file)?.excerpt?.line ?? null;
        return { level, mark: mark?.score ?? null, best: best?.score ?? null, file: best?.file ?? null, line };
      }),
    };
  });
}

function studentJson({ id, name, late, daysLate, score, isExcused, accepted, levels, folder, questions }: Marks) {
  const decisions = questions
    .flatMap(({ rows }) => rows)
    .map(({ level, code, file = null, score, settles, late = null, reason }) => {
      return { level: level?.name ?? null, code: code || null, file, score: score ?? settles ?? null, late, reason };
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
  const rows = students.map(({ id, name, late, levels, score, heldBy }) => [
    id,
    name,
    String(late),
    ...levels.flatMap(({ status, score }) => [status, score]),
    score,
    heldBy.join(" "),
  ]);
  return writeCsv([["id", "name", "late", ...levels, "total", "review"], ...rows]);
}
