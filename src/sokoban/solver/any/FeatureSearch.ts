import { Corrals } from "../deadlocks/Corrals.js";
import type { DeadlockLearner } from "../deadlocks/DeadlockLearner.js";
import { Matching } from "../deadlocks/Matching.js";
import type { DistanceTables } from "../model/DistanceTables.js";
import { MacroMoves } from "../model/MacroMoves.js";
import { NEVER } from "../model/Maze.js";
import type { Meter } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { NO_NODE } from "../model/TranspositionTable.js";
import type { Strategy } from "./advisors.js";
import { advise, type Candidate, type Standing } from "./advisors.js";
import { type Cell, FeatureSpace, obstructionAt, obstructionOf } from "./FeatureSpace.js";
import { Novelty } from "./Novelty.js";
import type { PackingPlan } from "./PackingPlan.js";
import { areasOf, EXHAUSTED, type Explorer, type Root, Tree } from "./Tree.js";

/** How many macro moves a cell may try in one turn, if they lead to nothing new. */
const TRIES = 20;
/** Once a cell has been offered this many macro moves of one kind, more of them are dropped to save memory. */
const MAX_OFFERS = 32;
/** A waiting move's key is its rank, and then so many bits that break ties. */
const TIE_BITS = 18;
const MAX_RANK = 2 ** (30 - TIE_BITS) - 1;

/** What is shared by the searches that go in the same direction. */
export interface Knowledge {
  readonly problem: ShiftProblem;
  readonly tables: DistanceTables;
  readonly learner: DeadlockLearner | undefined;
}

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(value, most));

/**
 * Searches by what positions have achieved, in place of one distance, as the FESS method does. Each macro move waits in
 * the cell of its position, or in that of its own outcome if that is better. There, advised moves go first, and then
 * the most novel. A node's cost is its weight: the unadvised moves on the way to it, if the strategy counts them.
 */
export class FeatureSearch implements Explorer {
  readonly tree: Tree;
  private readonly learner: DeadlockLearner | undefined;
  private readonly cells: FeatureSpace;
  private readonly macros: MacroMoves;
  private readonly matching: Matching;
  private readonly corrals: Corrals;
  private readonly novelty: Novelty;
  private readonly roots: number;
  private rootsExpanded = 0;

  constructor(
    { problem, tables, learner }: Knowledge,
    root: Root,
    private readonly plan: PackingPlan,
    private readonly strategy: Strategy,
    private readonly meter: Meter,
  ) {
    this.tree = new Tree(problem, root, meter);
    this.learner = learner;
    this.cells = new FeatureSpace(meter);
    this.macros = new MacroMoves(this.tree.layout, problem);
    this.matching = new Matching(this.tree.layout, tables);
    this.corrals = new Corrals(this.tree.layout, problem);
    this.novelty = new Novelty(this.tree.layout);
    this.roots = this.tree.nodes.count;
  }

  step(): number {
    const { tree, learner } = this;
    if (this.rootsExpanded < this.roots) return this.expandRoot(this.rootsExpanded++);
    const waiting = this.cells.next()?.waiting;
    if (!waiting) return EXHAUSTED;
    for (let tries = 0; tries < TRIES && waiting.size > 0; tries++) {
      const rank = waiting.leastKey >> TIE_BITS;
      waiting.pop();
      if (!tree.follow(waiting) || learner?.patterns.match(tree.layout)) continue;
      // A move that was not advised has a rank above its position's weight, and makes the new position heavier.
      const weight = tree.nodes.costOf(waiting.node);
      const node = tree.add(waiting.node, rank > weight ? weight + this.strategy.weight : weight);
      if (node === NO_NODE || learner?.findsDead(tree.layout, waiting.second >> 2)) continue;
      this.expand(node, waiting.first);
      return node;
    }
    return NO_NODE;
  }

  private expandRoot(node: number): number {
    this.tree.nodes.load(node);
    this.tree.layout.walk();
    this.expand(node, -1);
    return node;
  }

  /** Offers the macro moves from the position at hand, which was reached by moving the crate `moved`. */
  private expand(node: number, moved: number): void {
    const { corrals, strategy, novelty } = this;
    const { layout } = this.tree;
    if (!this.matching.solve()) return;
    const isPiCorral = corrals.gatherPiCorral();
    const sides = layout.crates.map((square) =>
      isPiCorral && !corrals.has(square) ? -1 : this.macros.sideToShift(square),
    );
    const areas = areasOf(layout).length;
    const obstruction = obstructionOf(layout);
    this.plan.load(layout);
    const progress = strategy.progress(this.plan.progress(layout.player), this.matching.sum());
    const now = { progress, disorder: strategy.disorder(areas, obstruction), areas, obstruction };
    const candidates: Candidate[] = [];
    for (let crate = 0; crate < layout.count; crate++) {
      if (sides[crate]! >= 0) this.listMacros(crate, sides[crate]!, now, crate === moved, candidates);
    }
    const advised = advise(candidates, now);
    const home = this.cells.at(now.progress, now.disorder);
    novelty.load();
    for (let at = 0; at < candidates.length; ) {
      const { crate } = candidates[at]!;
      novelty.toggle(layout.crates[crate]!);
      for (; candidates[at]?.crate === crate; at++)
        this.offer(node, candidates[at]!, home, advised.includes(candidates[at]));
      novelty.toggle(layout.crates[crate]!);
    }
    this.meter.work += 10 * candidates.length;
  }

  /** The crate that has just moved could have gone on at once, so it is offered only single shifts. */
  private listMacros(crate: number, side: number, now: Standing, hasMoved: boolean, candidates: Candidate[]): void {
    const { macros, plan, strategy } = this;
    const { layout } = this.tree;
    const from = layout.crates[crate]!;
    const distance = this.matching.sum();
    layout.lift(crate);
    plan.add(from, -1);
    macros.list(from, side);
    const otherAreas = now.areas - macros.components.around(from);
    const otherObstruction = now.obstruction - obstructionAt(layout, from);
    for (let at = 1; at < macros.count; at++) {
      const isOneShift = macros.previous[at] === 0;
      if (hasMoved && !isOneShift) break;
      const stop = macros.stops[at]!;
      const change = this.matching.change(crate, stop >> 2);
      if (change === NEVER) continue;
      const progress = strategy.progress(plan.progressWith(stop >> 2, layout.maze.next[stop]!), distance + change);
      const areas = otherAreas + macros.components.around(stop >> 2);
      const obstruction = otherObstruction + obstructionAt(layout, stop >> 2);
      const disorder = strategy.disorder(areas, obstruction);
      candidates.push({
        crate,
        stop,
        isOneShift,
        detour: clamp(change, -30, 30),
        progress,
        disorder,
        areas,
        obstruction,
      });
    }
    plan.add(from, 1);
    layout.drop(crate, from);
  }

  private offer(node: number, macro: Candidate, home: Cell, isAdvised: boolean): void {
    const { progress, disorder, stop } = macro;
    const isBetter = progress > home.progress || (progress === home.progress && disorder < home.disorder);
    const cell = isBetter ? this.cells.at(progress, disorder) : home;
    // Single shifts are always kept, so that a search that runs dry has tried everything.
    if (this.novelty.count(cell.number, stop) > MAX_OFFERS && !isAdvised && !macro.isOneShift) return;
    let key = Math.min(this.tree.nodes.costOf(node) + (isAdvised ? 0 : 1 + this.novelty.staleness), MAX_RANK);
    key = 8 * key + Math.min(cell.progress - progress, 7);
    key = 8 * key + Math.min(macro.areas, 7);
    key = 64 * key + clamp(macro.obstruction + 32, 0, 63);
    cell.waiting.push(64 * key + macro.detour + 32, node, macro.crate, stop);
  }
}
