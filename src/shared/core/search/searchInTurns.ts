import type { Finding, Search } from "../Solver.js";

/** Runs a search for at most so many turns, and gives the best so far. No clock is read, so a rerun finds the same. */
export function searchInTurns<M>(search: Search<M>, turns: number): Finding<M> {
  for (let turn = 1; ; turn++) {
    const { done, value } = search.next();
    if (done || turn >= turns) return value;
  }
}
