import type { Picture, Square } from "../../shared/engine/Diagnostic.js";
import type { Board } from "../Board.js";
import { COURSE, grid } from "./course/courseBoard.js";
import type { Level } from "./Level.js";
import { XSB } from "./xsb/xsbBoard.js";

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
