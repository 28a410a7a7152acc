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

/** One of so many searches of a position, from 0. Each takes other strategies. */
export interface Lane {
  readonly index: number;
  readonly count: number;
}

/** What to search for. */
export interface Aim {
  /** Stop at the first solution, rather than look for the shortest. */
  readonly any?: boolean;
  /** Spend no work on shortening a solution, as only one that is proved the shortest is of use. */
  readonly onlyProof?: boolean;
  /** For a search for any solution that runs beside others on the same position. */
  readonly lane?: Lane;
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
}

/** The finding of a search that has no solution yet. */
export function gaveUp(lowerBound: number): Finding<never> {
  return { status: "gave-up", moves: [], length: 0, shortest: false, lowerBound };
}

/** The finding of a search that has proved that there is no solution. */
export function unsolvable(reason: string, lowerBound: number): Finding<never> {
  return { ...gaveUp(lowerBound), status: "unsolvable", reason };
}

/** The finding of a search that has a solution. It is the shortest once the bound has caught up with it. */
export function solved<M>(moves: readonly M[], length: number, lowerBound: number): Finding<M> {
  return { status: "solved", moves, length, shortest: lowerBound >= length, lowerBound: Math.min(lowerBound, length) };
}

/** Thrown when the search would pass its limit on memory. */
export class OutOfMemory extends Error {}

/** Allocating a small table costs more than filling it, so small tables are cut from one larger slab. */
const SMALL = 512;
let slab = new ArrayBuffer(0);
let used = 0;

function cutFromSlab(length: number): Int32Array {
  if (used + 4 * length > slab.byteLength) [slab, used] = [new ArrayBuffer(64 * SMALL), 0];
  used += 4 * length;
  return new Int32Array(slab, used - 4 * length, length);
}

/** Counts what the search allocates. Outgrown tables still count, as nobody knows when they will be collected. */
export class Memory {
  constructor(protected bytesLeft: number) {}

  /** Whether there is room for an optional table. It may take at most half of the memory that is left. */
  canSpare(bytes: number): boolean {
    return 2 * bytes <= this.bytesLeft;
  }

  /** Counts bytes that are about to be allocated. Throws OutOfMemory. */
  spend(bytes: number): void {
    if (bytes > this.bytesLeft) throw new OutOfMemory();
    this.bytesLeft -= bytes;
  }

  /** Zeroed integers. Throws OutOfMemory, also when the system has less to give than the limit allows. */
  integers(length: number): Int32Array {
    this.spend(4 * length);
    try {
      return length <= SMALL ? cutFromSlab(length) : new Int32Array(length);
    } catch {
      throw new OutOfMemory();
    }
  }
}
