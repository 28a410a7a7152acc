import type { Board } from "../Board.js";
import { AbstractMove } from "./AbstractMove.js";

/** `W(d;n)`: the player walks over floor and empty storage. */
export class WalkingMove extends AbstractMove {
  readonly kind = "walk";

  canApply(board: Board): boolean {
    return this.hasRoom(board, board.playerCell, board.step(this.direction));
  }

  /** Throws `player-blocked`. */
  apply(board: Board): this {
    const { playerCell } = board;
    const step = board.step(this.direction);
    if (!this.hasRoom(board, playerCell, step)) throw this.refusal(board, playerCell);
    board.movePlayer(playerCell + step * this.steps);
    return this;
  }
}
