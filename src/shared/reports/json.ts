import type { Code } from "../engine/codes.js";
import type { Diagnostic } from "../engine/GameError.js";
import type { LevelName, Lost, NotPlayed, Result, Tally, Verdict } from "../engine/Result.js";
import { RUNNER_COMMAND, UNPRINTABLE, unicodeEscape } from "../engine/text/printable.js";

/** An error or a warning as programs get it. What does not apply is null. */
export interface Problem {
  readonly code: Code;
  readonly message: string;
  /** The file that `line` and `column` refer to: the log's, or its board's. */
  readonly file: string | null;
  readonly line: number | null;
  readonly column: number | null;
  readonly move: number | null;
  readonly help: string | null;
}

/** The move after which a game is proved past saving. */
export interface LostMove {
  /** From 1, or 0 if the board had no solution. */
  readonly move: number;
  /** Whether no earlier move can be to blame. */
  readonly exact: boolean;
  readonly reason: string;
}

/** The judgement of one log as programs get it. Fields may be added, never changed. */
export interface LogResult<Counts extends Tally = Tally> {
  readonly file: string;
  readonly boardFile: string | null;
  readonly level: LevelName | null;
  /** The log's own title. */
  readonly title: string | null;
  readonly verdict: Verdict;
  /** The final board, or the one before the illegal move, with no final newline. */
  readonly board: string | null;
  /** Covers the legal moves played. */
  readonly counts: Counts;
  /** Under `skipBlocked`, how many steps or slides were blocked. */
  readonly skipped?: number;
  readonly error: Problem | null;
  readonly warnings: readonly Problem[];
  /** For an unfinished game, the number of a line that calls it a solution. Such a game fails. */
  readonly falseClaim?: number;
  /** For an unfinished game. */
  readonly lost: LostMove | null;
  /** For an illegal game, if it was lost before its illegal move. */
  readonly lostEarlier?: LostMove;
  /** The unmarked notes and the unclear lines in the log or next to it, at most 10. */
  readonly notPlayed: readonly NotPlayed[];
  /** What another reading of the file would come to, and how to write the file so. */
  readonly help: string | null;
}

/**
 * A diagnostic as programs get it.
 * @internal
 */
export function problem({ code, message, place, move, help, sample }: Diagnostic): Problem {
  return {
    code,
    message,
    file: place?.file ?? null,
    line: place?.line ?? null,
    column: place?.column ?? null,
    move: move ?? null,
    help: sample ? `${help}\n\n${sample}` : (help ?? null),
  };
}

/**
 * An unfinished game's loss as programs get it.
 * @internal
 */
export function lostMove(lost: Lost | undefined): LostMove | null {
  return lost && lost.illegalAt === undefined ? asData(lost) : null;
}

function asData({ move, exact, reason }: Lost): LostMove {
  return { move, exact, reason };
}

/**
 * A result as programs get it.
 * @internal
 */
export function logResult<Counts extends Tally>(result: Result<Counts>): LogResult<Counts> {
  const { file, boardFile, level, title, verdict, board, counts, error, warnings, lost, notPlayed, help } = result;
  return {
    file,
    boardFile,
    level,
    title,
    verdict,
    board,
    counts,
    ...(result.skipped !== undefined && { skipped: result.skipped }),
    error: error && problem(error),
    warnings: warnings.map(problem),
    ...(result.falseClaim !== undefined && { falseClaim: result.falseClaim }),
    lost: lostMove(lost),
    ...(lost?.illegalAt !== undefined && { lostEarlier: asData(lost) }),
    notPlayed,
    help: help ?? null,
  };
}

/**
 * One JSON document.
 * @internal
 */
export function writeJson(value: unknown, indent = 2): string {
  return `${safeJson(JSON.stringify(value, null, indent))}\n`;
}

/**
 * JSON in which what a terminal or a CI runner would act on is escaped. It reads back unchanged.
 * @internal
 */
export function safeJson(json: string): string {
  // `stringify` has escaped what lies below the space, so only what lies above ASCII is left to look at.
  const safe = json.replace(/[\x7f-\uffff]+/g, (text) => text.replace(UNPRINTABLE, unicodeEscape));
  return safe.replace(RUNNER_COMMAND, "$1\\u005b");
}
