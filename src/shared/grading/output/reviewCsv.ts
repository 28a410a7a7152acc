import type { Marks, Override } from "../marking/Marks.js";
import { OVERRIDE_COLUMNS } from "../marking/readOverrides.js";
import type { Hold } from "../submissions/Hold.js";
import { writeCsv } from "../Table.js";
import type { ClassMarks } from "./ClassMarks.js";

const COLUMNS = [...OVERRIDE_COLUMNS, "name", "why", "help", "code", "mark", "best", "work"] as const;
type Row = { readonly [Column in (typeof COLUMNS)[number]]?: string | number | null | undefined };

/**
 * The content of `review.csv`, which is the ledger of decisions: a row to fill in for each hold, and then a row for each
 * decision that has been made. So the newest copy is all that `--overrides` needs.
 */
export function reviewCsv({ assignment, students, unowned }: ClassMarks): string {
  const hasProgram = assignment.program !== undefined;
  const rows: Row[] = [
    ...(unowned?.holds ?? []).map(({ code, reason, help }) => ({ code, why: reason, help, work: unowned?.digest })),
    ...students.flatMap((student) => student.holds.flatMap((hold) => openRows(student, hold, hasProgram))),
    ...(unowned?.ledger ?? []).map(decidedRow),
    ...students.flatMap(({ id, name, ledger }) => ledger.map((row) => ({ id, name, ...decidedRow(row) }))),
  ];
  return writeCsv([[...COLUMNS], ...rows.map((row) => COLUMNS.map((column) => row[column] ?? null))]);
}

/** A row for each level of a hold, or one for the student where it is settled for all levels at once, as a program is. */
function openRows({ id, name, computed, digests }: Marks, hold: Hold, hasProgram: boolean): Row[] {
  const { code, reason, help, scores } = hold;
  const row = { id, name, why: reason, help, code };
  if (scores.length === 0 || (hasProgram && code !== "other-reading"))
    return [{ ...row, mark: computed, work: digests.get("") }];
  return scores.map(({ level, mark, best }) => ({ ...row, level, mark, best, work: digests.get(level) }));
}

function decidedRow({ level, file, score, settles, reason, late, code, work }: Override): Row {
  return { level: level?.name, file, score: score ?? settles, reason, late, why: "decided", code, work };
}
