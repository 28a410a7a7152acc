import type { Result } from "./Result.js";

/** Some of a file's lines that do better on a board than its log does. A part never changes a verdict. */
export interface Part {
  readonly result: Result;
  /** What makes it differ from the log: a line that may be a name, other lines, or the meaning of the letters. */
  readonly kind: "name" | "lines" | "letters";
  /** The line that makes the difference. */
  readonly line: number;
  /** How it differs, as in "without line 3". */
  readonly how: string;
  /** How to write the file so that it is read in this way. */
  readonly advice: string;
}

/** Searches one file, on any boards `L`. */
export interface PartFinder<L> {
  /**
   * Its best part on a board. `own` is what its log came to there. Without that, the file was meant for another board,
   * and only a part that solves is found.
   */
  bestOn(board: L, own: Result | undefined, budget: PartBudget): Part | undefined;
}

/** How many more moves some searches may try. Once it is below 0, a search that finds nothing proves nothing. */
export interface PartBudget {
  left: number;
}

/** The budget for files of so many characters. Trying each line of each file on each board would not take linear time. */
export function partBudget(characters: number): PartBudget {
  return { left: Math.min(100_000 + 100 * characters, 30_000_000) };
}
