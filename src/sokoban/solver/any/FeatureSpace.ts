import { Heap } from "../model/Heap.js";
import type { Layout } from "../model/Layout.js";
import type { Meter } from "../model/Meter.js";

/** What a position has achieved: more progress along the plan is better, and then less disorder. */
export interface Features {
  readonly progress: number;
  readonly disorder: number;
}

/** The macro moves that are waiting at one level of achievement. */
export interface Cell extends Features {
  readonly number: number;
  readonly waiting: Heap;
  /** When it next has a turn. */
  due: number;
  /** How many turns it has had. */
  turns: number;
}

/**
 * Shares a search's time among all levels of achievement, so that none that looks good but leads nowhere can take it
 * all. A cell waits a round for each other that is at least as good in both features.
 */
export class FeatureSpace {
  private readonly cells: Cell[] = [];
  private readonly byFeatures = new Map<number, Cell>();
  private now = 0;

  constructor(private readonly meter: Meter) {}

  /** Throws OutOfMemory. */
  at(progress: number, disorder: number): Cell {
    const key = progress * 2 ** 16 + disorder;
    let cell = this.byFeatures.get(key);
    if (!cell) {
      cell = { progress, disorder, number: this.cells.length, waiting: new Heap(this.meter), due: this.now, turns: 0 };
      this.cells.push(cell);
      this.byFeatures.set(key, cell);
    }
    return cell;
  }

  /** The cell whose turn it is, unless all are empty. */
  next(): Cell | undefined {
    let next: Cell | undefined;
    for (const cell of this.cells) if (cell.waiting.size > 0 && (!next || cell.due < next.due)) next = cell;
    if (!next) return undefined;
    this.now = Math.max(this.now, next.due);
    next.due = this.now;
    next.turns++;
    for (const { waiting, progress, disorder } of this.cells) {
      if (waiting.size > 0 && progress >= next.progress && disorder <= next.disorder) next.due++;
    }
    this.meter.work += this.cells.length;
    return next;
  }
}

/**
 * How much a crate on this free square would be in the player's way. It is the ways round that it cuts, whether or not
 * that shuts off an area: -1 in the open, 0 against a wall, 1 in a corridor or a doorway, and 3 at a crossing.
 */
export function obstructionAt({ maze: { next }, occupant }: Layout, square: number): number {
  let obstruction = -1;
  for (let side = 0; side < 4; side++) {
    const neighbour = next[4 * square + side]!;
    if (occupant[neighbour] !== 0) continue;
    obstruction++;
    if (side >= 2) continue;
    // Two sides with a free corner between them are one way past.
    for (let across = 2; across < 4; across++) {
      if (occupant[next[4 * square + across]!] === 0 && occupant[next[4 * neighbour + across]!] === 0) obstruction--;
    }
  }
  return obstruction;
}

/** The obstruction of all the crates, put down one by one. The order makes no difference. It spoils the last walk. */
export function obstructionOf(layout: Layout): number {
  let obstruction = 0;
  for (let index = 0; index < layout.count; index++) layout.lift(index);
  for (let index = 0; index < layout.count; index++) {
    obstruction += obstructionAt(layout, layout.crates[index]!);
    layout.drop(index, layout.crates[index]!);
  }
  layout.meter.work += 3 * layout.count;
  return obstruction;
}
