import { LOWER_MARK } from "../marking/decide.js";
import type { Marks, Override } from "../marking/Marks.js";
import { OVERRIDE_COLUMNS } from "../marking/readOverrides.js";
import type { Hold } from "../submissions/Hold.js";
import { writeCsv } from "../Table.js";
import type { ClassMarks } from "./ClassMarks.js";
import { ownHolds } from "./ClassMarks.js";

const COLUMNS = [...OVERRIDE_COLUMNS, "name", "why", "help", "code", "mark", "best", "work"] as const;

/** A row of `review.csv`. */
export type Row = { readonly [Column in (typeof COLUMNS)[number]]?: string | number | null | undefined };

/**
 * The content of `review.csv`, which is the ledger of decisions: a row to fill in for each hold, and then a row for
 * each decision that has been made. So the newest copy is all that `--overrides` needs.
 */
export function reviewCsv(marks: ClassMarks): string {
  const rows = [...holdsToSettle(marks).flatMap(({ rows }) => rows), ...decidedRows(marks)];
  return writeCsv([[...COLUMNS], ...rows.map((row) => COLUMNS.map((column) => row[column] ?? null))]);
}

/** Each hold, with its student if it has one, and the rows in which it is settled. */
export function holdsToSettle({
  assignment,
  students,
  unowned,
}: ClassMarks): { student?: Marks; hold: Hold; rows: Row[] }[] {
  const hasProgram = assignment.program !== undefined;
  return [
    ...(unowned?.holds ?? []).map((hold) => ({
      hold,
      rows: [{ code: hold.code, why: hold.reason, help: hold.help, work: unowned?.digests.get(hold.code) }],
    })),
    ...students.flatMap((student) =>
      ownHolds(student).map((hold) => ({ student, hold, rows: openRows(student, hold, hasProgram) })),
    ),
  ];
}

/** A row for each decision that still stands. */
export function decidedRows({ students, unowned }: ClassMarks): Row[] {
  return [
    ...(unowned?.ledger ?? []).map(decidedRow),
    ...students.flatMap(({ id, name, ledger }) => ledger.map((row) => ({ id, name, ...decidedRow(row) }))),
  ];
}

/**
 * A row for each level of a hold, or one for the student where it is settled for all levels at once, as a program is.
 */
function openRows({ id, name, computed, digests }: Marks, hold: Hold, hasProgram: boolean): Row[] {
  const { code, reason, help, scores } = hold;
  const row = { id, name, why: reason, help, code };
  if (scores.length === 0 || (hasProgram && code !== "other-reading"))
    return [{ ...row, mark: computed, work: digests.get(code === "lower-mark" ? LOWER_MARK : "") }];
  return scores.map(({ level, mark, best }) => ({ ...row, level, mark, best, work: digests.get(level) }));
}

function decidedRow({ level, file, score, settles, reason, late, code, work }: Override): Row {
  return { level: level?.name, file, score: score ?? settles, reason, late, why: "decided", code, work };
}
