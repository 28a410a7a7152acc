import type { Direction } from "./Direction.js";

/** A square's coordinates. (0,0) is the bottom left. */
export class Position {
  constructor(
    readonly x: number,
    readonly y: number,
  ) {}

  /** The position `steps` squares away; backwards if `steps` is negative. */
  toward(direction: Direction, steps = 1): Position {
    return new Position(this.x + direction.dx * steps, this.y + direction.dy * steps);
  }

  toString(): string {
    return `(${this.x},${this.y})`;
  }
}
