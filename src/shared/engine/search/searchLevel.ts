import type { Puzzle } from "../Puzzle.js";
import type { Rules, StartingBoard } from "../Referee.js";
import type { Finding, Search } from "../Solver.js";
import { DEFAULT_MEMORY } from "./searchInTime.js";

/** Some seconds' worth. It is work and not time, so that a par is the same on every machine. */
const TURNS = 10_000;

/** Searches for a level's shortest solution, or for `any`, within a fixed amount of work. */
export function searchLevel({ solver }: Puzzle, board: StartingBoard, rules: Rules, any: boolean): Finding {
  const aim = { any, onlyProof: true, maxMemory: DEFAULT_MEMORY };
  return searchInTurns(solver.search(solver.start(board, rules), aim), TURNS);
}

/** Runs a search for at most so many turns, and gives the best so far. No clock is read, so a rerun finds the same. */
export function searchInTurns<M>(search: Search<M>, turns: number): Finding<M> {
  for (let turn = 1; ; turn++) {
    const { done, value } = search.next();
    if (done || turn >= turns) return value;
  }
}
