import type { Layout } from "./Layout.js";
import type { Maze, Shifts } from "./Maze.js";
import { distances, NEVER } from "./Maze.js";
import type { Meter } from "./Meter.js";

/** What a search is to do: shift every crate onto one of the targets. It holds for any position in the maze. */
export class ShiftProblem {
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

  /** The problem of shifting crates back again to where they came from. Throws OutOfMemory. */
  backTo(sources: Int32Array, meter: Meter): ShiftProblem {
    return new ShiftProblem(this.maze, sources, { pushes: this.shifts.pulls, pulls: this.shifts.pushes }, meter);
  }

  /** The problem of shifting crates backwards to any square at all, so that no square is dead. Throws OutOfMemory. */
  backToAnywhere(meter: Meter): ShiftProblem {
    return this.backTo(Int32Array.from(this.distance.keys()).subarray(1), meter);
  }

  /** The shifts that the crates need at least. It is 0 just when the problem is solved. */
  shiftsLeft({ crates, count }: Layout): number {
    let sum = 0;
    for (let index = 0; index < count; index++) sum += this.distance[crates[index]!]!;
    return sum;
  }

  /**
   * Where a push from one side takes the crate on a square; or 0 if the rules forbid it, or that is not free or dead.
   */
  pushedTo({ occupant }: Layout, square: number, side: number): number {
    if (!this.shifts.pushes) return 0;
    const to = this.maze.next[4 * square + (side ^ 1)]!;
    return occupant[to] === 0 && this.distance[to] !== NEVER ? to : 0;
  }

  /** The same for a pull, which takes the crate to where the player stood. */
  pulledTo({ occupant }: Layout, square: number, side: number): number {
    if (!this.shifts.pulls) return 0;
    const { next } = this.maze;
    const to = next[4 * square + side]!;
    return occupant[next[4 * to + side]!] === 0 && this.distance[to] !== NEVER ? to : 0;
  }
}
