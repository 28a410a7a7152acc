import type { Board } from "../Board.js";
import type { Direction } from "../util/Direction.js";

/** A stretch of text in which each character is a step, or white space. */
export interface Letters {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** By character code. */
  readonly directions: readonly (Direction | undefined)[];
}

/**
 * Takes steps as `SteppingMove` does, several times as fast, as it sets the player down only at the end. It stops before
 * anything that is not a legal step, and with `untilSolved` just after the push that stores the last crate.
 */
export function sprint(board: Board, { text, start, end, directions }: Letters, untilSolved: boolean) {
  let cell = board.playerCell;
  let steps = 0;
  let pushes = 0;
  let at = start;
  board.liftPlayer();
  for (let last = end; at < last; at++) {
    const code = text.charCodeAt(at);
    const direction = directions[code];
    if (direction === undefined) {
      if (code <= 32) continue;
      break;
    }
    const step = board.step(direction);
    const next = cell + step;
    if (!board.isFree(next)) {
      if (!board.hasCrate(next) || !board.isFree(next + step)) break;
      board.moveCrate(next, next + step);
      pushes++;
      if (untilSolved && board.looseCrates === 0) last = at;
    }
    cell = next;
    steps++;
  }
  board.placePlayer(cell);
  return { stop: at, steps, pushes };
}
