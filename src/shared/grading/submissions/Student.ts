import type { Item } from "./Item.js";

/** Something that a student handed in. */
export interface Upload {
  readonly entry: Item;
  /** The name that the student gave it, without what a course site adds. */
  readonly name: string;
  /** A later attempt has a higher number. `by-name` is Canvas, where a file's `-2` tells. */
  readonly attempt: number | "by-name";
  readonly isLate: boolean;
  /** Canvas's number for the file, which rises with time. */
  readonly serial?: number;
}

/** Who a download says that something is from. */
export interface Person {
  readonly id: string;
  readonly name: string;
  /** Why a human should look at them. */
  readonly doubt?: string;
}

/** One row of the marks, and what is theirs. */
export interface Student {
  readonly id: string;
  name: string;
  readonly uploads: Upload[];
  /** What a human should look at, whatever their mark. */
  readonly doubts: string[];
}

/** A file that plays no part in any mark, and why. */
export interface Skipped {
  readonly file: string;
  readonly reason: string;
}
