import type { DeclaredSteps } from "../../shared/engine/Referee.js";
import type { Finding, Solver } from "../../shared/engine/Solver.js";
import { Game } from "../Game.js";
import { writeCourseLog } from "../io/course/CourseLog.js";
import type { Level } from "../io/Level.js";
import { writeSteps } from "../io/lurd/LurdLog.js";
import type { Move } from "../moves/Move.js";
import { search } from "../solver/search.js";

/** Sokoban's solver. */
export const solver: Solver<Level, Game, Move> = {
  start: ({ board }, rules) => new Game(board, { ...rules, maxSteps: undefined }),
  search: (game, aim, known) => search(game.clone(), aim, known),
};

/** The fields that every solution has in JSON. */
export function findingJson(level: Level | undefined, finding: Finding<Move>, steps?: DeclaredSteps) {
  const { status, moves, length, shortest, lowerBound } = finding;
  if (!level || status !== "solved") return { status, log: null, steps: null, shortest, lowerBound };
  const inSteps = () => writeSteps(moves, steps).replace(/\n/g, steps ? " " : "");
  const log = isLurd(level, moves) ? inSteps() : writeCourseLog(level.board, moves, true);
  return { status, log, steps: length, shortest, lowerBound };
}

/** Whether a solution is written in LURD, which goes with XSB but cannot say a pull, or that no step is needed. */
export function isLurd({ notation }: Level, moves: readonly Move[]): boolean {
  if (notation === "course") return false;
  return moves.some(({ kind }) => kind === "push") && moves.every(({ kind }) => kind !== "pull");
}
