import { GameError } from "../../core/GameError.js";
import { rounded } from "../../core/rounded.js";
import { decode } from "../../files/decode.js";
import { readBytes } from "../../files/readFile.js";
import { listed, quoted } from "../../text/words.js";
import { type Assignment, maxScoreOf } from "../assignment/Assignment.js";
import { type Cell, numberIn, readTable, type Table, writeTable } from "./Table.js";

/** An instructor's Canvas or Moodle export, which is also the roster. */
export interface Gradebook {
  /** `entered` is what each student's cell for the marks holds already. */
  readonly roster: readonly { readonly id: string; readonly name: string; readonly entered: string }[];
  /** What the instructor should know before uploading. */
  readonly notices: readonly string[];
  /**
   * The export with these scores filled in, and all else as it was. A null score is a blank cell, and none leaves it
   * alone.
   */
  filled(scores: ReadonlyMap<string, number | null>): Uint8Array;
}

const isCanvas = (names: readonly string[]) => names.includes("id") && names.includes("student");
const isMoodle = (names: readonly string[]) => names.includes("identifier") && names.includes("maximum grade");

/**
 * Reads an export, and finds the column for the marks: `column`, or by default the assignment's. Throws a GameError.
 */
export function readGradebook(path: string, assignment: Assignment, column: string | undefined): Gradebook {
  const bytes = readBytes(path);
  const { text } = decode(path, bytes);
  const refuse = (problem: string, help: string) => new GameError("bad-config", `${path} ${problem}`, { help });
  const table = readTable(text, (names) => isCanvas(names) || isMoodle(names));
  if (!("rows" in table)) {
    const help =
      "export Canvas's gradebook (columns Student and ID), or Moodle's grading worksheet (Identifier, Grade and Maximum Grade)";
    throw refuse(table.fault ? `is not valid CSV: ${table.fault}` : "is neither a Canvas nor a Moodle export", help);
  }

  const body = table.rows.slice(table.header + 1).map(({ cells }) => cells);
  const valueIn = (cells: readonly Cell[], name: string) => cells[table.names.indexOf(name)]?.text.trim() ?? "";
  const canvas = isCanvas(table.names);
  const students = body.flatMap((cells) => {
    const id = canvas ? valueIn(cells, "id") : /\d+/.exec(valueIn(cells, "identifier"))?.[0];
    return id ? { id, name: valueIn(cells, canvas ? "student" : "full name") || id, cells } : [];
  });

  const maxScore = maxScoreOf(assignment);
  const notices: string[] = [];
  const wanted = column ?? (canvas ? assignment.title : "Grade");
  const [found, twin] = columnsNamed(table, wanted);
  if (twin !== undefined)
    throw refuse(
      `has several columns for ${quoted(wanted)}`,
      "give the whole name of one, with its number, as --column",
    );
  const headers = table.rows[table.header]?.cells ?? [];
  if (found === undefined && !canvas)
    throw refuse(
      `has no column ${quoted(wanted)}`,
      `its columns are ${listed(
        headers.map((cell) => cell.text),
        20,
      )}`,
    );
  const target = found ?? headers.length;
  if (/^(student|id|identifier|full name|maximum grade|section|sis .*)$/.test(table.names[target] ?? "")) {
    throw refuse(`needs its column ${quoted(wanted)} as it is`, "name the column for the marks");
  }

  const maximums = canvas ? body.find((cells) => /^points possible$/i.test(valueIn(cells, "student"))) : undefined;
  const commas =
    table.delimiter !== "," &&
    (maximums ?? students.map(({ cells }) => cells[table.names.indexOf("maximum grade")])).some((cell) =>
      /^\d+,\d+$/.test(cell?.text ?? ""),
    );
  const written = (value: number) => (commas ? String(value).replace(".", ",") : String(value));
  if (/read only/i.test(maximums?.[target]?.text ?? ""))
    throw refuse(`has ${quoted(wanted)} as a read-only column`, "name the column for the marks");
  const possible = numberIn(maximums?.[target]?.text ?? "");
  if (found === undefined) {
    notices.push(
      `${path} has no column ${quoted(wanted)}, so one was added, which Canvas will import as a new assignment; to fill an existing one, name it with --column`,
    );
    for (const cells of body) if (cells.length > 1) put(cells, target, cells === maximums ? written(maxScore) : "");
    put(headers, target, /^[=+\-@]/.test(wanted) ? `'${wanted}` : wanted);
  } else if (possible !== undefined && possible !== maxScore) {
    notices.push(
      `${quoted(wanted)} is out of ${possible} in ${path}, but the marks are out of ${maxScore} and were not scaled`,
    );
  }

  const rows = students.map(({ id, cells }) => {
    const maximum = canvas ? maxScore : numberIn(valueIn(cells, "maximum grade"));
    if (maximum === undefined)
      throw refuse(
        `has no number under Maximum Grade for ${id}`,
        "grade the Moodle assignment by points, and export it again",
      );
    return { id, cells, scale: maxScore > 0 ? maximum / maxScore : 0 };
  });
  return {
    roster: students.map(({ id, name, cells }) => ({ id, name, entered: cells[target]?.text.trim() ?? "" })),
    notices,
    filled(scores) {
      for (const { id, cells, scale } of rows) {
        const score = scores.get(id);
        if (score !== undefined) put(cells, target, score === null ? "" : written(rounded(score * scale)));
      }
      return writeTable(table, { bytes, text });
    },
  };
}

/** The columns with exactly this name, or else with this name and the number that Canvas adds. */
function columnsNamed({ names }: Table, name: string): number[] {
  const wanted = name.trim().toLowerCase();
  const where = (test: (name: string) => boolean) => names.flatMap((name, index) => (test(name) ? index : []));
  const exact = where((name) => name === wanted);
  return exact.length > 0 ? exact : where((name) => name.replace(/ \(\d+\)$/, "") === wanted);
}

function put(cells: Cell[], column: number, text: string): void {
  while (cells.length <= column) cells.push({ text: "", isQuoted: false });
  (cells[column] as Cell).text = text;
}
