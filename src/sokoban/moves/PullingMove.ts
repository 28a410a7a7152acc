import { AbstractMove } from "./AbstractMove.js";

/** `L(d;n)`: the player walks, and the crate just behind follows. */
export class PullingMove extends AbstractMove {
  readonly kind = "pull";
  protected readonly crateSide = -1;
}
