import type { Source } from "../../engine/Source.js";
import { fileNameOf, type Item } from "../../system/archives/Item.js";
import type { DaysLate } from "../assignment/Assignment.js";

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

/** Why a mark is held for a person. Codes are stable: one may be added, never renamed. */
export const HOLD_CODES = [
  // Did we understand all that they handed in?
  "not-understood",
  "unreadable",
  "unmatched-file",
  "other-reading",
  "rival-files",
  "unclear-level",
  "earned-nothing",
  // Whose work is it?
  "possible-copy",
  "unclear-student",
  "several-students",
  "no-owner",
  "not-on-roster",
  "not-in-download",
  "maybe-group",
  // Was it handed in, and when?
  "draft",
  "unclear-lateness",
  // Was it marked before?
  "changed-work",
  "lower-mark",
  // Is the fault ours?
  "missing-tool",
  "busy-machine",
  "internal",
] as const;

/** One of `HOLD_CODES`. */
export type HoldCode = (typeof HOLD_CODES)[number];

/** One cause for which a person must look at some work before it gets a mark. */
export interface Hold {
  readonly code: HoldCode;
  readonly reason: string;
  /** What the instructor can do. */
  readonly help: string;
  /** The paths of the files that it names. */
  readonly files: readonly string[];
  /** In a few words, what it has in common with others' holds. Without one, that is its code. */
  readonly topic?: string;
  /** What the student can change. */
  readonly advice?: string;
  readonly excerpt?: Excerpt | undefined;
  /** What else a decision about it rests on, such as the mark that is in the gradebook. */
  readonly facts?: readonly string[];
  /** The names of files that `ignore` could name, to settle it. */
  readonly ignorable?: readonly string[];
  /** For a hold on a whole student, the levels that it leaves without a score. */
  readonly levels?: readonly string[];
}

/** The text in question: a few lines of a file, among which is the `line` that makes the difference. */
export interface Excerpt {
  readonly file: string;
  readonly line: number | null;
  readonly lines: readonly (readonly [number: number, text: string])[];
}

/** A hold that has no more to it than this. */
export function hold(code: HoldCode, reason: string, help: string, files: readonly string[] = []): Hold {
  return { code, reason, help, files };
}

const SHOWN = { around: 3, width: 200 };

/** The lines around one, or else the first few. They are copied, so that the whole text need not stay in memory. */
export function excerptOf({ name, text }: Pick<Source, "name" | "text">, line: number | null = null): Excerpt {
  const middle = Math.max(line ?? 0, SHOWN.around + 1);
  const numbered = text
    .trimEnd()
    .split(/\r\n?|\n/, middle + SHOWN.around)
    .map((text, at) => [at + 1, text.slice(0, SHOWN.width)] as const);
  return structuredClone({ file: name, line, lines: numbered.slice(middle - SHOWN.around - 1) });
}
