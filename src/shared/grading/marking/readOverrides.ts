import { GameError } from "../../core/GameError.js";
import { rounded } from "../../core/rounded.js";
import { readSource } from "../../files/readFile.js";
import { lineAt, tidied } from "../../text/lines.js";
import { listed, quoted } from "../../text/words.js";
import type { Assignment } from "../assignment/Assignment.js";
import { asCellText, numberIn, type Row, readTable, type Table, textsOf } from "../Table.js";
import type { Override } from "./Override.js";

/** The columns of an overrides file. */
export const OVERRIDE_COLUMNS = ["id", "level", "file", "score", "reason", "late"] as const;

const HEADER_HELP = `the columns are ${OVERRIDE_COLUMNS.join(",")}, of which the last is optional`;

/** Reads an overrides file, and gives its rows by student. Any slip is a GameError that points at its line. */
export function readOverrides(path: string, assignment: Assignment, ids: readonly string[]): Map<string, Override[]> {
  const source = readSource(path);
  const faultOn = (number: number) => (message: string, help: string) => {
    let line = lineAt(source.text, 0);
    for (let at = 1; at < number && line.end < source.text.length; at++) line = lineAt(source.text, line.end);
    return new GameError("bad-config", message, { place: source.place(line.start, line.text.length), help });
  };
  const table = readTable(tidied(source.text), (names) => names.includes("id") && names.includes("level"));
  if (!("rows" in table)) {
    if (table.openQuote) throw faultOn(table.openQuote)(...OPEN_QUOTE);
    throw new GameError("bad-config", `cannot read ${path}: it has no header row`, { help: HEADER_HELP });
  }
  checkHeader(table.names, faultOn(table.header.line));

  // An id may have been copied from one of our own tables, where it was made safe for a spreadsheet.
  const students = new Map([...ids.map((id) => [asCellText(id), id] as const), ...ids.map((id) => [id, id] as const)]);
  const overrides = new Map<string, Override[]>();
  for (const row of table.body) {
    const texts = textsOf(row);
    if (texts.every((text, index) => !text || text.toLowerCase() === table.names[index])) continue;
    const fault = faultOn(row.line);
    checkCells(row, table, students, fault);
    const [written = "", ...cells] = OVERRIDE_COLUMNS.map((column) => texts[table.names.indexOf(column)] ?? "");
    const override = readRow(cells, assignment, fault);
    if (!override) continue;

    const id = students.get(written);
    if (id === undefined)
      throw fault(`no student has the id ${quoted(written)}`, "use an id from the first column of grades.csv");
    const earlier = overrides.get(id) ?? [];
    if (earlier.some((other) => clash(other, override)))
      throw fault(`an earlier row also overrides ${override.level?.name ?? "this"} for ${id}`, "keep one of the two");
    overrides.set(id, [...earlier, override]);
  }
  return overrides;
}

const OPEN_QUOTE = [
  "a quote in this row is not closed",
  'end the cell with ", and write a quote inside it as ""',
] as const;

function checkHeader(names: readonly string[], fault: Override["fault"]): void {
  const ours: readonly string[] = OVERRIDE_COLUMNS;
  const twice = names.find((name, index) => ours.includes(name) && names.indexOf(name) < index);
  if (twice) throw fault(`there are two columns ${quoted(twice)}`, "keep one of the two");
  // A column of the instructor's own is fine, unless it may be a misnamed one of ours, such as `days late`.
  const isWhole = ours.every((name) => names.includes(name) || name === "late");
  const mayBeLate = (name: string) =>
    !names.includes("late") && /^(days?|lateness|days?.?late|late.?days?)$/.test(name);
  const unknown = names.find((name) => name && !ours.includes(name) && (!isWhole || mayBeLate(name)));
  if (unknown) throw fault(`unknown column ${quoted(unknown)}`, HEADER_HELP);
}

/** Finds the slips that CSV itself would let pass, by which a row's text lands in the wrong cell. */
function checkCells(
  row: Row,
  { names, delimiter }: Table,
  students: ReadonlyMap<string, string>,
  fault: Override["fault"],
) {
  const texts = textsOf(row);
  const isRow = (line: string) => {
    const cells = line.split(delimiter);
    return cells.length > 2 && (students.has(cells[names.indexOf("id")]?.trim() ?? "") || cells.includes(""));
  };
  // A quote that is left open takes in the rows below, as far as the next quote.
  const laterLines = texts.flatMap((text) => text.split(/[\r\n]+/).slice(1));
  if (laterLines.some(isRow)) throw fault(...OPEN_QUOTE);
  if (texts.slice(names.length).some(Boolean))
    throw fault("this row has more cells than the header", `put quotes around a cell that holds "${delimiter}"`);
  // A score of `7,5` would read as 7, for the reason 5.
  for (const column of delimiter === "," ? ["score", "late"].map((name) => names.indexOf(name)) : []) {
    const number = texts.slice(column, column + 2).join();
    if (column >= 0 && /^\d+,\d{1,3}$/.test(number) && !row.cells[column + 1]?.isQuoted)
      throw fault(`${number} is two cells, and may be meant as one number`, `write ${number.replace(",", ".")}`);
  }
}

/** A row with neither a file, a score nor a lateness decides nothing. */
function readRow(
  cells: readonly string[],
  { levels, program }: Assignment,
  fault: Override["fault"],
): Override | undefined {
  const [name = "", file = "", written = "", reason = "", days = ""] = cells;
  if (!file && !written && !days) {
    if (numberIn(reason) === undefined && !/^accept$/i.test(reason)) return undefined;
    throw fault(`${quoted(reason)} stands in the column reason`, "move it to the column score");
  }
  const level = levels.find((level) =>
    [level.name, asCellText(level.name)].some((own) => own.toLowerCase() === name.toLowerCase()),
  );
  const names = `the levels are ${listed(levels.map((level) => level.name))}`;
  if (name && !level) throw fault(`there is no level ${quoted(name)}`, names);
  if (days && !/^\d+([.,]0*)?$/.test(days))
    throw fault(`the lateness ${quoted(days)} is not a whole number of days`, "give the days late, or 0 to waive them");

  const isAccepted = /^accept$/i.test(written);
  if (isAccepted && level) throw fault('"accept" is for a student as a whole', "leave the level blank");
  // A program is chosen for all levels at once.
  if (!level && ((file && !program) || (written && !isAccepted))) throw fault("a file or a score needs a level", names);
  const score = numberIn(written);
  if (level && written && !(score !== undefined && score <= level.points))
    throw fault(
      `the score ${quoted(written)} is not a number from 0 to ${level.points}`,
      "give the level's score in points",
    );
  return {
    level,
    file: file || undefined,
    score: score && rounded(score),
    late: numberIn(days),
    reason,
    isAccepted,
    fault,
  };
}

function clash(a: Override, b: Override): boolean {
  const decides = ({ file, score }: Override) => file !== undefined || score !== undefined;
  const bothLate = a.late !== undefined && b.late !== undefined;
  return a.level === b.level && ((decides(a) && decides(b)) || bothLate || (a.isAccepted && b.isAccepted));
}
