import { stringify } from "csv-stringify/sync";
import type { Puzzle } from "../../core/Puzzle.js";
import { problem } from "../../reports/json.js";
import { byText } from "../../text/words.js";
import { type Assignment, maxScoreOf } from "../assignment/Assignment.js";
import { sha256 } from "../assignment/sha256.js";
import type { Marks } from "../marking/Marks.js";
import type { Skipped } from "../submissions/Student.js";

/** Everyone's marks, and what belongs to nobody. */
export interface ClassMarks {
  readonly students: readonly Marks[];
  readonly strays: readonly string[];
  readonly skipped: readonly Skipped[];
  /** What a human should look at that is about no one student. */
  readonly review: readonly string[];
}

/** All that needs a human. */
export function reviewList({ students, review }: ClassMarks): { id: string | null; reason: string }[] {
  return [
    ...review.map((reason) => ({ id: null, reason })),
    ...students.flatMap(({ id, review }) => review.map((reason) => ({ id, reason }))),
  ];
}

/** Every file that matched nothing. The members of a group share theirs. */
export function unmatchedFiles({ students, strays }: ClassMarks): string[] {
  return [...new Set([...strays, ...students.flatMap(({ unmatched }) => unmatched)])].sort(byText);
}

/** The content of `results.json`. Fields may be added, never changed. */
export function resultsJson(
  { command, referee }: Puzzle,
  assignment: Assignment,
  marks: ClassMarks,
  toolVersion: string,
): unknown {
  const skipped = new Map(
    [...marks.skipped, ...marks.students.flatMap((student) => student.skipped)].map((item) => [item.file, item]),
  );
  return {
    version: 1,
    tool: { name: command, version: toolVersion },
    title: assignment.title,
    maxScore: maxScoreOf(assignment),
    levels: assignment.levels.map(({ name, points, par, board }) => ({
      name,
      points,
      par,
      boardSha256: sha256(referee.writeBoard(board)),
    })),
    students: marks.students.map(({ id, name, late, score, levels }) => ({
      id,
      name,
      late,
      score,
      levels: levels.map(({ name, file, sha256, status, score, maxScore, counts, error, late, override }) => ({
        name,
        file,
        sha256,
        status,
        score,
        maxScore,
        counts,
        error: error && problem(error),
        late,
        override,
      })),
    })),
    unmatched: unmatchedFiles(marks),
    skipped: [...skipped.values()].sort((a, b) => byText(a.file, b.file)),
    review: reviewList(marks),
  };
}

/** The content of `grades.csv`. Its byte-order mark makes Excel read names as UTF-8. */
export function gradesCsv({ levels }: Assignment, students: readonly Marks[]): string {
  const header = ["id", "name", "late", ...levels.flatMap(({ name }) => [`${name} status`, `${name} score`]), "total"];
  const rows = students.map((student) => [
    student.id,
    student.name,
    String(student.late),
    ...student.levels.flatMap(({ status, score }) => [status, score]),
    student.score,
  ]);
  // Where a spreadsheet splits at ; or a tab, quotes keep the rest of a name from starting a cell of its own.
  return stringify([header, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "\r\n",
    quoted_match: /[\r\n;\t]/,
  });
}
