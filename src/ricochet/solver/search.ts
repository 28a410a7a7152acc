import type { Memory } from "../../shared/engine/Solver.js";
import { createEstimator, NEVER, type Tables } from "./bounds.js";
import { createSlides, type Grid, scratch } from "./Grid.js";
import { BATCH, createNodes, createPacker, Field } from "./nodes.js";

/** A move, as the cell that a robot leaves and the cell where it stops. */
export type Slide = readonly [from: number, to: number];

/** A robot as the search sees it. Those with the same goals share one array, and are interchangeable. */
export interface Mover {
  readonly cell: number;
  readonly goals: readonly number[];
}

/** A turn of a few milliseconds has this many batches, divided by the square of the number of robots. */
const WORK_PER_TURN = 4000;

/**
 * A*. A move's cost is its depth plus the bound after it, and costs are taken in rising order. A move waits as its
 * parent and two numbers, and only when its turn comes is its position packed and looked up. Many never get that far.
 *
 * Yields the current cost, than which no solution is shorter, and returns a shortest solution or, if there is none,
 * undefined. `robots` are in the order of `tables`, and by cell among those with the same goals. Throws OutOfMemory.
 */
export function* search(
  grid: Grid,
  tables: Tables,
  robots: readonly Mover[],
  memory: Memory,
): Generator<number, Slide[] | undefined> {
  /** The position at hand, which all the parts share. */
  const cells = scratch(robots.length).map((_, robot) => robots[robot]!.cell);
  const { stops, useful, findStops, findUseful } = createSlides(grid, cells);
  const { estimate, estimateAfter } = createEstimator(grid, tables, cells);
  const kinds = robots.map(({ goals }) => robots.findIndex((robot) => robot.goals === goals));
  const { read, load, offer, settle } = createNodes(createPacker(grid.cells, cells, kinds), memory);
  const agendas: Agenda[] = [];
  const spare: Int32Array[] = [];
  // V8 compiles a local constant into the code, but would look an imported one up at each use.
  const never = NEVER;
  let expanded = 0;

  const slideTo = (node: number): Slide => [read(node, Field.FromAndTo) >>> 16, read(node, Field.FromAndTo) & 0xffff];

  const agendaAt = (cost: number): Agenda => {
    while (agendas.length <= cost) agendas.push(new Agenda(spare, memory));
    return agendas[cost]!;
  };

  /** The solution that ends with a winning slide from the loaded node, if it has one. */
  const finish = (node: number): Slide[] | undefined => {
    const slide = stops.findIndex((to, slide) => to !== cells[slide >> 2] && robots[slide >> 2]!.goals.includes(to));
    if (slide < 0) return undefined;
    const path: Slide[] = [[cells[slide >> 2]!, stops[slide]!]];
    for (let at = node; at > 0; at = read(at, Field.Parent)) path.push(slideTo(at));
    return path.reverse();
  };

  /** Puts a node's moves on the agendas, unless one of them wins. */
  const expand = (node: number): Slide[] | undefined => {
    load(node);
    findStops();
    const solution = estimate() === 1 ? finish(node) : undefined;
    if (solution) return solution;
    const depth = read(node, Field.Depth) + 1;
    const last = read(node, Field.FromAndTo);
    for (let index = findUseful(last >>> 16, last & 0xffff) - 1; index >= 0; index--) {
      const robot = useful[index]! >> 2;
      const to = stops[useful[index]!]!;
      const bound = estimateAfter(robot, to);
      if (bound !== never) agendaAt(depth + bound).push(node, (robot << 16) | to);
    }
    return undefined;
  };

  /** Offers a batch of the agenda's moves, and counts them. */
  const offerBatch = (agenda: Agenda): number => {
    let count = 0;
    for (let parent = -1, depth = 0; count < BATCH && agenda.pop(); count++) {
      if (agenda.node !== parent) {
        parent = agenda.node;
        depth = read(parent, Field.Depth) + 1;
        load(parent);
      }
      const robot = agenda.slide >> 16;
      offer(count, robot, cells[robot]!, agenda.slide & 0xffff, parent, depth);
    }
    return count;
  };

  /** Expands the nodes that these offers add, and gives a solution if one of them has one. */
  const expandNew = (offered: number): Slide[] | undefined => {
    for (const size = settle(offered); expanded < size; ) {
      const solution = expand(expanded++);
      if (solution) return solution;
    }
    return undefined;
  };

  let cost = estimate();
  if (cost === never) return undefined;
  offer(0, 0, cells[0]!, cells[0]!, 0, 0);
  let solution = expandNew(1);
  const batchesPerTurn = Math.ceil(WORK_PER_TURN / (robots.length + 1) ** 2);
  for (let batches = 0; !solution && cost < agendas.length; batches++) {
    if (batches % batchesPerTurn === 0) yield cost;
    const offered = offerBatch(agendas[cost]!);
    if (offered === 0) cost++;
    else solution = expandNew(offered);
  }
  return solution;
}

/** How many integers a chunk holds. Stacks grow by chunks, which they hand on to each other as they empty. */
const CHUNK = 4096;
const NO_CHUNK = new Int32Array(0);

/** The moves that are waiting to be tried at one cost, last in first out. Each is two integers: a node and a slide. */
class Agenda {
  /** The move that `pop` took. */
  node = 0;
  slide = 0;
  private readonly full: Int32Array[] = [];
  private top: Int32Array = NO_CHUNK;
  private size = 0;

  constructor(
    private readonly spare: Int32Array[],
    private readonly memory: Memory,
  ) {}

  /** Throws OutOfMemory. */
  push(node: number, slide: number): void {
    if (this.size === this.top.length) this.extend();
    const { top, size } = this;
    top[size] = node;
    top[size + 1] = slide;
    this.size = size + 2;
  }

  /** Takes a move, and says whether there was one. */
  pop(): boolean {
    if (this.size === 0 && !this.shrink()) return false;
    this.size -= 2;
    this.node = this.top[this.size]!;
    this.slide = this.top[this.size + 1]!;
    return true;
  }

  private extend(): void {
    if (this.top !== NO_CHUNK) this.full.push(this.top);
    this.top = this.spare.pop() ?? this.memory.integers(CHUNK);
    this.size = 0;
  }

  private shrink(): boolean {
    if (this.top !== NO_CHUNK) this.spare.push(this.top);
    this.top = this.full.pop() ?? NO_CHUNK;
    this.size = this.top.length;
    return this.size > 0;
  }
}
