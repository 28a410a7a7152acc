import type { Layout } from "./Layout.js";
import type { ShiftProblem } from "./ShiftProblem.js";

/** Finds everywhere that one crate can be taken while the others stay. Of stops a walk apart, one is listed. */
export class MacroMoves {
  readonly components: BiconnectedComponents;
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
    this.components = new BiconnectedComponents(layout);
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
    this.components.survey(square);
    const around = [0, 1, 2, 3].map((side) => this.components.at(square, side));
    return [0, 1, 2, 3].filter((side) => around[side] !== 0 && around.indexOf(around[side]!) === side);
  }

  /**
   * Lists the stops of a crate that has been lifted from `start`, with the player on one side of it. If `untilTarget`,
   * it ends at the first that is on a target, and says whether there was one.
   */
  list(start: number, firstSide: number, untilTarget = false): boolean {
    const { layout, problem, components, stops, sidesHad } = this;
    components.survey(start);
    this.count = 0;
    this.arrive(start, firstSide, 0);
    let head = 0;
    for (; head < this.count; head++) {
      const square = stops[head]! >> 2;
      if (untilTarget && problem.distance[square] === 0) break;
      const block = components.at(square, stops[head]! & 3);
      for (let side = 0; side < 4; side++) {
        if (components.at(square, side) !== block) continue;
        this.arrive(problem.pushedTo(layout, square, side), side, head);
        this.arrive(problem.pulledTo(layout, square, side), side, head);
      }
    }
    for (let at = 0; at < this.count; at++) sidesHad[stops[at]! >> 2] = 0;
    layout.meter.work += 6 * this.count;
    return head < this.count;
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

/**
 * Says how a crate on any free square would part the floor around it, from one depth-first search. Two sides of a
 * square are in one block (a biconnected component) exactly when the player could walk from one to the other round the
 * crate.
 */
class BiconnectedComponents {
  /** When the search came to each square. Each search counts on from the last, so nothing is wiped. */
  private readonly order: Int32Array;
  /** The earliest square that is next to this one or to one below it in the search's tree. */
  private readonly low: Int32Array;
  private readonly parent: Int32Array;
  /** The block of the edge from each square's parent. */
  private readonly block: Int32Array;
  /** The next side to try, of each square on the search's path. */
  private readonly path: Int32Array;
  private readonly found: Int32Array;
  private clock = 1;

  constructor(private readonly layout: Layout) {
    const table = () => layout.meter.integers(layout.maze.size);
    this.order = table();
    this.low = table();
    this.parent = table();
    this.block = table();
    this.path = table();
    this.found = table();
  }

  /** Searches the free squares that are connected to this one. */
  survey(root: number): void {
    const { order, low, parent, block, path, found } = this;
    const { occupant, maze, meter } = this.layout;
    const { next } = maze;
    if (this.clock > 2 ** 29) {
      order.fill(0);
      this.clock = 1;
    }
    const first = this.clock;
    let count = 1;
    let depth = 0;
    order[root] = low[root] = first;
    for (let square = root, side = 0; ; ) {
      if (side < 4) {
        const neighbour = next[4 * square + side++]!;
        if (occupant[neighbour] !== 0) continue;
        const when = order[neighbour]!;
        if (when >= first) {
          if (when < low[square]!) low[square] = when;
          continue;
        }
        order[neighbour] = low[neighbour] = first + count;
        parent[neighbour] = square;
        found[count++] = neighbour;
        path[depth++] = side;
        square = neighbour;
        side = 0;
      } else {
        if (depth === 0) break;
        const above = parent[square]!;
        if (low[square]! < low[above]!) low[above] = low[square]!;
        square = above;
        side = path[--depth]!;
      }
    }
    for (let index = 1; index < count; index++) {
      const square = found[index]!;
      const above = parent[square]!;
      block[square] = low[square]! >= order[above]! ? square : block[above]!;
    }
    this.clock += count;
    meter.work += 2 * count;
  }

  /** The block on one side of a surveyed square, or 0 if that side is not free. */
  at(square: number, side: number): number {
    const neighbour = this.layout.maze.next[4 * square + side]!;
    if (this.layout.occupant[neighbour] !== 0) return 0;
    return this.block[this.order[neighbour]! > this.order[square]! ? neighbour : square]!;
  }

  /** Into how many areas a crate on this square would part its neighbours. */
  around(square: number): number {
    const a = this.at(square, 0);
    const b = this.at(square, 1);
    const c = this.at(square, 2);
    const d = this.at(square, 3);
    let count = a === 0 ? 0 : 1;
    if (b !== 0 && b !== a) count++;
    if (c !== 0 && c !== a && c !== b) count++;
    if (d !== 0 && d !== a && d !== b && d !== c) count++;
    return count;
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
