import { AbstractMove } from "./AbstractMove.js";

/** `P(d;n)`: the player pushes the one crate just ahead. */
export class PushingMove extends AbstractMove {
  readonly kind = "push";
  protected readonly crateSide = 1;
}
