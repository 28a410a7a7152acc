import { GameError } from "../../shared/engine/GameError.js";
import type { Board } from "../Board.js";
import { Game } from "../Game.js";
import type { Move } from "../moves/Move.js";
import { writeCourseLog } from "./course/CourseLog.js";
import { writeCourseBoard } from "./course/courseBoard.js";
import type { Notation } from "./FoundBoard.js";
import type { Level } from "./Level.js";
import type { LogNotation } from "./Log.js";
import { writeLurdLog } from "./lurd/LurdLog.js";
import { WALL_ADDED, walled } from "./xsb/outerWall.js";
import { fitsXsb, writeXsbBoard } from "./xsb/xsbBoard.js";

/** Writes a board so that it reads back, with no final newline. One that XSB cannot hold gets a wall and a comment. */
export function writeBoard(board: Board, notation: Notation = "course"): string {
  if (notation === "course") return writeCourseBoard(board);
  return fitsXsb(board) ? writeXsbBoard(board) : `${writeXsbBoard(walled(board))}\n${WALL_ADDED}`;
}

/** Writes a position of a level as the level was written, where its glyphs allow, with no final newline. */
export function writePosition({ notation, legend }: Level, board: Board): string {
  if (legend?.canWrite(board)) return legend.write(board).join("\n");
  return notation === "xsb" && !legend ? writeXsbBoard(board) : writeCourseBoard(board);
}

/** Writes a starting board so that it reads back, in its own notation where that can hold it. */
export function writeLevel(level: Level): string {
  const { board, notation, legend } = level;
  return `${notation === "xsb" && !legend && !fitsXsb(board) ? writeCourseBoard(board) : writePosition(level, board)}\n`;
}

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
