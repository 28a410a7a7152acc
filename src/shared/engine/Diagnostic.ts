import type { Code } from "./codes.js";

/** Where in a file something stands. Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** From the start of the text. */
  readonly offset: number;
  /** The line, or a window of a long one, cut around the text that is meant. */
  readonly excerpt: readonly [before: string, text: string, after: string];
}

/** A square of either game's board, counted from the top left. */
export interface Square {
  readonly row: number;
  readonly column: number;
}

/** A run of characters in a picture. Its line and column count from 0. */
export interface Highlight {
  readonly line: number;
  readonly column: number;
  readonly length: number;
}

/** A board drawn as text. Its marks are plain to see as it is; `marks` says which runs to colour. */
export interface Picture {
  readonly lines: readonly string[];
  readonly marks: readonly Highlight[];
}

/** An error or a warning, as data. Drawing it is the reports' job. */
export interface Diagnostic {
  readonly code: Code;
  readonly message: string;
  /** What to do about it. */
  readonly help?: string;
  /**
   * What the library says instead, where `help` names a command's flag.
   * @internal
   */
  readonly libraryHelp?: string;
  /** Text to copy, shown below the help. */
  readonly sample?: string;
  readonly place?: Place;
  /** A few words to stand beside the excerpt. */
  readonly label?: string;
  /** The number of the log's entry, from 1. */
  readonly move?: number;
  /** The squares that are in the way, or otherwise at fault. */
  readonly squares?: readonly Square[];
  /** The board before the move, with `squares` marked. */
  readonly picture?: Picture;
}
