import { cached } from "../../../shared/engine/cached.js";
import { NEVER } from "../model/distances.js";
import { scramble } from "../model/Layout.js";
import type { Turns } from "../model/Meter.js";
import type { Problem } from "../model/Problem.js";
import type { Neighbourhood } from "./Neighbourhood.js";
import type { Stretch } from "./Stretch.js";

/** A crate is busy at a position if it is shifted within so many shifts of it. */
const BUSY_SHIFTS = 8;

/**
 * The neighbourhood of a vicinity search: each position of the stretch, with any one crate moved to one of the `reach`
 * squares that are nearest to it. That lets a crate take another way, or go earlier or later. With a `secondReach`, a
 * busy crate may be moved as well.
 */
export function* vicinity(
  near: Neighbourhood,
  { shifts, positions, hashes }: Stretch,
  problem: Problem,
  reach: number,
  secondReach = 0,
): Turns<void> {
  const movesFrom = cached((square: number) => nearestMoves(problem, square, reach));
  // About three crates are busy at a time.
  near.clear(
    positions.length * positions[0]!.crates.length * Math.min(reach, problem.maze.size) * (1 + 3 * secondReach),
  );
  for (const [at, { crates }] of positions.entries()) {
    const seconds = [0];
    if (secondReach > 0) {
      const around = shifts.slice(Math.max(0, at - BUSY_SHIFTS), at + BUSY_SHIFTS);
      const busy = crates.filter((square) => around.some(({ from, stop }) => square === from || square === stop >> 2));
      for (const square of busy) seconds.push(...movesFrom(square).slice(0, secondReach));
    }
    for (const square of crates) {
      addPairs(near, hashes[at]!, movesFrom(square), seconds);
      if (near.meter.endsTurn()) yield;
    }
  }
}

function addPairs(near: Neighbourhood, hash: number, firsts: readonly number[], seconds: readonly number[]): void {
  for (const second of seconds) for (const first of firsts) near.add(hash ^ first ^ second);
}

/** What it does to a hash to move the crate on a square to each of the nearest squares that are not dead. */
function nearestMoves({ maze, distance }: Problem, from: number, count: number): number[] {
  const moves: number[] = [];
  for (const to of maze.nearest(from, (square) => distance[square] !== NEVER)) {
    if (to !== from && moves.push(scramble(from) ^ scramble(to)) === count) break;
  }
  return moves;
}
