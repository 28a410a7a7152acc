import type { Rules, StartingBoard } from "./Referee.js";

/** What a search has found. */
export interface Finding<M = unknown> {
  /** `unsolvable` is a proof. */
  readonly status: "solved" | "unsolvable" | "gave-up";
  /** The best solution found, which the game has accepted; otherwise empty. */
  readonly moves: readonly M[];
  /** What those moves count for against par. */
  readonly length: number;
  /** Whether it is solved, and proved that no solution is shorter. */
  readonly shortest: boolean;
  /** No solution is shorter than this. */
  readonly lowerBound: number;
  /** Why it is unsolvable, as in "the crate at (3,1) is in a corner". */
  readonly reason?: string;
}

/**
 * A search that works in turns of a millisecond or so, the same on every machine. After each it yields what it would
 * answer if it were stopped there. So the caller owns the clock, and cancels it by not resuming.
 */
export type Search<M = unknown> = Generator<Finding<M>, Finding<M>>;

/** What to search for. */
export interface Aim {
  /** Stop at the first solution, rather than look for the shortest. */
  readonly any?: boolean;
  /** Spend no work on shortening a solution, as only one that is proved the shortest is of use. */
  readonly onlyProof?: boolean;
  /** For the search's tables, in MiB. */
  readonly maxMemory: number;
}

/** All that `solve`, hints and assignments know of a game's solver. The `search` folder runs its searches. */
export interface Solver<L extends StartingBoard = StartingBoard, G = unknown, M = unknown> {
  /** A new game on a board. */
  start(board: L, rules: Rules): G;
  /**
   * Searches on from a game's position, under its rules, for a solution that beats a `known` one. Never alters the
   * game.
   */
  search(game: G, aim: Aim, known?: readonly M[]): Search<M>;
  /** Writes a solution from the board's start as a log that the referee accepts. */
  writeLog(board: L, moves: readonly M[]): string;
}
