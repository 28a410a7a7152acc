import type { Board } from "../Board.js";
import { AbstractMove } from "./AbstractMove.js";

/** `P(d;n)`: the player pushes the one crate just ahead. */
export class PushingMove extends AbstractMove {
  readonly kind = "push";

  /** Throws `no-crate` or `crate-blocked`. */
  apply(board: Board): this {
    const { playerCell } = board;
    const step = board.step(this.direction);
    const crate = playerCell + step;
    this.requireCrate(board, crate);
    this.requireRoom(board, crate, step, "crate");
    board.moveCrate(crate, crate + step * this.steps);
    board.movePlayer(playerCell + step * this.steps);
    return this;
  }
}
