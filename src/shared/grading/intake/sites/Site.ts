import { GameError } from "../../../engine/GameError.js";
import { listed, quoted } from "../../../engine/text/words.js";
import type { Item } from "../../../system/archives/Item.js";
import { type HeaderTest, numberIn, type Row, type Table, textsOf } from "../../../system/Table.js";
import type { Assignment } from "../../assignment/Assignment.js";
import type { Roll } from "../Roll.js";

/** All that we know of one course site. A new site is one of these, and a line in `sites.ts`. */
export interface Site {
  /** As people write it. In lower case, it is what `--layout` takes. */
  readonly title: string;
  /** Whether a name at the top of a download is one that this site writes. */
  claims(name: string, isFolder: boolean): boolean;
  /** A file that no other download has at its top. */
  readonly signature?: string;
  /** Says whose each file is, when they handed it in, and under what name their feedback goes back. */
  read(items: readonly Item[], course: Course): Roll | Promise<Roll>;
  /** Whether the names that it claims may only look like this site's, and each be another student's folder or zip. */
  mayBeChance?(roll: Roll, course: Course): boolean;
  readonly gradebook?: GradebookFormat;
  /** How the site takes feedback back, in one zip. */
  readonly returns?: { readonly how: string };
}

/** What the instructor has given, besides the download. */
export interface Course {
  readonly assignment: Assignment;
  readonly gradebook: Gradebook | undefined;
}

/** A site's export of its marks. */
export interface GradebookFormat {
  /** What to export, in words. */
  readonly source: string;
  readonly isHeader: HeaderTest;
  /** Finds the students, and the column for the marks: `column`, or else the assignment's. Throws a GameError. */
  read(table: Table, request: SheetRequest): Sheet;
}

/** What is wanted of an export. */
export interface SheetRequest {
  readonly path: string;
  readonly title: string;
  readonly maxScore: number;
  readonly column: string | undefined;
  /** What full marks are in the gradebook, if the instructor has said. */
  readonly outOf: number | undefined;
}

/** Where things are in an export. */
interface Sheet {
  readonly roster: readonly RosterRow[];
  /** The index of the column for the marks. */
  readonly column: number;
  /** The other columns, and the rows besides the header and the students', that the site's importer needs. */
  readonly neededColumns: readonly number[];
  readonly neededRows: readonly Row[];
  /** Whether its numbers have a decimal comma. */
  readonly hasCommas: boolean;
  /** What the instructor should know before uploading. */
  readonly notices: readonly string[];
}

/** One student in an export. */
export interface RosterRow {
  /** The site's own id first, then others that a download from elsewhere may use, such as a student number. */
  readonly ids: readonly [string, ...string[]];
  readonly name: string;
  readonly row: Row;
  /** What a mark is multiplied by. */
  readonly scale: number;
  /** Whether the site would pass over a mark in this row. */
  readonly isLocked?: boolean;
}

/** An instructor's export, which is also the roster. */
export interface Gradebook extends Sheet {
  readonly site: Site;
  readonly table: Table;
  /** The file as it was saved. */
  readonly original: { readonly bytes: Uint8Array; readonly text: string };
}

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
