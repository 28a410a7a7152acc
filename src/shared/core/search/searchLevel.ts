import type { Puzzle } from "../../core/Puzzle.js";
import type { Rules, StartingBoard } from "../../core/Referee.js";
import type { Finding } from "../../core/Solver.js";
import { DEFAULT_MEMORY } from "../../core/search/searchInTime.js";
import { searchInTurns } from "../../core/search/searchInTurns.js";

/** Some seconds' worth. It is work and not time, so that a par is the same on every machine. */
const TURNS = 10_000;

/** Searches for a level's shortest solution, or for `any`, within a fixed amount of work. */
export function searchLevel({ solver }: Puzzle, board: StartingBoard, rules: Rules, any: boolean): Finding {
  return searchInTurns(solver.search(solver.start(board, rules), { any, maxMemory: DEFAULT_MEMORY }), TURNS);
}
