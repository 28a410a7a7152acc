import type { Board } from "../Board.js";
import { AbstractMove } from "./AbstractMove.js";

/** `L(d;n)`: the player walks, and the crate just behind follows. */
export class PullingMove extends AbstractMove {
  readonly kind = "pull";

  canApply(board: Board): boolean {
    return this.fits(board, board.step(this.direction));
  }

  /** Throws `no-crate` or `player-blocked`. */
  apply(board: Board): this {
    const { playerCell } = board;
    const step = board.step(this.direction);
    const crate = playerCell - step;
    if (!this.fits(board, step)) throw this.refusal(board, playerCell, crate);
    board.movePlayer(playerCell + step * this.steps);
    board.moveCrate(crate, crate + step * this.steps);
    return this;
  }

  private fits(board: Board, step: number): boolean {
    const crate = board.playerCell - step;
    return board.hasCrate(crate) && this.hasRoom(board, board.playerCell, step);
  }
}
