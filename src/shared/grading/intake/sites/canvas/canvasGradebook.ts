import { asCellText } from "../../../../engine/text/printable.js";
import { quoted } from "../../../../engine/text/words.js";
import { numberText, put, textAt, textsOf, textsUnder } from "../../../../system/Table.js";
import { badGradebook, columnNamed, columnsNamed, hasCommas, markIn, scaleFor } from "../columns.js";
import type { GradebookFormat, RosterRow } from "../Site.js";

/** The importer finds the first column of marks by counting these, which say who a student is. */
const WHO = /^(student|(last|first)name|id|sis (user|login) id|integration id|root account|section)$/;

/** Canvas's export, which begins `Student,ID` or `LastName,FirstName,ID`. */
export const canvasGradebook: GradebookFormat = {
  source: "Canvas's gradebook",
  isHeader: (names) => names.includes("id") && (names.includes("student") || names.includes("lastname")),

  read(table, request) {
    const { path, title, maxScore, outOf, column: wanted = title } = request;
    const points = table.body.find((row) => [0, 1].some((column) => /^points possible$/i.test(textAt(row, column))));
    const withCommas = hasCommas(textsOf(points));
    // Canvas adds the assignment's number: `Lab 3 (4711)`.
    const found = columnNamed(table, wanted, path, / \(\d+\)$/);
    const column = found ?? table.names.length;
    const notices: string[] = [];
    if (found === undefined) {
      for (const row of table.body) put(row, column, row === points ? numberText(outOf ?? maxScore, withCommas) : "");
      put(table.header, column, asCellText(wanted));
      notices.push(
        `${path} has no column ${quoted(wanted)}, so one was added, which Canvas will import as a new assignment; to fill an existing one, name it with --column`,
      );
    }
    const possible = points ? textAt(points, column) : "";
    if (/read only/i.test(possible))
      throw badGradebook(path, `has ${quoted(wanted)} as a read-only column`, "name the column for the marks");

    const scale = scaleFor(wanted, found === undefined ? maxScore : markIn(possible), request);
    const roster = table.body.flatMap((row): RosterRow | [] => {
      const [id = "", ...others] = textsUnder(table, row, "id", "sis user id", "sis login id");
      const name = textsUnder(table, row, "student", "lastname", "firstname").filter(Boolean).join(", ");
      return id ? { ids: [id, ...others], name: name || id, row, scale } : [];
    });
    const needed = { neededColumns: columnsNamed(table, WHO), neededRows: points ? [points] : [] };
    return { roster, column, ...needed, hasCommas: withCommas, notices };
  },
};
