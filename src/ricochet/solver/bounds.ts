import type { Memory } from "../../shared/engine/Solver.js";
import { type Grid, least, scratch } from "./Grid.js";

// Lower bounds on the moves that one robot needs to stop on one of its goals. Each is the exact distance in an easier
// game, so it never overestimates, and one real move lowers it by at most 1. The search relies on both.

/** The bound of a robot that can never win. */
export const NEVER = 0xffff;

/** Moves to win when the robot may stop anywhere, as if a helper always stood ready. Indexed by its cell. */
function stopAnywhereBound(grid: Grid, goals: readonly number[]): Uint16Array {
  return inOneMoveOrMore(grid, goals, true);
}

/**
 * Moves to win given the cells of the robot and of one helper, at `robot * cells + helper`; where the two are the same,
 * with no helper. Either the robot finishes on walls alone, or it has a last stop against a helper. Until that stop
 * both may stop anywhere, as other robots might allow; after it, only walls stop the robot. Yields as it works.
 */
function* pairBound(grid: Grid, goals: readonly number[]): Generator<undefined, Uint16Array> {
  const { cells, steps, stops } = grid;
  const bound = new Uint16Array(cells * cells).fill(NEVER);
  const queue = new Int32Array(cells * cells);
  let head = 0;
  let tail = 0;

  /** Gives `moves` to the pairs in which one of the two has slid back from `cell`, without passing the `other`. */
  const slideBack = (pair: number, stride: number, cell: number, other: number, direction: number, moves: number) => {
    const step = steps[direction]!;
    const end = stops[4 * cell + direction]!;
    for (let from = cell, index = pair; from !== end && from + step !== other; from += step) {
      index += step * stride;
      if (bound[index] !== NEVER) continue;
      bound[index] = moves;
      queue[tail++] = index;
    }
  };

  const finish = distances(grid, goals, false);
  let next = 0;
  for (let moves = 1; head < tail || next < finish.order.length; moves++) {
    for (const end = tail; head < end; head++) {
      const pair = queue[head]!;
      const robot = Math.floor(pair / cells);
      const helper = pair - robot * cells;
      for (let direction = 0; direction < 4; direction++) {
        slideBack(pair, cells, robot, helper, direction, moves);
        slideBack(pair, 1, helper, robot, direction, moves);
      }
      if (head % 8192 === 0) yield;
    }
    // Start from each cell where a helper stops the robot, and from which walls alone finish in the moves that remain.
    for (; next < finish.order.length && finish.moves[finish.order[next]!] === moves - 1; next++) {
      const stop = finish.order[next]!;
      for (let direction = 0; direction < 4; direction++) {
        const helper = stop + steps[direction]!;
        if (stops[4 * stop + direction] !== stop)
          slideBack(stop * cells + helper, cells, stop, helper, direction ^ 1, moves);
      }
    }
  }

  wallsOnlyBound(grid, goals).forEach((alone, robot) => {
    for (let pair = robot * cells; pair < (robot + 1) * cells; pair++) if (alone < bound[pair]!) bound[pair] = alone;
  });
  return bound;
}

/** Moves to win when only walls stop the robot, which is exact if it is alone. Indexed by its cell. */
function wallsOnlyBound(grid: Grid, goals: readonly number[]): Uint16Array {
  return inOneMoveOrMore(grid, goals, false);
}

/** Distances in which a robot that stands on a goal has still to leave it and stop on one. */
function inOneMoveOrMore(grid: Grid, goals: readonly number[], stopsAnywhere: boolean): Uint16Array {
  const { moves } = distances(grid, goals, stopsAnywhere);
  const bound = moves.slice();
  for (const goal of goals) {
    bound[goal] = NEVER;
    for (let direction = 0; direction < 4; direction++) {
      const end = grid.stops[4 * goal + direction]!;
      for (let stop = goal; stop !== end && bound[goal] !== 1; ) {
        stop += grid.steps[direction]!;
        if (stopsAnywhere || stop === end) bound[goal] = Math.min(bound[goal]!, moves[stop]! + 1);
      }
    }
  }
  return bound;
}

/** A breadth-first search back from the goals: each cell's moves, and the cells in the order reached. */
function distances({ cells, steps, stops }: Grid, goals: readonly number[], stopsAnywhere: boolean) {
  const moves = new Uint16Array(cells).fill(NEVER);
  const order = [...goals];
  for (const goal of goals) moves[goal] = 0;
  for (const stop of order) {
    for (let direction = 0; direction < 4; direction++) {
      if (!stopsAnywhere && stops[4 * stop + (direction ^ 1)] !== stop) continue;
      for (let from = stop; from !== stops[4 * stop + direction]; ) {
        from += steps[direction]!;
        // The rest of the line is reached from this cell too, and in no more moves.
        if (stopsAnywhere && moves[from]! <= moves[stop]!) break;
        if (moves[from] !== NEVER) continue;
        moves[from] = moves[stop]! + 1;
        order.push(from);
      }
    }
  }
  return { moves, order };
}

/** Pair tables are built only if they have no more entries than this in all. Larger ones take longer than they save. */
const MAX_PAIRS = 2 ** 22;

/** The tables of `bounds.ts`, one after another. */
export interface Tables {
  readonly entries: Uint16Array;
  /** For each robot that can win, where its table starts. */
  readonly starts: readonly number[];
  /** Whether a table has an entry for each pair of cells, or only for each cell. */
  readonly hasPairs: boolean;
}

/** `goalsOf` has each robot's goals: those that can win come first, and those with the same goals share an array. */
export function* buildTables(
  grid: Grid,
  goalsOf: readonly (readonly number[])[],
  memory: Memory,
): Generator<undefined, Tables> {
  const winners = goalsOf.filter((goals) => goals.length > 0);
  const goalSets = [...new Set(winners)];
  const hasPairs = goalsOf.length > 1 && goalSets.length * grid.cells ** 2 <= MAX_PAIRS;
  const size = hasPairs ? grid.cells ** 2 : grid.cells;
  // Two bytes for each entry, two for its draft and four for the queue that fills it.
  memory.spend(8 * size * goalSets.length);
  const entries = new Uint16Array(size * goalSets.length);
  for (const [index, goals] of goalSets.entries()) {
    const single = goalsOf.length > 1 ? stopAnywhereBound : wallsOnlyBound;
    entries.set(hasPairs ? yield* pairBound(grid, goals) : single(grid, goals), index * size);
    yield;
  }
  return { entries, starts: winners.map((goals) => goalSets.indexOf(goals) * size), hasPairs };
}

/**
 * Lower bounds on the moves left from the position in `cells`: the least, over each robot that can win and each helper.
 */
export function createEstimator(grid: Grid, { entries, starts, hasPairs }: Tables, cells: Int32Array) {
  const robots = cells.length;
  const winners = starts.length;
  const winnerStride = hasPairs ? grid.cells : 1;
  const helperStride = hasPairs ? 1 : 0;
  const startOf = scratch(winners).map((_, winner) => starts[winner]!);
  /** For each winner, where the entries for its present cell start. */
  const rows = scratch(winners);
  /** For each robot, the least bound of the pairs that it is not in. */
  const without = scratch(robots);
  // V8 compiles a local constant into the code, but would look an imported one up at each use.
  const never = NEVER;

  const entry = (row: number, helperCell: number): number => entries[(row + Math.imul(helperCell, helperStride)) | 0]!;

  const boundWithout = (absent: number): number => {
    let bound = never;
    for (let winner = 0; winner < winners; winner++) {
      if (winner === absent) continue;
      for (let helper = 0; helper < robots; helper++) {
        if (helper !== absent) bound = least(bound, entry(rows[winner]!, cells[helper]!));
      }
    }
    return bound;
  };

  /** The bound for the position. It also prepares `estimateAfter`. */
  const estimate = (): number => {
    // The numbers of the two robots go in the low 12 bits of their bound, so the least bound also names its pair.
    let best = never << 12;
    for (let winner = 0; winner < winners; winner++) {
      const row = (startOf[winner]! + Math.imul(cells[winner]!, winnerStride)) | 0;
      rows[winner] = row;
      for (let helper = 0; helper < robots; helper++)
        best = least(best, (entry(row, cells[helper]!) << 12) | (winner << 6) | helper);
    }
    for (let robot = 0; robot < robots; robot++) without[robot] = best >> 12;
    without[(best >> 6) & 63] = boundWithout((best >> 6) & 63);
    without[best & 63] = boundWithout(best & 63);
    return best >> 12;
  };

  /** The bound once one robot has gone to another cell. */
  const estimateAfter = (robot: number, to: number): number => {
    let bound = without[robot]!;
    for (let winner = 0; winner < winners; winner++) {
      if (winner !== robot) bound = least(bound, entry(rows[winner]!, to));
    }
    if (robot >= winners) return bound;
    const row = (startOf[robot]! + Math.imul(to, winnerStride)) | 0;
    for (let helper = 0; helper < robots; helper++)
      bound = least(bound, entry(row, helper === robot ? to : cells[helper]!));
    return bound;
  };

  return { estimate, estimateAfter };
}
