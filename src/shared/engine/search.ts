import type { Puzzle } from "./Puzzle.js";
import type { Rules, StartingBoard } from "./Referee.js";
import type { Finding, Search } from "./Solver.js";

/** The memory that a search may use unless it is told otherwise, in MiB. */
export const DEFAULT_MEMORY = 1024;

/** How long a search runs before it lets a page or a terminal answer its user. */
const SLICE_MILLISECONDS = 30;

/** When to stop a search. */
interface Clock<M> {
  /** In seconds. */
  readonly timeout: number;
  readonly signal?: AbortSignal;
  /** Called after each turn. */
  readonly onProgress?: (soFar: Finding<M>) => void;
}

/** Runs a search until it ends, its time is up or it is cancelled, and gives the best so far. Other work runs too. */
export async function searchInTime<M>(
  search: Search<M>,
  { timeout, signal, onProgress }: Clock<M>,
): Promise<Finding<M>> {
  const deadline = performance.now() + 1000 * timeout;
  for (let sliceEnd = performance.now() + SLICE_MILLISECONDS; ; ) {
    const { done, value } = search.next();
    if (done || performance.now() > deadline || signal?.aborted) return value;
    onProgress?.(value);
    if (performance.now() < sliceEnd) continue;
    await new Promise((resume) => setTimeout(resume));
    sliceEnd = performance.now() + SLICE_MILLISECONDS;
  }
}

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
