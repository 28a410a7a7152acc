import type { Code } from "./codes.js";

/** A move that breaks a rule, or text that is not a game. */
export class GameError extends Error {
  override readonly name = "GameError";
  /** What kind of fault this is. Compare codes, never messages. */
  readonly code: Code;
  /** What to do about it. */
  readonly help: string | undefined;
  /** For a fault in text, its line, from 1. */
  readonly line: number | undefined;
  /** For a fault in text, its column, from 1. */
  readonly column: number | undefined;
  /** @internal */
  readonly diagnostic: Diagnostic;

  /** `details` may give the help, and the place in a text or on a board. */
  constructor(code: Code, message: string, details: Omit<Diagnostic, "code" | "message"> = {}) {
    super(message);
    this.code = code;
    this.help = details.libraryHelp ?? details.help;
    this.line = details.place?.line;
    this.column = details.place?.column;
    this.diagnostic = { ...details, code, message };
  }
}

/** Runs `work`, and gives back a GameError that it throws as a value. */
export function orError<T>(work: () => T): T | GameError {
  try {
    return work();
  } catch (error) {
    if (error instanceof GameError) return error;
    throw error;
  }
}

/** A fault of our own, in a form that a report can show in place of a stack trace. */
export function internalError(cause: unknown): GameError {
  return new GameError("internal", `a fault in this tool: ${cause instanceof Error ? cause.message : cause}`, {
    help: "please report it, with the files that caused it",
  });
}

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

/** A command that cannot be carried out as it was given. It ends the run with status 2. */
export class UsageError extends Error {
  constructor(
    message: string,
    readonly help?: string,
  ) {
    super(message);
  }
}
