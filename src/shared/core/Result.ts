import type { Diagnostic } from "./Diagnostic.js";
import type { GameError } from "./GameError.js";
import type { Lost } from "./Lost.js";
import type { PlayedLog } from "./PlayedLog.js";

/** The verdicts, from best to worst. */
export const VERDICTS = ["solved", "unfinished", "illegal", "malformed", "error"] as const;

/** What became of a log. `error` means that no judgement was possible. */
export type Verdict = (typeof VERDICTS)[number];

/** What a game counts, by name. Every game counts moves. */
export type Tally = { readonly moves: number } & Readonly<Record<string, number>>;

/** A level's place in its collection. */
export interface LevelName {
  /** From 1. */
  readonly number: number;
  readonly title: string | null;
}

/** The judgement of one log. */
export interface Result<Counts extends Tally = Tally> {
  readonly file: string;
  readonly boardFile: string | null;
  readonly level: LevelName | null;
  /** How many levels that collection has, if all of them are being checked. */
  readonly levelCount?: number | undefined;
  /** The log's own title. */
  readonly title: string | null;
  readonly verdict: Verdict;
  /** The final board, or the one before the illegal move, with no final newline. */
  readonly board: string | null;
  /** Covers the legal moves played. */
  readonly counts: Counts;
  readonly error: Diagnostic | null;
  readonly warnings: readonly Diagnostic[];
  /** The figure to compare with par. */
  readonly length: number;
  /** How much of the puzzle is done, from 0 to 1. */
  readonly progress: number;
  /** What unfinished play has left to do. */
  readonly remaining: string | null;
  /** Where unfinished play went past saving, if that is proved. */
  readonly lost?: Lost;
  /** For a replay, if `keepsLogs` asked for it. */
  readonly played?: PlayedLog;
}

/** The result for a log that was never played. */
export function unplayed<Counts extends Tally>(
  file: string,
  verdict: "malformed" | "error",
  error: GameError,
  counts: Counts,
): Result<Counts> {
  return {
    file,
    boardFile: null,
    level: null,
    title: null,
    verdict,
    board: null,
    counts,
    error: error.diagnostic,
    warnings: [],
    length: 0,
    progress: 0,
    remaining: null,
  };
}

/** The verdict on a file that gave no text. One that cannot be read may be a good log, so it is not judged. */
export function verdictOfUnread({ code }: GameError): "malformed" | "error" {
  return code === "unreadable" ? "error" : "malformed";
}

/** Strict checking: legal play becomes `malformed` if its own file, rather than its board's, has a warning. */
export function strictly<Counts extends Tally>(result: Result<Counts>): Result<Counts> {
  const warning = result.warnings.find(({ place }) => place?.file === result.file);
  return warning && !result.error ? { ...result, verdict: "malformed", error: warning } : result;
}

/** The exit status that a verdict asks for. A run exits with its highest. */
export function exitStatus(verdict: Verdict, requireSolved: boolean): number {
  return { solved: 0, unfinished: requireSolved ? 1 : 0, illegal: 1, malformed: 1, error: 2 }[verdict];
}
