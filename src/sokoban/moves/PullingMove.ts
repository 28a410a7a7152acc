import type { Board } from "../Board.js";
import { AbstractMove } from "./AbstractMove.js";

/** `L(d;n)`: the player walks, and the crate just behind follows. */
export class PullingMove extends AbstractMove {
  readonly kind = "pull";

  /** Throws `no-crate` or `player-blocked`. */
  apply(board: Board): this {
    const { playerCell } = board;
    const step = board.step(this.direction);
    const crate = playerCell - step;
    this.requireCrate(board, crate);
    this.requireRoom(board, playerCell, step, "player");
    board.movePlayer(playerCell + step * this.steps);
    board.moveCrate(crate, crate + step * this.steps);
    return this;
  }
}
