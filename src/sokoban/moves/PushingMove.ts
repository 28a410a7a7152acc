import type { Board } from "../Board.js";
import { AbstractMove } from "./AbstractMove.js";

/** `P(d;n)`: the player pushes the one crate just ahead. */
export class PushingMove extends AbstractMove {
  readonly kind = "push";

  canApply(board: Board): boolean {
    return this.fits(board, board.step(this.direction));
  }

  /** Throws `no-crate` or `crate-blocked`. */
  apply(board: Board): this {
    const { playerCell } = board;
    const step = board.step(this.direction);
    const crate = playerCell + step;
    if (!this.fits(board, step)) throw this.refusal(board, crate, crate);
    board.moveCrate(crate, crate + step * this.steps);
    board.movePlayer(playerCell + step * this.steps);
    return this;
  }

  private fits(board: Board, step: number): boolean {
    const crate = board.playerCell + step;
    return board.hasCrate(crate) && this.hasRoom(board, crate, step);
  }
}
