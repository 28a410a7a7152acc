import { fileNameOf, type Item } from "../../system/archives/Item.js";
import type { DaysLate } from "../assignment/Deadline.js";
import type { Hold } from "./Hold.js";

/** Something that a student handed in. */
export interface Upload {
  readonly item: Item;
  /** The name that the student gave it, without what a course site adds. */
  readonly name: string;
  /** The folders that the student put it in, from the outermost. */
  readonly folders: readonly string[];
  /** A later attempt has a higher number. `by-name` is Canvas, where a file's `-2` tells. */
  readonly attempt: number | "by-name";
  /** Undefined if the download cannot tell. */
  readonly daysLate?: DaysLate;
  /** Canvas's number for the file, which rises with time. */
  readonly serial?: number;
  /** Whether it is text or a link that was typed into the site, and no file of the student's. */
  readonly isTyped?: boolean;
}

/** A file of a student's, perhaps from inside their zip, whose name is then among its `folders`. */
export interface StudentFile extends Upload {
  readonly attempt: number;
  /** Whether a `-2` after its name may be the site's. */
  readonly isNumbered: boolean;
}

/** One row of the marks, and what is theirs. */
export interface Student {
  readonly id: string;
  readonly name: string;
  readonly uploads: Upload[];
  /** What a person must look at, whatever the files say. */
  readonly holds: Hold[];
  /** The path that the site wants for their feedback, in the zip that returns it. */
  returnAs?: string;
  /** Their group's name, if the site returns one file to all its members. */
  team?: string;
  /** Their name in the gradebook. Canvas's download has only `doejane` for "Doe, Jane". */
  rosterName?: string;
  cell?: GradebookCell;
  /** Whether the gradebook excuses them. */
  isExcused?: boolean;
}

/** Where a student's total goes in the gradebook. */
export interface GradebookCell {
  /** What is there already, as it is written. Empty if that is no mark. */
  readonly mark: string;
  /** What the total is multiplied by. */
  readonly scale: number;
  /** Whether the site would pass over a new mark. */
  readonly isLocked: boolean;
}

/** A file that plays no part in any mark, and why. */
export interface Skipped {
  readonly file: string;
  readonly reason: string;
}

/** The files of one student's folder or zip, as theirs. */
export function uploadsOf(items: readonly Item[]): Upload[] {
  return items
    .filter(({ isFolder, error }) => !isFolder || error)
    .map((item) => ({ item, name: fileNameOf(item.path), folders: item.path.split("/").slice(0, -1), attempt: 0 }));
}
