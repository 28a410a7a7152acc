import type { Layout } from "../model/Layout.js";
import { NEVER } from "../model/Maze.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";

/**
 * Finds the crates that can never be pushed again, as each is held both ways: by a wall, by another of them, or by dead
 * squares on both sides. These two hold each other, though neither is in a corner:
 *
 *     ######
 *      $$
 *
 * Where crates may be pulled, it finds none.
 */
export class FreezeDeadlocks {
  /** The first `count` are the squares of the crates that were last found frozen. */
  readonly frozen: Int32Array;
  count = 0;
  /** 1 for the wall, and for each crate that has not been shown to be free. */
  private readonly isFixed: Int32Array;
  private readonly doubted: number[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly problem: ShiftProblem,
  ) {
    this.frozen = layout.meter.integers(layout.crates.length);
    this.isFixed = layout.meter.integers(layout.maze.size);
    this.isFixed[0] = 1;
  }

  /** Whether the push that brought a crate to this square has frozen a crate that is not on storage. */
  losesAt(square: number): boolean {
    const { frozen, isFixed } = this;
    const { occupant, maze } = this.layout;
    this.count = 0;
    if (this.problem.shifts.pulls || !this.isHeld(square, occupant)) return false;
    let count = 1;
    frozen[0] = square;
    isFixed[square] = 1;
    for (let head = 0; head < count; head++) {
      for (let direction = 0; direction < 4; direction++) {
        const neighbour = maze.next[4 * frozen[head]! + direction]!;
        if (isFixed[neighbour] === 1 || occupant[neighbour] === 0 || !this.isHeld(neighbour, occupant)) continue;
        isFixed[neighbour] = 1;
        frozen[count++] = neighbour;
      }
    }
    return this.thaw(count);
  }

  /** Whether any crate is frozen that is not on storage. */
  loses(): boolean {
    const { crates } = this.layout;
    const count = this.problem.shifts.pulls ? 0 : this.layout.count;
    for (let index = 0; index < count; index++) {
      this.frozen[index] = crates[index]!;
      this.isFixed[crates[index]!] = 1;
    }
    return this.thaw(count);
  }

  /** Strikes out each candidate that the others do not hold, until only the frozen are left. */
  private thaw(candidates: number): boolean {
    const { frozen, isFixed, doubted } = this;
    const { maze, meter } = this.layout;
    for (let index = 0; index < candidates; index++) doubted.push(frozen[index]!);
    while (doubted.length > 0) {
      const square = doubted.pop()!;
      if (isFixed[square] === 0 || this.isHeld(square, isFixed)) continue;
      isFixed[square] = 0;
      for (let direction = 0; direction < 4; direction++) {
        const neighbour = maze.next[4 * square + direction]!;
        if (neighbour !== 0 && isFixed[neighbour] === 1) doubted.push(neighbour);
      }
    }
    let loses = false;
    this.count = 0;
    for (let index = 0; index < candidates; index++) {
      const square = frozen[index]!;
      if (isFixed[square] === 0) continue;
      isFixed[square] = 0;
      frozen[this.count++] = square;
      if (maze.isStorage[square] === 0) loses = true;
    }
    meter.work += 4 * candidates;
    return loses;
  }

  private isHeld(square: number, obstacles: Int32Array): boolean {
    return this.isHeldAlong(4 * square, obstacles) && this.isHeldAlong(4 * square + 2, obstacles);
  }

  private isHeldAlong(side: number, obstacles: Int32Array): boolean {
    const { next } = this.layout.maze;
    const one = next[side]!;
    const other = next[side + 1]!;
    if (obstacles[one] !== 0 || obstacles[other] !== 0) return true;
    return this.problem.distance[one] === NEVER && this.problem.distance[other] === NEVER;
  }
}
