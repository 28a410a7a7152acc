import type { Board } from "./Board.js";
import { DIRECTIONS } from "./util/Direction.js";
import type { Position } from "./util/Position.js";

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
