import type { Layout } from "../model/Layout.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";

/**
 * A corral is floor that the player is shut out of, with the crates in and around it:
 *
 *     #####
 *     #  $
 *     # $ @
 *     ##
 *
 * Each method needs the layout's last walk to be up to date.
 */
export class Corrals {
  /** The first `size` are the squares that were last gathered. */
  private readonly squares: Int32Array;
  private size = 0;
  /** For each square, the number of the last gathering that took it in. */
  private readonly marks: Int32Array;
  private gathering = 0;

  constructor(
    private readonly layout: Layout,
    private readonly problem: ShiftProblem,
  ) {
    this.squares = layout.meter.integers(layout.maze.size);
    this.marks = layout.meter.integers(layout.maze.size);
  }

  /** Whether the square is among those last gathered. */
  has(square: number): boolean {
    return this.marks[square] === this.gathering;
  }

  /** The crates of the corral that the crate on this square belongs to; none if it shuts off no floor. */
  cratesWith(square: number): number[] {
    const crates: number[] = [];
    this.gather(square);
    for (let at = 0; at < this.size; at++)
      if (this.layout.occupant[this.squares[at]!] !== 0) crates.push(this.squares[at]!);
    return crates.length < this.size ? crates : [];
  }

  /** Takes away the crates that belong to no corral. */
  keepFences(): void {
    const { layout } = this;
    const before = this.gathering;
    for (let index = 0; index < layout.count; index++) {
      const square = layout.crates[index]!;
      if (this.marks[square]! <= before && this.shutsOffFloor(square)) this.gather(square);
    }
    for (let index = layout.count - 1; index >= 0; index--) {
      if (this.marks[layout.crates[index]!]! <= before) layout.remove(index);
    }
  }

  /**
   * Gathers a corral that may as well be opened next, and says whether there is one (a PI-corral). It has work left in
   * it, and its crates can only be pushed inwards. Every solution makes one of those pushes, and as that is in the way
   * of nothing outside, it can come first. With pulls there is none.
   */
  gatherPiCorral(): boolean {
    const { layout } = this;
    if (this.problem.shifts.pulls) return false;
    const before = this.gathering;
    for (let index = 0; index < layout.count; index++) {
      const square = layout.crates[index]!;
      if (this.marks[square]! > before || !this.shutsOffFloor(square)) continue;
      this.gather(square);
      if (this.isPiCorral()) return true;
    }
    return false;
  }

  private isPiCorral(): boolean {
    const { layout, problem } = this;
    const needsEveryTarget = layout.count === problem.targets.length;
    let hasWork = false;
    for (let at = 0; at < this.size; at++) {
      const square = this.squares[at]!;
      const isTarget = problem.distance[square] === 0;
      if (layout.occupant[square] === 0) {
        hasWork ||= isTarget && needsEveryTarget;
        continue;
      }
      hasWork ||= !isTarget;
      for (let side = 0; side < 4; side++) {
        if (!layout.reaches(layout.maze.next[4 * square + side]!)) continue;
        if (layout.reaches(problem.pushedTo(layout, square, side))) return false;
      }
    }
    return hasWork;
  }

  private shutsOffFloor(square: number): boolean {
    const { layout } = this;
    layout.meter.work += 2;
    for (let side = 0; side < 4; side++) {
      const neighbour = layout.maze.next[4 * square + side]!;
      if (layout.occupant[neighbour] === 0 && !layout.reaches(neighbour)) return true;
    }
    return false;
  }

  /** Gathers all the crates and floor out of the player's reach that are connected to a square. */
  private gather(start: number): void {
    const { layout, marks, squares } = this;
    const { next } = layout.maze;
    const gathering = ++this.gathering;
    let size = 1;
    squares[0] = start;
    marks[start] = gathering;
    for (let head = 0; head < size; head++) {
      for (let side = 0; side < 4; side++) {
        const neighbour = next[4 * squares[head]! + side]!;
        if (neighbour === 0 || marks[neighbour] === gathering || layout.reaches(neighbour)) continue;
        marks[neighbour] = gathering;
        squares[size++] = neighbour;
      }
    }
    this.size = size;
    layout.meter.work += size;
  }
}
