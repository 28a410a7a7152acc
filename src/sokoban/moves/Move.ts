import type { Board } from "../Board.js";

/** What a move does. A `step` is a walk or a push, as the board decides. */
export type MoveKind = "walk" | "push" | "pull" | "step" | "finish";

/** One entry of a log. A move holds no state and knows no place, so one object serves every game. */
export interface Move {
  readonly kind: MoveKind;
  /** How many squares the player travels. */
  readonly steps: number;
  /**
   * Changes the board, and returns the move as it was made: a step turns out to be a walk or a push.
   * If the move is illegal it throws a GameError and changes nothing.
   */
  apply(board: Board): Move;
  /** Whether `apply` would succeed. It changes nothing. */
  canApply(board: Board): boolean;
  /** As much of the move as there is room for, which is played where the rules skip blocked steps. It changes nothing. */
  upToObstacle(board: Board): Move;
  /** The move as a log has it. */
  toString(): string;
}

/**
 * What a blocked step comes to where that is no error.
 * @internal
 */
export const NO_STEP: Move = {
  kind: "step",
  steps: 0,
  apply: () => NO_STEP,
  canApply: () => true,
  upToObstacle: () => NO_STEP,
  toString: () => "-",
};
