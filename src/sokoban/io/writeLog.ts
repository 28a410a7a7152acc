import { GameError } from "../../shared/core/GameError.js";
import type { Board } from "../Board.js";
import { Game } from "../Game.js";
import type { Move } from "../moves/Move.js";
import { writeCourseLog } from "./course/CourseLog.js";
import type { LogNotation } from "./Log.js";
import { writeLurdLog } from "./lurd/LurdLog.js";

/**
 * Plays moves on a starting board, and writes them as a log with no final newline. A course log that solves ends in
 * `F`. Throws a GameError for an illegal move, and `unsupported` for a pull in LURD.
 */
export function writeLog(board: Board, moves: Iterable<Move>, notation: LogNotation = "course"): string {
  const game = new Game(board);
  const made = Array.from(moves, (move) => game.play(move));
  if (notation === "course") return writeCourseLog(board, made, game.isSolved);
  if (game.counts.pulls === 0) return writeLurdLog(made);
  throw new GameError("unsupported", "a pull has no LURD form", { help: "write this log in the course's notation" });
}
