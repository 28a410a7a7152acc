import { StraightMove } from "./StraightMove.js";

/** `P(d;n)`: the player pushes the one crate just ahead. */
export class PushingMove extends StraightMove {
  readonly kind = "push";

  protected get crateSide(): 1 {
    return 1;
  }
}
