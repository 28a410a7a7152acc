import type { DeclaredSteps } from "../../shared/engine/Referee.js";
import type { Solver } from "../../shared/engine/Solver.js";
import { Game } from "../Game.js";
import { writeCourseLog } from "../io/course/CourseLog.js";
import type { Level } from "../io/Level.js";
import { writeLurdLog } from "../io/lurd/LurdLog.js";
import type { Move } from "../moves/Move.js";
import { search } from "../solver/search.js";

/** Sokoban's solver. */
export const solver: Solver<Level, Game, Move> = {
  start: ({ board }, rules) => new Game(board, rules),
  search: (game, aim, known) => search(game.clone(), aim, known),
  writeLog: (level, moves) =>
    `${isLurd(level, moves) ? spelled(writeLurdLog(moves), level.steps) : writeCourseLog(level.board, moves, true)}\n`,
};

/** LURD in declared steps, if there are any. A space follows each that is a word. */
function spelled(lurd: string, steps: DeclaredSteps | undefined): string {
  if (!steps) return lurd;
  const names = [steps.left, steps.up, steps.right, steps.down].map((name) => (name.length > 1 ? `${name} ` : name));
  return lurd.replace(/[lurd]/gi, (letter) => names["lurd".indexOf(letter.toLowerCase())] as string);
}

/** Whether a solution is written in LURD, which goes with XSB but cannot say a pull, or that no step is needed. */
export function isLurd({ notation, needsCourseLog }: Level, moves: readonly Move[]): boolean {
  if (notation === "course" || needsCourseLog) return false;
  return moves.some(({ kind }) => kind === "push") && moves.every(({ kind }) => kind !== "pull");
}
