import { GameError } from "../../core/GameError.js";
import { rounded } from "../../core/rounded.js";
import { readSource } from "../../files/readFile.js";
import { asCellText } from "../../reports/printable.js";
import { lineAt, tidied } from "../../text/lines.js";
import { listed, quoted } from "../../text/words.js";
import type { Assignment } from "../assignment/Assignment.js";
import { hasPenalty } from "../assignment/Deadline.js";
import { HOLD_CODES } from "../submissions/Hold.js";
import { numberIn, type Row, readTable, type Table, textsOf } from "../Table.js";
import type { Override } from "./Marks.js";

/** The columns of an overrides file. */
export const OVERRIDE_COLUMNS = ["id", "level", "file", "score", "reason", "late"] as const;

/** The columns by which a row of `review.csv` knows which hold, and which work, it is about. */
const LEDGER_COLUMNS = ["code", "work"] as const;

const HEADER_HELP = `the columns are ${OVERRIDE_COLUMNS.join(",")}, of which the last is optional`;

/** The rows of some overrides files. */
export interface Overrides {
  /** Under "" are those about work that belongs to nobody. */
  readonly byStudent: ReadonlyMap<string, readonly Override[]>;
  /** What the instructor should know of rows that decide nothing. */
  readonly notices: readonly string[];
}

/** Reads overrides files. Any slip, and any row that conflicts with another, is a GameError that points at its line. */
export function readOverrides(paths: readonly string[], assignment: Assignment, ids: readonly string[]): Overrides {
  // An id may have been copied from one of our own tables, where it was made safe for a spreadsheet.
  const students = new Map([...ids.map((id) => [asCellText(id), id] as const), ...ids.map((id) => [id, id] as const)]);
  const byStudent = new Map<string, Override[]>();
  const notices: string[] = [];
  for (const { cells, where, fault } of paths.flatMap((path) => readRows(path, students, notices))) {
    const [written = "", ...rest] = cells;
    const row = readRow(rest, assignment, where, fault);
    if (!row) {
      if (rest[3]) notices.push(`${where} has a reason but no score, file or lateness, so it decides nothing`);
      continue;
    }
    const id =
      written === "" && (row.code === "no-owner" || row.code === "unclear-lateness") && row.settles
        ? ""
        : students.get(written);
    if (id === undefined)
      throw fault(`no student has the id ${quoted(written)}`, "use an id from the first column of grades.csv");
    if (row.late !== undefined && !hasPenalty(assignment.deadline))
      notices.push(`${where} gives a lateness, but the assignment has no "late", so it changes no score`);

    const earlier = byStudent.get(id) ?? [];
    const rival = earlier.find((other) => conflict(other, row, assignment));
    const what = row.level?.name ?? "this";
    if (rival) throw fault(`an earlier row also overrides ${what} for ${id}`, `keep this or ${rival.where}`);
    // The newest review.csv repeats the decisions before it, so one decision may come in several files.
    if (!earlier.some((other) => isRepeat(other, row))) byStudent.set(id, [...earlier, row]);
  }
  return { byStudent, notices };
}

/** The rows of one file, each as its cells in our order of columns. */
function readRows(path: string, students: ReadonlyMap<string, string>, notices: string[]) {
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
  for (const row of table.rows.filter(({ line }) => line < table.header.line)) {
    const texts = textsOf(row).filter(Boolean);
    if (texts.length > 1 && texts.some((text) => students.has(text)))
      throw faultOn(row.line)("this row stands above the header", "move the header to the top");
    if (texts.length > 1) notices.push(`line ${row.line} of ${path} stands above the header, and was not read`);
  }

  return table.body.flatMap((row) => {
    const texts = textsOf(row);
    if (texts.every((text, index) => !text || text.toLowerCase() === table.names[index])) return [];
    const fault = faultOn(row.line);
    checkCells(row, table, students, fault);
    const cells = [...OVERRIDE_COLUMNS, ...LEDGER_COLUMNS].map((column) => texts[table.names.indexOf(column)] ?? "");
    return { cells, where: `line ${row.line} of ${path}`, fault };
  });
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
  const unknown = names.find(
    (name) => name && ![...ours, ...LEDGER_COLUMNS].includes(name) && (!isWhole || mayBeLate(name)),
  );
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
  where: string,
  fault: Override["fault"],
): Override | undefined {
  const [name = "", file = "", written = "", reason = "", days = "", hold = "", work = ""] = cells;
  if (!file && !written && !days) {
    if (numberIn(reason) === undefined && !/^(accept|best)$/i.test(reason)) return undefined;
    throw fault(`${quoted(reason)} stands in the column reason`, "move it to the column score");
  }
  const level = levels.find((level) =>
    [level.name, asCellText(level.name)].some((own) => own.toLowerCase() === name.toLowerCase()),
  );
  const names = `the levels are ${listed(levels.map((level) => level.name))}`;
  if (name && !level) throw fault(`there is no level ${quoted(name)}`, names);
  if (days && !/^\d+([.,]0*)?$/.test(days))
    throw fault(`the lateness ${quoted(days)} is not a whole number of days`, "give the days late, or 0 to waive them");

  // An instructor's own column may be called code too.
  const code = HOLD_CODES.find((code) => code === hold.toLowerCase());
  if (!code && /^[a-z]+(-[a-z]+)+$/.test(hold))
    throw fault(`there is no hold with the code ${quoted(hold)}`, "keep the code as review.csv gave it");
  const settles = (["accept", "best"] as const).find((word) => word === written.toLowerCase());
  if (!code && settles === "best")
    throw fault('"best" needs the code of its hold', "write it in a row of review.csv, or give a score");
  if (!code && settles && level) throw fault('"accept" is for a student as a whole', "leave the level blank");
  // A program is chosen for all levels at once.
  if (!level && ((file && !program) || (written && !settles)))
    throw fault("a file or a score needs a level", `give each level a row of its own; ${names}`);
  const score = numberIn(written);
  if (level && written && !settles && !(score !== undefined && score <= level.points))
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
    settles,
    code,
    work: /^w[\da-f]{11}$/.test(work) ? work : undefined,
    where,
    fault,
  };
}

function isRepeat(a: Override, b: Override): boolean {
  return (["level", "file", "score", "late", "settles", "code", "work"] as const).every((key) => a[key] === b[key]);
}

function conflict(a: Override, b: Override, { program }: Assignment): boolean {
  // Decisions about different versions of the work do not conflict, as at most one of them is still current.
  if (isRepeat(a, b) || (a.work && b.work && a.work !== b.work && a.level === b.level)) return false;
  const differ = (key: "file" | "score" | "late") => a[key] !== undefined && b[key] !== undefined && a[key] !== b[key];
  if (program && differ("file")) return true;
  const isOpposite = a.code === b.code && a.settles && b.settles && a.settles !== b.settles;
  if (a.level !== b.level) return Boolean(isOpposite && !(a.level && b.level));
  // Two rows may not settle one hold in different ways. Rows with different codes are about different holds.
  const wayOf = ({ file, score, settles }: Override) => score ?? file ?? settles;
  const bothSettle = a.code === b.code && wayOf(a) !== undefined && wayOf(b) !== undefined && wayOf(a) !== wayOf(b);
  return (
    differ("file") || differ("score") || differ("late") || (bothSettle && a.level !== undefined) || Boolean(isOpposite)
  );
}
