import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { asCellText } from "../engine/text/printable.js";
import { encodeLike } from "./files/Original.js";

/** A cell as it was written. */
interface Cell {
  text: string;
  readonly isQuoted: boolean;
}

/** A row's cells, and the line on which it starts. */
export interface Row {
  readonly cells: Cell[];
  readonly line: number;
}

/** A CSV file as it was written. */
export interface Table {
  readonly delimiter: string;
  readonly rows: readonly Row[];
  readonly header: Row;
  /** The header's names, trimmed and in lower case. */
  readonly names: readonly string[];
  /** The rows below the header. */
  readonly body: readonly Row[];
}

/** Why a text is no table: a quote that opens on this line is never closed, or else it has no header. */
interface NoTable {
  readonly openQuote: number | undefined;
}

/** Says whether a row is the header, from its names and the texts of the row below. */
export type HeaderTest = (names: readonly string[], below: readonly string[]) => boolean;

/** Reads CSV with whichever delimiter gives a row that passes `isHeader`. */
export function readTable(text: string, isHeader: HeaderTest): Table | NoTable {
  let openQuote: number | undefined;
  for (const delimiter of [",", ";", "\t"]) {
    const { rows, brokenLine } = readRows(text, delimiter);
    const namesOf = (row: Row) => textsOf(row).map((name) => name.toLowerCase());
    const index = rows.findIndex((row, index) => isHeader(namesOf(row), textsOf(rows[index + 1])));
    const header = rows[index];
    if (header && !brokenLine) return { delimiter, rows, header, names: namesOf(header), body: rows.slice(index + 1) };
    if (header) openQuote = brokenLine;
  }
  return { openQuote };
}

function readRows(text: string, delimiter: string): { rows: Row[]; brokenLine?: number } {
  const rows: Row[] = [];
  let line = 1;
  const keep = (cells: Cell[]) => {
    rows.push({ cells, line });
    line += cells.reduce((breaks, cell) => breaks + (cell.text.match(/\r\n?|\n/g)?.length ?? 0), 1);
  };
  try {
    parse(text, {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      cast: (text, { quoting }) => ({ text, isQuoted: quoting }),
      on_record: (cells) => void keep(cells as unknown as Cell[]),
    });
    return { rows };
  } catch {
    return { rows, brokenLine: line };
  }
}

/** The texts of a row's cells, trimmed. */
export function textsOf(row: Row | undefined): string[] {
  return row?.cells.map(({ text }) => text.trim().normalize("NFC")) ?? [];
}

/** The text of one cell, trimmed, or empty if there is no such column. */
export function textAt({ cells }: Row, column: number): string {
  return cells[column]?.text.trim().normalize("NFC") ?? "";
}

/** The texts of a row's cells in the columns with these names, each empty if there is no such column. */
export function textsUnder({ names }: Table, row: Row, ...wanted: string[]): string[] {
  return wanted.map((name) => textAt(row, names.indexOf(name)));
}

/** Sets the text of one cell, and makes the row long enough to have it. */
export function put({ cells }: Row, column: number, text: string): void {
  while (cells.length <= column) cells.push({ text: "", isQuoted: false });
  (cells[column] as Cell).text = text;
}

/** A row with only these columns. */
export function withColumns({ cells, line }: Row, columns: readonly number[]): Row {
  return { cells: columns.map((column) => cells[column] ?? { text: "", isQuoted: false }), line };
}

/** The number in a cell, written with a decimal point or comma, or undefined. */
export function numberIn(text: string): number | undefined {
  return /^(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d\d?)?$/i.test(text.trim()) ? Number(text.replace(",", ".")) : undefined;
}

/** A number for a cell, with a decimal comma if the table `hasCommas`. */
export function numberText(value: number, hasCommas: boolean): string {
  return hasCommas ? String(value).replace(".", ",") : String(value);
}

/** Writes one of our own tables. Its byte-order mark makes Excel read names as UTF-8. */
export function writeCsv(rows: readonly (readonly (string | number | null)[])[]): string {
  const safe = rows.map((row) => row.map((cell) => (typeof cell === "string" ? asCellText(cell) : cell)));
  // Where a spreadsheet splits at ;, quotes keep the rest of a name from starting a cell of its own.
  return stringify(safe, { bom: true, record_delimiter: "\r\n", quoted_match: /;/ });
}

/** Writes a table back as its original bytes and text were: delimiter, quotes, line ends and encoding. */
export function writeTable(table: Table, original: { bytes: Uint8Array; text: string }): Uint8Array {
  return encodeLike(original.bytes, writeLike(original.text, table));
}

function writeLike(original: string, { rows, delimiter }: Table): string {
  const cast = (cell: object) => {
    const { text, isQuoted } = cell as Cell;
    return { value: text, quoted: isQuoted, quoted_empty: isQuoted || undefined };
  };
  const record_delimiter = /\r\n|\n|\r/.exec(original)?.[0] ?? "\n";
  return stringify(
    rows.map(({ cells }) => cells),
    { delimiter, record_delimiter, eof: /[\r\n]$/.test(original), cast: { object: cast } },
  );
}
