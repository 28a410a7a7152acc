import type { Layout } from "./Layout.js";

/**
 * Says how a crate on any free square would part the floor around it. Two sides of a square are in one block (a
 * biconnected component) exactly when the player could walk from one to the other round the crate.
 *
 * One depth-first search serves all the crates of a position. To lift one of them only closes some loops, and so joins
 * the blocks along those loops.
 */
export class Blocks {
  /** When the search came to each square. Each search counts on from the last, so nothing is wiped. */
  private readonly order: Int32Array;
  /** The earliest square that is next to this one or to one below it in the search's tree. */
  private readonly low: Int32Array;
  private readonly parent: Int32Array;
  /** The square at which the search of each square's area began. */
  private readonly root: Int32Array;
  /** The block of the edge from each square's parent. A block is named by the first square that has it. */
  private readonly block: Int32Array;
  /** The next side to try, of each square on the search's path. */
  private readonly path: Int32Array;
  private readonly found: Int32Array;
  /** The name of each block while a crate is lifted, and the blocks for which that is not their own. */
  private readonly joined: Int32Array;
  private readonly renamed: number[] = [];
  /** The square of the lifted crate, or 0, and the block on each of its sides. */
  private opened = 0;
  private readonly openedSides = new Int32Array(4);
  private clock = 1;
  private first = 1;

  constructor(private readonly layout: Layout) {
    const table = () => layout.meter.integers(layout.maze.size);
    this.order = table();
    this.low = table();
    this.parent = table();
    this.root = table();
    this.block = table();
    this.path = table();
    this.found = table();
    this.joined = table().map((_, square) => square);
  }

  /** Searches all the free squares, and gives the number of areas that they make. */
  survey(): number {
    const { occupant, maze, meter } = this.layout;
    if (this.clock > 2 ** 29) {
      this.order.fill(0);
      this.clock = 1;
    }
    this.first = this.clock;
    let areas = 0;
    for (let square = 1; square < maze.size; square++) {
      if (occupant[square] !== 0 || this.order[square]! >= this.first) continue;
      this.search(square);
      areas++;
    }
    meter.work += 2 * maze.size;
    return areas;
  }

  /** Takes in a square that is free now, whether or not it was in the survey. No other may have changed since that. */
  open(square: number): void {
    const { joined, renamed, root, openedSides } = this;
    const { occupant, maze } = this.layout;
    for (let block = renamed.pop(); block !== undefined; block = renamed.pop()) joined[block] = block;
    this.opened = this.order[square]! >= this.first ? 0 : square;
    if (this.opened === 0) return;
    for (let side = 0; side < 4; side++) {
      const neighbour = maze.next[4 * square + side]!;
      openedSides[side] = occupant[neighbour] === 0 ? maze.size + side : 0;
      for (let earlier = 0; earlier < side && occupant[neighbour] === 0; earlier++) {
        const other = maze.next[4 * square + earlier]!;
        if (openedSides[earlier] === 0 || root[other] !== root[neighbour]) continue;
        openedSides[side] = openedSides[earlier]!;
        this.join(neighbour, other, openedSides[side]!);
        break;
      }
    }
    this.layout.meter.work += 4 + renamed.length;
  }

  /** The block on one side of a free square, or 0 if that side is not free. */
  at(square: number, side: number): number {
    const { opened } = this;
    const neighbour = this.layout.maze.next[4 * square + side]!;
    if (this.layout.occupant[neighbour] !== 0) return 0;
    if (square === opened) return this.openedSides[side]!;
    if (neighbour === opened) return this.openedSides[side ^ 1]!;
    return this.joined[this.block[this.order[neighbour]! > this.order[square]! ? neighbour : square]!]!;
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

  /** Gives one name to the blocks on the way between two squares of an area. It climbs from each until they meet. */
  private join(one: number, other: number, name: number): void {
    const { block, order, parent } = this;
    for (let a = one, b = other; a !== b; ) {
      const climbed = order[block[a]!]! > order[block[b]!]! ? block[a]! : block[b]!;
      this.joined[climbed] = name;
      this.renamed.push(climbed);
      if (block[a] === climbed) a = parent[climbed]!;
      if (block[b] === climbed) b = parent[climbed]!;
    }
  }

  private search(start: number): void {
    const { order, low, parent, root, block, path, found, first, clock } = this;
    const { occupant, maze } = this.layout;
    const { next } = maze;
    let count = 1;
    let depth = 0;
    order[start] = low[start] = clock;
    root[start] = block[start] = start;
    for (let square = start, side = 0; ; ) {
      if (side < 4) {
        const neighbour = next[4 * square + side++]!;
        if (occupant[neighbour] !== 0) continue;
        const when = order[neighbour]!;
        if (when >= first) {
          if (when < low[square]!) low[square] = when;
          continue;
        }
        order[neighbour] = low[neighbour] = clock + count;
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
      root[square] = start;
    }
    this.clock += count;
  }
}
