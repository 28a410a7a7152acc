import { listed } from "../../../engine/text/words.js";
import { decode } from "../../../system/files/decode.js";
import { readBytes } from "../../../system/files/readFile.js";
import { readTable } from "../../../system/Table.js";
import { type Assignment, maxScoreOf } from "../../assignment/Assignment.js";
import { badGradebook } from "./columns.js";
import type { Gradebook, SheetRequest } from "./Site.js";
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
