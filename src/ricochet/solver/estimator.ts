import type { Memory } from "../../shared/engine/search/Memory.js";
import { NEVER, pairBound, stopAnywhereBound, wallsOnlyBound } from "./bounds.js";
import type { Grid } from "./Grid.js";
import { least, scratch } from "./integers.js";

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
