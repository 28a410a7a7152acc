import { isUtf8 } from "node:buffer";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { markedEncoding } from "../../files/decode.js";

/** A cell as it was written. */
export interface Cell {
  text: string;
  readonly isQuoted: boolean;
}

/** A CSV file as it was written. */
export interface Table {
  readonly delimiter: string;
  readonly rows: readonly { readonly cells: Cell[]; readonly line: number }[];
  /** The index of the header among the rows. */
  readonly header: number;
  /** The header's names, trimmed and in lower case. */
  readonly names: readonly string[];
}

/**
 * Reads CSV with whichever delimiter gives a row whose names pass `isHeader`. Gives the reason, if any, when none does.
 */
export function readTable(
  text: string,
  isHeader: (names: readonly string[]) => boolean,
): Table | { readonly fault?: string } {
  let fault: string | undefined;
  for (const delimiter of [",", ";", "\t"]) {
    const rows: Table["rows"][number][] = [];
    const namesOf = ({ cells }: (typeof rows)[number]) => cells.map(({ text }) => text.trim().toLowerCase());
    try {
      parse(text, {
        delimiter,
        record_delimiter: ["\r\n", "\n", "\r"],
        relax_column_count: true,
        relax_quotes: true,
        cast: (text, { quoting }) => ({ text, isQuoted: quoting }),
        on_record: (cells, { lines }) => void rows.push({ cells: cells as unknown as Cell[], line: lines }),
      });
    } catch (error) {
      if (rows.some((row) => isHeader(namesOf(row)))) fault = (error as Error).message;
      continue;
    }
    const header = rows.findIndex((row) => isHeader(namesOf(row)));
    if (header >= 0) return { delimiter, rows, header, names: namesOf(rows[header] as (typeof rows)[number]) };
  }
  return { fault };
}

/** The number in a cell, written with a decimal point or comma, or undefined. */
export function numberIn(text: string): number | undefined {
  return /^(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d\d?)?$/i.test(text.trim()) ? Number(text.replace(",", ".")) : undefined;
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

/** Encodes text as the original was: with its byte-order mark, or in Windows-1252 if that can hold it. */
function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = markedEncoding(original);
  if (encoding === "utf-8") return Buffer.from(`\ufeff${text}`);
  if (encoding) {
    const bytes = Buffer.from(`\ufeff${text}`, "utf16le");
    return encoding === "utf-16be" ? bytes.swap16() : bytes;
  }
  if (isUtf8(original)) return Buffer.from(text);
  const characters = new TextDecoder("windows-1252").decode(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    { stream: true },
  );
  const codes = Array.from(text, (character) => characters.indexOf(character));
  return codes.includes(-1) ? Buffer.from(text) : Uint8Array.from(codes);
}
