import type { Board } from "../Board.js";
import type { Direction } from "../util/Direction.js";
import { type Move, NO_STEP } from "./Move.js";
import { PushingMove } from "./PushingMove.js";
import { WalkingMove } from "./WalkingMove.js";

/** A LURD letter or an arrow key: one step, which pushes if a crate is there and walks if not. */
export class SteppingMove implements Move {
  readonly kind = "step";
  readonly steps = 1;
  readonly #walk: WalkingMove;
  readonly #push: PushingMove;

  /** Needs only the way to go, as the board decides whether the step pushes. */
  constructor(readonly direction: Direction) {
    this.#walk = new WalkingMove(direction, 1);
    this.#push = new PushingMove(direction, 1);
  }

  /** Whether the walk or the push is legal. */
  canApply(board: Board): boolean {
    return this.on(board).canApply(board);
  }

  /** This step, or a move of no steps if it is blocked. */
  upToObstacle(board: Board): Move {
    return this.canApply(board) ? this : NO_STEP;
  }

  /** Returns the walk or the push that it made. Throws `player-blocked` or `crate-blocked`. */
  apply(board: Board): Move {
    return this.on(board).apply(board);
  }

  /** Its LURD letter. */
  toString(): string {
    return { north: "u", south: "d", east: "r", west: "l" }[this.direction.name];
  }

  private on(board: Board): WalkingMove | PushingMove {
    return board.hasCrate(board.playerCell + board.step(this.direction)) ? this.#push : this.#walk;
  }
}
