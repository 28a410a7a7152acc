import { listed, rounded } from "../../../engine/text/words.js";
import { decode, readBytes } from "../../../system/files/readFile.js";
import { numberText, put, type Row, readTable, withColumns, writeTable } from "../../../system/Table.js";
import { type Assignment, maxScoreOf } from "../../assignment/Assignment.js";
import type { GradebookCell } from "../Student.js";
import { cellOf, type Roster } from "./applyRoster.js";
import type { Gradebook, SheetRequest } from "./Site.js";
import { badGradebook, isExcusal, markIn } from "./Site.js";
import { SITES } from "./sites.js";

/** Reads any site's export, and finds the column for the marks: `column`, or the assignment's. Throws a GameError. */
export function readGradebook(
  path: string,
  assignment: Assignment,
  { column, outOf }: Partial<SheetRequest>,
): Gradebook {
  const bytes = readBytes(path);
  const { text } = decode(path, bytes);
  const formats = SITES.flatMap((site) => (site.gradebook ? { site, format: site.gradebook } : []));
  for (const { site, format } of formats) {
    const table = readTable(text, format.isHeader);
    if ("rows" in table) {
      const request = { path, title: assignment.title, maxScore: maxScoreOf(assignment), column, outOf };
      return { ...format.read(table, request), site, table, original: { bytes, text } };
    }
    if (table.openQuote) {
      const problem = `is not valid CSV: a quote in the row on line ${table.openQuote} is never closed`;
      throw badGradebook(path, problem, "export it again");
    }
  }
  const sources = formats.map(({ format }) => format.source);
  const help = `export ${listed(sources, 8, "or")}; for any other site, leave out --gradebook and use grades.csv`;
  throw badGradebook(path, "is not the gradebook of a course site that we know", help);
}

/** What goes into a student's cell. */
interface Total {
  readonly id: string;
  readonly name: string;
  /** Null leaves the cell as it is. */
  readonly score: number | null;
  /** Whether the score is 0 only because nothing was handed in. */
  readonly isAbsent: boolean;
}

/** What the upload puts in a student's cell, on the gradebook's scale, or why it leaves the cell as it is. */
function entryFor({ mark, scale, isLocked }: GradebookCell, { score, isAbsent }: Total) {
  if (score === null || isExcusal(mark)) return "unmarked";
  const now = rounded(score * scale);
  if (markIn(mark) === now) return isLocked ? "unmarked" : now;
  return isLocked ? "locked" : isAbsent && mark ? "absent" : now;
}

/** Tells a student why the gradebook has another number than their total, if it does. */
export function gradebookNote(cell: GradebookCell, total: Total): string | undefined {
  const entry = entryFor(cell, total);
  if (typeof entry === "number")
    return entry === total.score ? undefined : `The gradebook has its own maximum, so there this mark is ${entry}.`;
  if (cell.mark)
    return isExcusal(cell.mark) ? undefined : `The gradebook keeps the mark ${cell.mark}, which was already there.`;
  return entry === "locked" ? "Your grade is locked in the gradebook, so this mark is not there yet." : undefined;
}

/**
 * The file to upload, and what the instructor should know of it. A site applies all that it is given, and the export may
 * be a day old. So the file has only our column, the students whom we mark, and what else the importer needs.
 */
export function fillGradebook({ gradebook, idOf }: Roster, totals: readonly Total[]) {
  const { column, neededColumns, neededRows, hasCommas, table, original } = gradebook;
  const totalOf = new Map(totals.map((total) => [total.id, total]));
  const entries = [...idOf].map(([person, id]) => {
    const total = totalOf.get(id) as Total;
    return { row: person.row, who: `${total.name} (${id})`, entry: entryFor(cellOf(gradebook, person), total) };
  });
  const marked = entries.flatMap(({ row, entry }) => {
    if (typeof entry !== "number") return [];
    put(row, column, numberText(entry, hasCommas));
    return row;
  });
  const columns = [...neededColumns, column].sort((a, b) => a - b);
  const rows = [table.header, ...neededRows, ...marked].map((row): Row => withColumns(row, columns));

  const enrolled = new Set(idOf.values());
  const outside = totals.flatMap(({ id, score }) => (score === null || enrolled.has(id) ? [] : id));
  const [absent, locked] = ["absent", "locked"].map((why) =>
    listed(entries.flatMap(({ who, entry }) => (entry === why ? who : []))),
  );
  const notices = [
    outside.length > 0 ? `gradebook.csv has no row for ${listed(outside)}, so that mark is only in grades.csv` : [],
    absent ? `the gradebook keeps what was entered for ${absent}, who handed in nothing` : [],
    locked ? `the gradebook says that the grade of ${locked} cannot be changed; unlock it, and export again` : [],
    gradebook.notices,
  ];
  return { bytes: writeTable({ ...table, rows }, original), notices: notices.flat() };
}
