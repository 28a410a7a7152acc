import { GameError } from "../../../engine/GameError.js";
import { listed, quoted } from "../../../engine/text/words.js";
import { numberIn, type Table, textsOf } from "../../../system/Table.js";
import type { SheetRequest } from "./Site.js";

// What the sites' gradebooks have in common.

/** The error for an export that cannot be filled in. */
export function badGradebook(path: string, problem: string, help: string): GameError {
  return new GameError("bad-config", `${path} ${problem}`, { help });
}

/**
 * The column with exactly this name, or else with this name and the `suffix` that the site adds. Throws a GameError if
 * there are several, or if it is one that says who the student is.
 */
export function columnNamed({ names }: Table, name: string, path: string, suffix?: RegExp): number | undefined {
  const wanted = name.trim().normalize("NFC").toLowerCase();
  const where = (test: (name: string) => boolean) => names.flatMap((name, index) => (test(name) ? index : []));
  const exact = where((name) => name === wanted);
  const [found, twin] = exact.length > 0 || !suffix ? exact : where((name) => name.replace(suffix, "") === wanted);
  if (twin !== undefined) {
    const help = "give the whole name of one, with its number, as --column";
    throw badGradebook(path, `has several columns for ${quoted(name)}`, help);
  }
  if (found !== undefined && IDENTITY.test(names[found] as string))
    throw badGradebook(path, `needs its column ${quoted(name)} as it is`, "name the column for the marks");
  return found;
}

const IDENTITY = /^(student( id)?|id|identifier|(full|first|last|user) ?name|maximum grade|section|sis .*)$/;

/** The error for a column that is not there. */
export function noColumn({ header }: Table, name: string, path: string): GameError {
  const help = `name one with --column; its columns are ${listed(textsOf(header), 20)}`;
  return badGradebook(path, `has no column ${quoted(name)}`, help);
}

/**
 * Whether a cell for a mark says that the student is excused, as Canvas's `EX` does, or its `N/A` for work not
 * assigned.
 */
export function isExcusal(cell: string): boolean {
  return /^(ex|excused|exempt|n\/a)$/i.test(cell);
}

/** Whether any of these numbers has a decimal comma, as `100,00` does. */
export function hasCommas(numbers: readonly string[]): boolean {
  return numbers.some((text) => /^\d+,\d\d?$/.test(text));
}

/** The number in a cell that a site has written, which may have its thousands apart, as `1,000.00` and `1 000,00` do. */
export function markIn(cell: string): number | undefined {
  return numberIn(cell.replace(/(?<=^[1-9]\d{0,2})(?:[\s']|,(?=\d{3}(?:\.\d+)?$)|\.(?=\d{3},\d+$))/, ""));
}

/** What a total is multiplied by, so that full marks come to `outOf`. */
export function scaleTo(outOf: number, { maxScore }: SheetRequest): number {
  return maxScore > 0 ? outOf / maxScore : 0;
}

/**
 * The scale for a column whose maximum is `possible`, where the site takes points as they are. Throws a GameError if that
 * is not the assignment's total, and the instructor has not said what is meant.
 */
export function scaleFor(name: string, possible: number | undefined, request: SheetRequest): number {
  const { path, maxScore, outOf } = request;
  if (outOf !== undefined) return scaleTo(outOf, request);
  // Every export gives the maximum. A file without it is of the instructor's own making.
  if (possible === undefined || possible === maxScore) return 1;
  throw badGradebook(
    path,
    `has ${quoted(name)} out of ${possible}, but the assignment is out of ${maxScore}`,
    `add --out-of ${possible} to scale the marks to that column, or --out-of ${maxScore} to write the points as they are`,
  );
}

/** The indices of the columns that have one of these names. */
export function columnsNamed({ names }: Table, wanted: RegExp): number[] {
  return names.flatMap((name, index) => (wanted.test(name) ? index : []));
}
