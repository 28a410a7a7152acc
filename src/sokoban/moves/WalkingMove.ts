import { StraightMove } from "./StraightMove.js";

/** `W(d;n)`: the player walks over floor and empty storage. */
export class WalkingMove extends StraightMove {
  readonly kind = "walk";

  protected get crateSide(): 0 {
    return 0;
  }
}
