import type { Layout } from "../model/Layout.js";
import { NEVER } from "../model/Maze.js";
import type { Meter, Turns } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";

/** A larger table takes longer to build than it saves. */
const MAX_ENTRIES = 2 ** 24;
/** With more crates a pair says little, so only those with the crate that has moved are looked up. */
const ALL_PAIRS_CRATES = 7;
const UNSOLVED = 0xffff;

/**
 * The fewest steps in which the player would store any two crates, if they were the only two. That never overestimates
 * the steps for all.
 */
export class PairDatabase {
  /** At `(player * live + rank of one crate) * live + rank of the other`. */
  private readonly steps: Uint16Array;

  /** `ranks` numbers the `live` squares that are not dead. */
  private constructor(
    private readonly problem: ShiftProblem,
    private readonly ranks: Int32Array,
    private readonly live: number,
  ) {
    this.steps = new Uint16Array(problem.maze.size * live * live).fill(UNSOLVED);
  }

  /** Builds the table by a breadth-first search back from every stored pair, unless it would be too large. */
  static *of(problem: ShiftProblem, meter: Meter): Turns<PairDatabase | undefined> {
    let live = 0;
    const ranks = meter
      .integers(problem.maze.size)
      .map((_, square) => (problem.distance[square] === NEVER ? -1 : live++));
    const entries = problem.maze.size * live * live;
    // Two bytes for each entry, and two for the queue, which holds a pair in one order only.
    if (entries > MAX_ENTRIES || problem.maze.size > 0xffff || !meter.canSpare(4 * entries)) return undefined;
    meter.spend(2 * entries);
    const pairs = new PairDatabase(problem, ranks, live);
    yield* pairs.fill(meter);
    return pairs;
  }

  /** The most steps that two of the layout's crates need, or NEVER. `moved` is the square of the last to be shifted. */
  bound(layout: Layout, moved: number): number {
    const { crates, count } = layout;
    let most = 0;
    if (count > ALL_PAIRS_CRATES) most = this.mostWith(layout, moved, count);
    else for (let one = 1; one < count; one++) most = Math.max(most, this.mostWith(layout, crates[one]!, one));
    layout.meter.work += count;
    return most === UNSOLVED ? NEVER : most;
  }

  /** The most for the crate on a square with any other of the first `count`. */
  private mostWith({ player, crates }: Layout, square: number, count: number): number {
    const { steps, ranks, live } = this;
    const row = (player * live + ranks[square]!) * live;
    let most = 0;
    for (let other = 0; other < count; other++) {
      if (crates[other] !== square) most = Math.max(most, steps[row + ranks[crates[other]!]!]!);
    }
    return most;
  }

  private *fill(meter: Meter): Turns<void> {
    const { steps, ranks, live } = this;
    const { maze, targets, shifts } = this.problem;
    const { next, size } = maze;
    // There are at most 256 live squares, as the table has at least the cube of their number.
    const squares = Int32Array.from(ranks.keys()).filter((square) => ranks[square]! >= 0);
    const queue = meter.integers(steps.length >> 1);
    let tail = 0;

    const visit = (player: number, one: number, other: number, count: number) => {
      const entry = (player * live + one) * live + other;
      if (steps[entry] !== UNSOLVED) return;
      steps[entry] = steps[(player * live + other) * live + one] = count;
      queue[tail++] = (player << 16) | (one << 8) | other;
    };

    /** Visits each position from which one step leads to this one. */
    const stepBack = (player: number, one: number, other: number) => {
      const count = Math.min(steps[(player * live + one) * live + other]! + 1, UNSOLVED - 1);
      const first = squares[one]!;
      const second = squares[other]!;
      for (let back = 0; back < 4; back++) {
        const from = next[4 * player + back]!;
        if (from === 0) continue;
        if (from !== first && from !== second) {
          visit(from, one, other, count);
          const ahead = shifts.pushes ? next[4 * player + (back ^ 1)]! : 0;
          if (ahead === first) visit(from, ranks[player]!, other, count);
          else if (ahead === second) visit(from, one, ranks[player]!, count);
        } else if (shifts.pulls) {
          const behind = next[4 * from + back]!;
          if (behind === 0 || behind === first || behind === second) continue;
          visit(from, ranks[behind]!, from === first ? other : one, count);
        }
      }
    };

    for (const one of targets) {
      for (const other of targets) {
        if (one >= other) continue;
        for (let player = 1; player < size; player++) {
          if (player !== one && player !== other) visit(player, ranks[one]!, ranks[other]!, 0);
        }
      }
    }
    const stepBackFrom = (start: number, end: number) => {
      for (let head = start; head < end; head++)
        stepBack(queue[head]! >>> 16, (queue[head]! >> 8) & 255, queue[head]! & 255);
    };
    for (let head = 0; head < tail; ) {
      const end = Math.min(tail, head + 4096);
      stepBackFrom(head, end);
      meter.work += 4 * (end - head);
      head = end;
      if (meter.endsTurn()) yield;
    }
  }
}
