import { GameError, type Picture, type Square } from "../../shared/engine/GameError.js";
import type { Board } from "../Board.js";
import { Game } from "../Game.js";
import type { Move } from "../moves/Move.js";
import { writeCourseLog } from "./course/CourseLog.js";
import { COURSE, grid, writeCourseBoard } from "./course/courseBoard.js";
import type { Notation } from "./Legend.js";
import type { Level } from "./Level.js";
import type { LogNotation } from "./Log.js";
import { writeSteps } from "./lurd/LurdLog.js";
import { fitsXsb, WALL_ADDED, walled, writeXsbBoard, XSB } from "./xsb/xsbBoard.js";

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
  if (game.counts.pulls === 0) return writeSteps(made);
  throw new GameError("unsupported", "a pull has no LURD form", { help: "write this log in the course's notation" });
}

/** The most of a board that a picture shows. */
const MAX_COLUMNS = 36;
const MAX_ROWS = 24;

/**
 * Draws a board with axes, and brackets around `squares`. A square beyond the edge is shown by marking the last one
 * before it. A large board is cut to a window around the first mark.
 */
export function picture(board: Board, { notation, legend }: Level, squares: readonly Square[]): Picture {
  const marked = squares.map(({ row, column }) => ({
    row: clamp(row, board.height - 1),
    column: clamp(column, board.width - 1),
  }));
  const focus = marked[0] ?? board.square(board.player);
  const top = clamp(focus.row - MAX_ROWS / 2, board.height - MAX_ROWS);
  const left = clamp(focus.column - MAX_COLUMNS / 2, board.width - MAX_COLUMNS);
  const own = legend ?? (notation === "course" ? COURSE : XSB);
  const rows = (own.canWrite(board) ? own : COURSE)
    .write(board)
    .slice(top, top + MAX_ROWS)
    .map((row) => row.slice(left, left + MAX_COLUMNS));
  const lines = grid(rows, left, board.height - top - rows.length);

  const marks: Picture["marks"][number][] = [];
  for (const { row, column } of marked) {
    const line = lines[row - top];
    if (!line || rows[row - top]?.[column - left] === undefined) continue;
    const at = line.search(/[|[]/) + 2 * (column - left);
    // Marked neighbours share one pair of brackets.
    const joins = line[at] === "]";
    lines[row - top] = `${line.slice(0, at)}${joins ? "|" : "["}${line[at + 1]}]${line.slice(at + 3)}`;
    const run = joins ? marks.pop() : undefined;
    marks.push({ line: row - top, column: run?.column ?? at, length: (run?.length ?? 1) + 2 });
  }
  return { lines, marks };
}

function clamp(value: number, most: number): number {
  return Math.max(0, Math.min(value, most));
}
