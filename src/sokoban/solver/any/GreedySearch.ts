import { Corrals } from "../deadlocks/Corrals.js";
import { Matching } from "../deadlocks/Matching.js";
import type { DistanceTables } from "../model/DistanceTables.js";
import { Heap } from "../model/Heap.js";
import { ShiftList } from "../model/MacroMoves.js";
import type { Meter } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { NO_NODE } from "../model/TranspositionTable.js";
import { EXHAUSTED, type Explorer, type Root, Tree } from "./Tree.js";

/**
 * Always makes the one shift that leaves the crates nearest to targets. It needs no set-up and little for each node, so
 * it is the first to finish a small level, a cramped one that must be searched in full, and a huge but easy one.
 */
export class GreedySearch implements Explorer {
  readonly tree: Tree;
  readonly gains = 0;
  readonly isComplete = true;
  private readonly open: Heap;
  private readonly shifts: ShiftList;
  private readonly corrals: Corrals;
  private readonly matching: Matching | undefined;

  constructor(
    private readonly problem: ShiftProblem,
    root: Required<Root>,
    tables: DistanceTables | undefined,
    meter: Meter,
  ) {
    this.tree = new Tree(problem, root, meter);
    this.open = new Heap(meter);
    this.shifts = new ShiftList(this.tree.layout, problem);
    this.corrals = new Corrals(this.tree.layout, problem);
    this.matching = tables && new Matching(this.tree.layout, tables);
    this.expand(0);
  }

  step(): number {
    const { open, tree } = this;
    if (!open.pop()) return EXHAUSTED;
    const node = tree.follow(open) ? tree.add(open.node) : NO_NODE;
    if (node === NO_NODE) return node;
    // A crate frozen on one target may shut the others off. A greedy search often does that, so it is checked for.
    if (tree.freezing.count === 0 || this.matching?.solve() !== false) this.expand(node);
    return node;
  }

  private expand(node: number): void {
    const { problem, corrals } = this;
    const { layout } = this.tree;
    const { crates, stops, count } = this.shifts.fill();
    const isPiCorral = corrals.gatherPiCorral();
    const left = problem.shiftsLeft(layout);
    for (let at = 0; at < count; at++) {
      const from = layout.crates[crates[at]!]!;
      if (isPiCorral && !corrals.has(from)) continue;
      this.open.push(
        left - problem.distance[from]! + problem.distance[stops[at]! >> 2]!,
        node,
        crates[at]!,
        stops[at]!,
      );
    }
  }
}
