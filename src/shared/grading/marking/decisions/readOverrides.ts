import { GameError } from "../../../engine/GameError.js";
import { isTypoOf } from "../../../engine/reading/sortLine.js";
import { lineAt, tidied } from "../../../engine/text/lines.js";
import { keyOf } from "../../../engine/text/names.js";
import { fromCellText, printable } from "../../../engine/text/printable.js";
import { listed, quoted, rounded } from "../../../engine/text/words.js";
import { readSource } from "../../../system/files/readFile.js";
import { numberIn, type Row, readTable, type Table, textsOf } from "../../../system/Table.js";
import { type Assignment, hasPenalty, sha256 } from "../../assignment/Assignment.js";
import { HOLD_CODES, type Student } from "../../intake/Student.js";
import type { KnownFile, Override } from "../Marks.js";

/** The columns of an overrides file. */
export const OVERRIDE_COLUMNS = ["id", "level", "file", "score", "reason", "late"] as const;

/** The columns by which a row of `review.csv` knows what it is about, and the best case that it showed. */
const LEDGER_COLUMNS = ["code", "work", "best"] as const;

const HEADER_HELP = `the columns are ${OVERRIDE_COLUMNS.join(",")}, of which the last is optional`;

/** The rows of some overrides files. */
interface Overrides {
  readonly rows: readonly Override[];
  /** What the instructor should know of rows that decide nothing. */
  readonly notices: readonly string[];
}

/** The same for a row whenever it is read, as long as it has no stamp of ours. */
export function keyOfRow({ id, level, file, score, settles, late, reason, code, work }: Override): string {
  return sha256(JSON.stringify([id, level?.name, file, score, settles, late, reason, code, work])).slice(0, 16);
}

/**
 * Reads overrides files. Any slip is a GameError that points at its line. A row that was written by hand is about the
 * work that it was first used on: `firstUsed` has those stamps, by `keyOfRow`.
 */
export function readOverrides(
  paths: readonly string[],
  assignment: Assignment,
  students: readonly Student[],
  firstUsed: Readonly<Record<string, string>>,
): Overrides {
  // An id may have lost the spaces around it in a spreadsheet.
  const ids = new Map(
    [(id: string) => printable(id).trim(), printable].flatMap((form) =>
      students.map(({ id }) => [form(id), id] as const),
    ),
  );
  const rows = new Map<string, Override>();
  const notices: string[] = [];
  for (const { cells, where, fault } of paths.flatMap((path) => readRows(path, ids, notices))) {
    const [written = "", ...rest] = cells;
    const id = ids.get(written) ?? ids.get(written.trim()) ?? written.trim();
    const read = readRow(rest, assignment, fault);
    if (!read) {
      if (rest[3]) notices.push(`${where} has a reason but no score, file or lateness, so it decides nothing`);
      continue;
    }
    const unstamped = { ...read, id, where, fault };
    const row = { ...unstamped, work: firstUsed[keyOfRow(unstamped)] ?? read.work };
    if (id === "" ? !(row.code && row.settles) : !ids.has(printable(id))) {
      if (id === "" || (!row.work && students.some((student) => isSlipFor(id, student))))
        throw fault(`no student has the id ${quoted(id)}`, "use an id from the first column of grades.csv");
      notices.push(`${where} is about ${id}, who is not in this class; it is kept, and changes nothing`);
    }
    if (row.late !== undefined && !hasPenalty(assignment.deadline))
      notices.push(`${where} gives a lateness, but the assignment has no "late", so it changes no score`);
    // The newest review.csv repeats the decisions before it, so one decision may come in several files.
    rows.set(keyOfRow({ ...row, reason: "" }), row);
  }
  return { rows: [...rows.values()], notices };
}

/** Whether an id that nobody has is likely to be meant for this student, and not for one who has left. */
function isSlipFor(written: string, { id, name, rosterName = name }: Student): boolean {
  return [id, name, rosterName].map(keyOf).includes(keyOf(written)) || (id.length > 2 && isTypoOf(written, id));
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
    const cells = [...OVERRIDE_COLUMNS, ...LEDGER_COLUMNS].map((column) => {
      const text = row.cells[table.names.indexOf(column)]?.text.normalize("NFC") ?? "";
      return fromCellText(column === "id" ? text : text.trim());
    });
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
  fault: Override["fault"],
): Omit<Override, "id" | "where" | "fault"> | undefined {
  const [name = "", file = "", written = "", reason = "", days = "", codes = "", work = "", best = ""] = cells;
  if (!file && !written && !days) {
    if (numberIn(reason) === undefined && !/^(accept|best)$/i.test(reason)) return undefined;
    throw fault(`${quoted(reason)} stands in the column reason`, "move it to the column score");
  }
  const level = levels.find((level) => printable(level.name).toLowerCase() === name.toLowerCase());
  const names = `the levels are ${listed(levels.map((level) => level.name))}`;
  if (name && !level) throw fault(`there is no level ${quoted(name)}`, names);
  if (days && !/^\d+([.,]0*)?$/.test(days))
    throw fault(`the lateness ${quoted(days)} is not a whole number of days`, "give the days late, or 0 to waive them");

  const hasStamp = /^(w[\da-f]{11}|c[\da-f]{11}(-\w+)*)$/.test(work);
  // An instructor's own column may be called code too.
  const known = codes
    .toLowerCase()
    .split(" ")
    .filter((code) => hasStamp || HOLD_CODES.some((ours) => ours === code));
  if (known.length === 0 && /^[a-z]+(-[a-z]+)+$/.test(codes))
    throw fault(`there is no hold with the code ${quoted(codes)}`, "keep the code as review.csv gave it");
  const settles = (["accept", "best"] as const).find((word) => word === written.toLowerCase());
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
    level: program && file && !written ? undefined : level,
    file: file || undefined,
    score: score && rounded(score),
    late: numberIn(days),
    reason,
    settles,
    best: settles === "best" && level && (numberIn(best) ?? Infinity) <= level.points ? numberIn(best) : undefined,
    code: known.join(" "),
    work: hasStamp ? work : "",
  };
}

/**
 * The file that an override names: by its whole path, the end of it, or the student's own name for it. Throws a
 * GameError.
 */
export function chosenFile<File extends KnownFile>({ file = "", fault }: Override, files: readonly File[]): File {
  const wanted = file.replaceAll("\\", "/").normalize("NFC");
  const pathOf = ({ item }: File) => item.path.normalize("NFC");
  const unnumbered = (path: string) => path.replace(/-\d{1,3}(?=\.\w+(\/|$))/g, "");
  const tests = [
    (other: File) => `/${wanted}`.endsWith(`/${pathOf(other)}`),
    (other: File) => pathOf(other).endsWith(`/${wanted}`) || other.name === wanted,
    // When a file is handed in again, Canvas gives it other numbers.
    ({ serial, folders, name }: File) =>
      serial && unnumbered(`_${wanted}`).endsWith(unnumbered(`_${[...folders, name].join("/")}`)),
  ];
  const [chosen, twin] = tests.map((test) => files.filter(test)).find(({ length }) => length > 0) ?? [];
  if (chosen && !twin) return chosen;
  const problem = chosen
    ? `${quoted(file)} fits several of this student's files`
    : `this student has no file ${quoted(file)}`;
  throw fault(
    problem,
    files.length > 0
      ? `give one of these paths: ${listed(files.map(pathOf), 8, "or")}`
      : "they handed in nothing: give a score instead",
  );
}
