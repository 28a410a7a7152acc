import type { Board } from "../Board.js";
import { AbstractMove } from "./AbstractMove.js";

/** `W(d;n)`: the player walks over floor and empty storage. */
export class WalkingMove extends AbstractMove {
  readonly kind = "walk";

  /** Throws `player-blocked`. */
  apply(board: Board): this {
    const { playerCell } = board;
    const step = board.step(this.direction);
    this.requireRoom(board, playerCell, step, "player");
    board.movePlayer(playerCell + step * this.steps);
    return this;
  }
}
