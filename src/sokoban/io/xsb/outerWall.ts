import { Board } from "../../Board.js";

/** The comment below a board that was given a wall only so that XSB could hold it. Other programs pass over it. */
export const WALL_ADDED = ":: the outer wall is not part of the board";

/** The board with a wall around it. It plays the same, as the edge already blocks like a wall. */
export function walled(board: Board): Board {
  const wall = "#".repeat(board.width + 2);
  return Board.of([wall, ...board.rows().map((row) => `#${row}#`), wall], wall.length);
}

/** Undoes `walled`. A board that it cannot have made stays as it is. */
export function unwalled(board: Board): Board {
  const { width, height, player } = board;
  if (player.x === 0 || player.y === 0 || player.x === width - 1 || player.y === height - 1) return board;
  const rows = board.rows().map((row) => row.slice(1, -1));
  const inner = Board.of(rows.slice(1, -1), width - 2);
  return walled(inner).equals(board) ? inner : board;
}
