import type { Board } from "../Board.js";
import type { Direction } from "../util/Direction.js";
import type { Move } from "./Move.js";

/** The most steps that one move may take. */
export const MAX_STEPS = 9;

const LETTERS = { walk: "W", push: "P", pull: "L" };

/** A move of some steps in one direction. */
export abstract class AbstractMove implements Move {
  abstract readonly kind: "walk" | "push" | "pull";

  /** Throws a RangeError unless `steps` is a whole number from 1 to 9. */
  constructor(
    readonly direction: Direction,
    readonly steps: number,
  ) {
    if (!Number.isInteger(steps) || steps < 1 || steps > MAX_STEPS) {
      throw new RangeError(`a move takes 1 to ${MAX_STEPS} steps, not ${steps}`);
    }
  }

  abstract apply(board: Board): Move;

  /** The move as the course writes it: `P(E;2)`. */
  toString(): string {
    return `${LETTERS[this.kind]}(${this.direction.name.charAt(0).toUpperCase()};${this.steps})`;
  }
}
