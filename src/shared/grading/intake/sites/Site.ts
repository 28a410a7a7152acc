import type { Item } from "../../../system/archives/Item.js";
import type { HeaderTest, Row, Table } from "../../../system/Table.js";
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
