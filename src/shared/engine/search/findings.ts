import type { Finding } from "../Solver.js";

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
