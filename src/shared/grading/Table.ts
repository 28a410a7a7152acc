import { parse } from "csv-parse/sync";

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

/** Reads CSV with whichever delimiter gives a row whose names pass `isHeader`. Gives the reason, if any, when none does. */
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
