import { StraightMove } from "./StraightMove.js";

/** `L(d;n)`: the player walks, and the crate just behind follows. */
export class PullingMove extends StraightMove {
  readonly kind = "pull";

  protected get crateSide(): -1 {
    return -1;
  }
}
