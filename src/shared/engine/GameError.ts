import type { Code } from "./codes.js";
import type { Diagnostic } from "./Diagnostic.js";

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
