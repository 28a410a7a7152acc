import type { Diagnostic, GameError, Picture, Place, Square } from "./GameError.js";
import { figure } from "./text/words.js";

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

/** A line in or beside a log that was not played, and has no mark to say that it is a comment. */
export interface NotPlayed {
  /** From 1. */
  readonly line: number;
  readonly text: string;
}

/** A note that may hold some of a log's moves. */
export interface UnreadNote {
  readonly line: number;
  /** Whether it stands between the moves. If not, it has moves among its words. */
  readonly isInside: boolean;
}

/** A log as it was judged. Frame 0 is the start, and each entry that was played has a frame, as has an illegal one. */
export interface Recording {
  /** The log as it was written, and nothing else of its file. */
  readonly text: string;
  /** The game at frame 0, as its `ReplayCodec` writes it. */
  readonly start: string;
  /** Where frame 0 stands in the text. */
  readonly offset: number;
  /** How many entries come before frame 0. Of a very long log, only the end is kept. */
  readonly skipped: number;
  /** How many entries the log has, played or not. */
  readonly total: number;
  /** The frames after the start, as indices into `kinds`, since a log repeats a few. */
  readonly frames: readonly number[];
  readonly kinds: readonly FrameKind[];
}

/**
 * An entry as its `ReplayCodec` writes it, or null if it is illegal; how far its text is from that of the last one; how
 * long that is; and whether the rules skipped any of it.
 */
export type FrameKind = readonly [entry: string | null, distance: number, length: number, isBlocked: boolean];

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
  readonly notPlayed: readonly NotPlayed[];
  /** What a part of the file would come to, if the user should know. An error's help has it too. */
  readonly help?: string;
  /** Under `skipBlocked`, how many steps or slides were blocked. */
  readonly skipped?: number | undefined;
  /** A Sokoban board's crates, as the game left them. */
  readonly crates?: { readonly stored: number; readonly total: number };
  /** The figure to compare with par. It includes what was skipped. */
  readonly length: number;
  /** How much of the puzzle is done, from 0 to 1. */
  readonly progress: number;
  /** What unfinished play has left to do. */
  readonly remaining: string | null;
  /** The number of a line that calls this unfinished log a solution. */
  readonly falseClaim?: number;
  /** Where the legal moves went past saving, if that is proved. */
  readonly lost?: Lost;
  /** Whether the search for `lost` was cut short, because earlier logs had used up the budget. */
  readonly isSearchCutShort?: boolean;
  /** For a replay, if the options asked for one. */
  readonly recording?: Recording | undefined;
  /** For a file that `isHandedIn`. */
  readonly unreadNote?: UnreadNote | undefined;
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
    notPlayed: [],
    length: 0,
    progress: 0,
    remaining: null,
  };
}

/** The verdict for an error in a log's own file. A file that cannot be read or has no board may still be a good log. */
export function verdictOf({ code }: GameError): "malformed" | "error" {
  return ["unreadable", "no-board", "no-moves", "no-level"].includes(code) ? "error" : "malformed";
}

/** Strict checking: legal play becomes `malformed` if its own file, rather than its board's, has a warning. */
export function strictly<Counts extends Tally>(result: Result<Counts>): Result<Counts> {
  const warning = result.warnings.find(({ place }) => place?.file === result.file);
  return warning && !result.error ? { ...result, verdict: "malformed", error: warning } : result;
}

/** The exit status that a result asks for. A run exits with its highest. */
export function exitStatus({ verdict, falseClaim }: Result, requireSolved: boolean): number {
  return { solved: 0, unfinished: requireSolved || falseClaim ? 1 : 0, illegal: 1, malformed: 1, error: 2 }[verdict];
}

/** The move after which a game is proved to be past saving. */
export interface Lost {
  /** The number of the log's entry, from 1; or 0 if the board had no solution. */
  readonly move: number;
  /** Whether a win was still possible just before it, by proof. If not, an earlier move may have lost. */
  readonly exact: boolean;
  /** As in "the crate at (3,1) is in a corner". */
  readonly reason: string;
  /** What is to blame, where it stands just after the move. */
  readonly squares: readonly Square[];
  /** The board just after the move, with `squares` marked. */
  readonly picture: Picture | undefined;
  /** The number of a later move that is illegal, if there is one. */
  readonly illegalAt?: number;
  /** Where the move is written. */
  readonly place?: Place;
}

/** "after move 7 the level can no longer be solved: the crate at (3,1) is in a corner" */
export function lostInWords({ move, exact, reason }: Pick<Lost, "move" | "exact" | "reason">): string {
  if (move === 0) return `the level cannot be solved even from the start: ${reason}`;
  const when = exact ? `after move ${figure(move)}` : `by move ${figure(move)} at the latest`;
  return `${when} the level can no longer be solved: ${reason}`;
}

/** The same with its place, its picture and what to do, for a report that draws it like an error. */
export function lostInFull(lost: Lost): Omit<Diagnostic, "code"> {
  const { move, exact, illegalAt, place, picture } = lost;
  const advice = exact
    ? `take move ${figure(move)} back, and go another way`
    : `go back to before move ${figure(move)}, or further`;
  const help = move > 0 ? advice : "check the starting board, as no pushes solve it";
  const futile = illegalAt === undefined ? "" : `correcting move ${figure(illegalAt)} cannot save the game: `;
  return { message: lostInWords(lost), place, picture, help: futile + help };
}

/** What to tell of logs whose search was cut short. */
export const SEARCH_CUT_SHORT =
  "there were too many logs to search each in full for a move that lost; to search one, pick it with --level, or give it a file of its own";
