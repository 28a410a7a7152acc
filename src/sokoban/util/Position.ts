import type { Direction } from "./Direction.js";

/** A square's coordinates. (0,0) is the bottom left. */
export class Position {
  /** Takes whole numbers: `x` counts to the right, and `y` upwards. The position need not be on any board. */
  constructor(
    readonly x: number,
    readonly y: number,
  ) {}

  /** The position `steps` squares away; backwards if `steps` is negative. */
  toward(direction: Direction, steps = 1): Position {
    return new Position(this.x + direction.dx * steps, this.y + direction.dy * steps);
  }

  /** As messages write it: `(3,1)`. */
  toString(): string {
    return `(${this.x},${this.y})`;
  }
}
