import { Corrals } from "../deadlocks/Corrals.js";
import type { DeadlockLearner } from "../deadlocks/DeadlockLearner.js";
import { Matching } from "../deadlocks/Matching.js";
import type { DistanceTables } from "../model/DistanceTables.js";
import { MacroMoves } from "../model/MacroMoves.js";
import { NEVER } from "../model/Maze.js";
import type { Meter } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { NO_NODE } from "../model/TranspositionTable.js";
import { advise, type Candidate, type Standing } from "./advisors.js";
import type { Features } from "./FeatureSpace.js";
import { type Cell, FeatureSpace, obstructionAt, obstructionOf } from "./FeatureSpace.js";
import type { Hotspots } from "./Hotspots.js";
import { Novelty } from "./Novelty.js";
import type { PackingPlan } from "./PackingPlan.js";
import { EXHAUSTED, type Explorer, type Root, Tree } from "./Tree.js";

/** How many macro moves a cell may try in one turn, if they lead to nothing new. */
const TRIES = 20;
/** Once a cell has been offered this many macro moves of one kind, more of them are dropped to save memory. */
const MAX_OFFERS = 3;
/** Few of the waiting moves are ever tried. A cell that has more than this forgets the worse half. */
const WAITING = { atFirst: 2048, perTurn: 4 };
/** A waiting move's key is its rank, and then so many bits that break ties. */
const TIE_BITS = 18;
const MAX_RANK = 2 ** (30 - TIE_BITS) - 1;

/** What is shared by the searches that go in the same direction. */
export interface Knowledge {
  readonly problem: ShiftProblem;
  readonly tables: DistanceTables;
  readonly learner: DeadlockLearner | undefined;
  /** They are found once a strategy needs them. */
  hotspots?: Hotspots;
}

/** What a search looks for. Progress is always packed crates, and disorder the areas that the crates part the floor into. */
export interface Strategy {
  /** Whether it is progress too to bring crates nearer, for levels that take long preparation. */
  readonly nears: boolean;
  /** Whether it is disorder too that crates are in the player's way, and that they are in each other's. */
  readonly tidies: boolean;
  readonly cools: boolean;
  /** What an unadvised move adds to the weight of all the moves that follow it. At 0, no way is too roundabout. */
  readonly weight: 0 | 1;
  /**
   * Whether a position that is worse than one before it stays in that one's cell. That suits levels on which things must
   * get worse first, as where stored crates have to leave their storage.
   */
  readonly inherits: boolean;
  /** Breaks ties, so that two searches that are otherwise alike go different ways. */
  readonly seed: number;
}

const isBetter = (one: Features, other: Features) =>
  one.progress > other.progress || (one.progress === other.progress && one.disorder < other.disorder);

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(value, most));

/**
 * Searches by what positions have achieved, in place of one distance, as the FESS method does. Each macro move waits in
 * the cell of its position, or in that of its own outcome if that is better. There, advised moves go first, and then
 * the most novel. A node's cost is its weight: the unadvised moves on the way to it, if the strategy counts them.
 */
export class FeatureSearch implements Explorer {
  readonly tree: Tree;
  gains = 0;
  isComplete = true;
  private best: Features = { progress: -NEVER, disorder: 0 };
  private readonly hotspots: Hotspots | undefined;
  private readonly learner: DeadlockLearner | undefined;
  private readonly cells: FeatureSpace;
  private readonly macros: MacroMoves;
  private readonly matching: Matching;
  private readonly corrals: Corrals;
  private readonly novelty: Novelty;
  private readonly roots: number;
  private rootsExpanded = 0;

  constructor(
    { problem, tables, learner, hotspots }: Knowledge,
    root: Root,
    private readonly plan: PackingPlan,
    private readonly strategy: Strategy,
    private readonly meter: Meter,
  ) {
    this.tree = new Tree(problem, root, meter);
    this.learner = learner;
    this.hotspots = strategy.cools ? hotspots : undefined;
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
    const cell = this.cells.next();
    if (!cell) return EXHAUSTED;
    const { waiting } = cell;
    for (let tries = 0; tries < TRIES && waiting.size > 0; tries++) {
      const rank = waiting.leastKey >> TIE_BITS;
      waiting.pop();
      if (!tree.follow(waiting) || learner?.patterns.match(tree.layout)) continue;
      // A move that was not advised has a rank above its position's weight, and makes the new position heavier.
      const weight = tree.nodes.costOf(waiting.node);
      const node = tree.add(waiting.node, rank > weight ? weight + this.strategy.weight : weight);
      if (node === NO_NODE || learner?.findsDead(tree.layout, waiting.second >> 2)) continue;
      this.expand(node, waiting.first, this.strategy.inherits ? cell : undefined);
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
  private expand(node: number, moved: number, inherited?: Cell): void {
    const { corrals, novelty } = this;
    const { layout } = this.tree;
    if (!this.matching.solve()) return;
    const isPiCorral = corrals.gatherPiCorral();
    const sides = layout.crates.map((square) =>
      isPiCorral && !corrals.has(square) ? -1 : this.macros.sideToShift(square),
    );
    const areas = this.macros.components.survey();
    const obstruction = obstructionOf(layout);
    const heat = this.hotspots?.load(layout) ?? 0;
    this.plan.load(layout);
    const progress = this.progressOf(this.plan.progress(layout.player), this.matching.sum());
    const now = { progress, disorder: this.disorderOf(areas, obstruction, heat), areas, obstruction, heat };
    if (isBetter(now, this.best)) [this.best, this.gains] = [now, this.gains + 1];
    const candidates: Candidate[] = [];
    for (let crate = 0; crate < layout.count; crate++) {
      if (sides[crate]! >= 0) this.listMacros(crate, sides[crate]!, now, crate === moved, candidates);
    }
    const advised = advise(candidates, now);
    const home = inherited ?? this.cells.at(now.progress, now.disorder);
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

  private progressOf(packed: number, distance: number): number {
    return this.strategy.nears ? 2 * packed - (distance >> 3) : packed;
  }

  private disorderOf(areas: number, obstruction: number, heat: number): number {
    return areas + (this.strategy.tidies ? obstruction : 0) + heat;
  }

  /** The crate that has just moved could have gone on at once, so it is offered only single shifts. */
  private listMacros(crate: number, side: number, now: Standing, hasMoved: boolean, candidates: Candidate[]): void {
    const { macros, plan, hotspots } = this;
    const { layout } = this.tree;
    const from = layout.crates[crate]!;
    const distance = this.matching.sum();
    layout.lift(crate);
    plan.add(from, -1);
    hotspots?.add(from, -1);
    macros.list(from, side);
    const otherHeat = now.heat - (hotspots?.at(from) ?? 0);
    const noise = Math.imul(layout.hash, this.strategy.seed);
    const otherAreas = now.areas - macros.components.around(from);
    const otherObstruction = now.obstruction - obstructionAt(layout, from);
    for (let at = 1; at < macros.count; at++) {
      const isOneShift = macros.previous[at] === 0;
      if (hasMoved && !isOneShift) break;
      const stop = macros.stops[at]!;
      const change = this.matching.change(crate, stop >> 2);
      if (change === NEVER) continue;
      const progress = this.progressOf(plan.progressWith(stop >> 2, layout.maze.next[stop]!), distance + change);
      const areas = otherAreas + macros.components.around(stop >> 2);
      const obstruction = otherObstruction + obstructionAt(layout, stop >> 2);
      const heat = otherHeat + (hotspots?.at(stop >> 2) ?? 0);
      const disorder = this.disorderOf(areas, obstruction, heat);
      const detour = clamp(change + Math.sign(change) * (Math.imul(noise, stop) >>> 29), -30, 30);
      candidates.push({ crate, stop, isOneShift, detour, progress, disorder, areas, obstruction, heat });
    }
    hotspots?.add(from, 1);
    plan.add(from, 1);
    layout.drop(crate, from);
  }

  private offer(node: number, macro: Candidate, home: Cell, isAdvised: boolean): void {
    const { progress, disorder, stop } = macro;
    const cell = isBetter(macro, home) ? this.cells.at(progress, disorder) : home;
    // Single shifts are kept, so that a small search that runs dry has tried everything.
    if (this.novelty.count(cell.number, stop) > MAX_OFFERS && !isAdvised && !macro.isOneShift) return;
    let key = Math.min(this.tree.nodes.costOf(node) + (isAdvised ? 0 : 1 + this.novelty.staleness), MAX_RANK);
    key = 8 * key + Math.min(cell.progress - progress, 7);
    key = 8 * key + Math.min(macro.areas, 7);
    key = 64 * key + clamp(macro.obstruction + 32, 0, 63);
    if (cell.waiting.size >= WAITING.atFirst + WAITING.perTurn * cell.turns) {
      cell.waiting.halve();
      this.isComplete = false;
    }
    cell.waiting.push(64 * key + macro.detour + 32, node, macro.crate, stop);
  }
}
