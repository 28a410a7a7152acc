import { AbstractMove } from "./AbstractMove.js";

/** `W(d;n)`: the player walks over floor and empty storage. */
export class WalkingMove extends AbstractMove {
  readonly kind = "walk";
  protected readonly crateSide = 0;
}
