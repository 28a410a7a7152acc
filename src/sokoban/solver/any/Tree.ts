import { FreezeDeadlocks } from "../deadlocks/FreezeDeadlocks.js";
import type { Heap } from "../model/Heap.js";
import { Layout } from "../model/Layout.js";
import type { Meter } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { NO_NODE, TranspositionTable } from "../model/TranspositionTable.js";

/** Where a search for any solution begins. With no player, it begins in every area, as a solution may end in any. */
export interface Root {
  readonly crates: Int32Array;
  readonly player?: number;
}

/** What `step` gives once it has no move left to try. */
export const EXHAUSTED = -2;

/** A search for any solution, which others may take turns with. */
export interface Explorer {
  readonly tree: Tree;
  /** How often it has reached a position that is better than all before. */
  readonly gains: number;
  /** Whether it has forgotten no move, so that to run dry proves that there is no solution. */
  readonly isComplete: boolean;
  /** Does a little work. Gives a new node, whose position the tree's layout then has; or NO_NODE, or EXHAUSTED. */
  step(): number;
}

/** The positions that an explorer has reached. Those that are only a walk apart are one node. */
export class Tree {
  readonly layout: Layout;
  readonly nodes: TranspositionTable;
  readonly freezing: FreezeDeadlocks;

  /** Its first nodes are the root's. Throws OutOfMemory. */
  constructor(problem: ShiftProblem, { crates, player }: Root, meter: Meter) {
    const layout = new Layout(problem.maze, crates.length, meter).place({ crates, player: 0 });
    this.layout = layout;
    this.nodes = new TranspositionTable(layout);
    this.freezing = new FreezeDeadlocks(layout, problem);
    for (const start of player === undefined ? areasOf(layout) : [player]) {
      layout.player = start;
      this.add(NO_NODE);
    }
  }

  /** Makes the macro move that was taken from a heap, and says whether it leaves no crate frozen off its target. */
  follow({ node, first: crate, second: stop }: Heap): boolean {
    this.nodes.load(node);
    this.layout.take(crate, stop);
    return !this.freezing.losesAt(stop >> 2);
  }

  /** Adds the position at hand and gives its node, or NO_NODE if it is not new. Either way the player has walked. */
  add(parent: number, cost = 0): number {
    const area = this.layout.walk();
    this.layout.player = area;
    return this.nodes.find(this.layout, area) === NO_NODE ? this.nodes.add(area, parent, cost) : NO_NODE;
  }
}

/** Lists the areas into which the crates part the floor, each by its lowest square. It spoils the last walk. */
export function areasOf(layout: Layout): number[] {
  const { maze, occupant, reached, player } = layout;
  const isListed = new Uint8Array(maze.size);
  const areas: number[] = [];
  for (let square = 1; square < maze.size; square++) {
    if (isListed[square] === 1 || occupant[square] !== 0) continue;
    layout.player = square;
    areas.push(layout.walk());
    for (let at = 0; at < layout.reachedCount; at++) isListed[reached[at]!] = 1;
  }
  layout.player = player;
  layout.meter.work += 50;
  return areas;
}
