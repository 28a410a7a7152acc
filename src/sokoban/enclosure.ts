import type { Board } from "./Board.js";
import { DIRECTIONS } from "./util/Direction.js";
import type { Position } from "./util/Position.js";

/** Whether walls part the player from every edge of the board. */
export function isEnclosed(board: Board): boolean {
  return enclosure(board).every(({ x, y }) => x > 0 && y > 0 && x < board.width - 1 && y < board.height - 1);
}

/** The squares that no wall parts from the player. */
export function enclosure(board: Board): Position[] {
  const squares = [board.player];
  const seen = new Set([board.player.y * board.width + board.player.x]);
  for (const position of squares) {
    for (const next of DIRECTIONS.map((direction) => position.toward(direction))) {
      const key = next.y * board.width + next.x;
      if (board.at(next)?.kind === "wall" || seen.has(key)) continue;
      seen.add(key);
      squares.push(next);
    }
  }
  return squares;
}
