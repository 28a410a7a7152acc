import type { Layout } from "./Layout.js";
import type { Problem } from "./Problem.js";

/** The pushes and pulls of one square that the player can walk up to and make. */
export class ShiftList {
  /** For each of the first `count`: the crate's index, the stop where it ends, and the steps that it takes in all. */
  readonly crates: Int32Array;
  readonly stops: Int32Array;
  readonly steps: Int32Array;
  count = 0;

  constructor(
    private readonly layout: Layout,
    private readonly problem: Problem,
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
