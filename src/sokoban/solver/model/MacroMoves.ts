import { Blocks } from "./Blocks.js";
import type { Layout } from "./Layout.js";
import type { ShiftProblem } from "./ShiftProblem.js";

/**
 * Finds everywhere that one crate can be taken while the others stay. Of stops a walk apart, one is listed. Survey its
 * `components` first, once for all the crates of a position.
 */
export class MacroMoves {
  readonly components: Blocks;
  /** The first `count` are the stops, nearest first. The first is where the crate stands now. */
  readonly stops: Int32Array;
  /** For each stop, the index of the one before. */
  readonly previous: Int32Array;
  count = 0;
  /** For each square, a bit for each side that the player has had. */
  private readonly sidesHad: Int32Array;

  constructor(
    private readonly layout: Layout,
    private readonly problem: ShiftProblem,
  ) {
    const { meter, maze } = layout;
    this.components = new Blocks(layout);
    this.stops = meter.integers(4 * maze.size);
    this.previous = meter.integers(4 * maze.size);
    this.sidesHad = meter.integers(maze.size);
  }

  /** A side of the crate from which, by the layout's last walk, the player can shift it; or -1. */
  sideToShift(square: number): number {
    const { layout, problem } = this;
    for (let side = 0; side < 4; side++) {
      if (!layout.reaches(layout.maze.next[4 * square + side]!)) continue;
      if (problem.pushedTo(layout, square, side) !== 0 || problem.pulledTo(layout, square, side) !== 0) return side;
    }
    return -1;
  }

  /** A free side of a free square for each area that a crate there would leave around it. */
  sidesApart(square: number): number[] {
    this.components.open(square);
    const around = [0, 1, 2, 3].map((side) => this.components.at(square, side));
    return [0, 1, 2, 3].filter((side) => around[side] !== 0 && around.indexOf(around[side]!) === side);
  }

  /** Lists the stops of a crate that has been lifted from `start`, with the player on one side of it. */
  list(start: number, firstSide: number): void {
    const { layout, problem, components, stops, sidesHad } = this;
    components.open(start);
    this.count = 0;
    this.arrive(start, firstSide, 0);
    for (let head = 0; head < this.count; head++) {
      const square = stops[head]! >> 2;
      const block = components.at(square, stops[head]! & 3);
      for (let side = 0; side < 4; side++) {
        if (components.at(square, side) !== block) continue;
        this.arrive(problem.pushedTo(layout, square, side), side, head);
        this.arrive(problem.pulledTo(layout, square, side), side, head);
      }
    }
    for (let at = 0; at < this.count; at++) sidesHad[stops[at]! >> 2] = 0;
    layout.meter.work += 6 * this.count;
  }

  private arrive(square: number, side: number, previous: number): void {
    if (square === 0 || (this.sidesHad[square]! >> side) & 1) return;
    const block = this.components.at(square, side);
    for (let other = 0; other < 4; other++) {
      if (this.components.at(square, other) === block) this.sidesHad[square]! |= 1 << other;
    }
    this.previous[this.count] = previous;
    this.stops[this.count++] = 4 * square + side;
  }
}

/** The pushes and pulls of one square that the player can walk up to and make. */
export class ShiftList {
  /** For each of the first `count`: the crate's index, the stop where it ends, and the steps that it takes in all. */
  readonly crates: Int32Array;
  readonly stops: Int32Array;
  readonly steps: Int32Array;
  count = 0;

  constructor(
    private readonly layout: Layout,
    private readonly problem: ShiftProblem,
  ) {
    const table = () => layout.meter.integers(8 * layout.crates.length);
    this.crates = table();
    this.stops = table();
    this.steps = table();
  }

  /** Lists them anew. The layout's last walk must be up to date. */
  fill(): this {
    const { layout, problem } = this;
    const { next } = layout.maze;
    this.count = 0;
    for (let index = 0; index < layout.count; index++) {
      const square = layout.crates[index]!;
      for (let side = 0; side < 4; side++) {
        const stand = next[4 * square + side]!;
        if (!layout.reaches(stand)) continue;
        this.add(index, problem.pushedTo(layout, square, side), side, stand);
        this.add(index, problem.pulledTo(layout, square, side), side, stand);
      }
    }
    layout.meter.work += 2 * layout.count + 2 * this.count;
    return this;
  }

  private add(index: number, to: number, side: number, stand: number): void {
    if (to === 0) return;
    this.crates[this.count] = index;
    this.stops[this.count] = 4 * to + side;
    this.steps[this.count++] = this.layout.stepsTo(stand) + 1;
  }
}
