import { distances } from "./distances.js";
import type { Maze, Shifts } from "./Maze.js";
import type { Meter } from "./Meter.js";

/** What a search is to do: shift every crate onto one of the targets. It holds for any position in the maze. */
export class Problem {
  /** For each square, the fewest shifts to a target. */
  readonly distance: Int32Array;

  /** Throws OutOfMemory. */
  constructor(
    readonly maze: Maze,
    readonly targets: Int32Array,
    readonly shifts: Shifts,
    meter: Meter,
  ) {
    this.distance = distances(maze, targets, shifts, meter);
  }
}
