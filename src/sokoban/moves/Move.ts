import type { Board } from "../Board.js";

/** One entry of a log. A move holds no state and knows no place, so one object serves every game. */
export interface Move {
  readonly kind: "walk" | "push" | "pull" | "step" | "finish";
  /** How many squares the player travels. */
  readonly steps: number;
  /**
   * Changes the board, and returns the move as it was made: a step turns out to be a walk or a push.
   * If the move is illegal it throws a GameError and changes nothing.
   */
  apply(board: Board): Move;
}
