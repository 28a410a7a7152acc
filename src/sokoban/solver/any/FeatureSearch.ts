import { areasOf } from "../model/areas.js";
import { NEVER } from "../model/distances.js";
import { scramble } from "../model/Layout.js";
import type { Meter } from "../model/Meter.js";
import { NO_NODE } from "../model/Nodes.js";
import type { Problem } from "../model/Problem.js";
import type { TargetTables } from "../model/TargetTables.js";
import { Trips } from "../model/Trips.js";
import type { Lookout } from "../pruning/Lookout.js";
import { Matching } from "../pruning/Matching.js";
import { advise, type Candidate, type Standing } from "./advise.js";
import { type Cell, Cells } from "./Cells.js";
import { clutterAt, clutterOf } from "./clutter.js";
import type { Plan } from "./Plan.js";
import { EXHAUSTED, type Explorer, type Root, Tree } from "./Tree.js";

/** How many trips a cell may try in one turn, if they lead to nothing new. */
const TRIES = 20;
/** A trip to a stop that a cell has been offered this often would only take up memory. */
const MAX_OFFERS = 32;

/** What the searches in one direction work out for each other. */
export interface Knowledge {
  readonly problem: Problem;
  readonly tables: TargetTables;
  readonly lookout: Lookout | undefined;
}

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(value, most));

/**
 * Searches by what positions have achieved, in place of one distance, as the FESS method does. A move is a whole trip
 * of one crate. It waits in the cell of the best features on the way to it, where advised trips go first, and then
 * those that end where few others have.
 */
export class FeatureSearch implements Explorer {
  readonly tree: Tree;
  private readonly lookout: Lookout | undefined;
  private readonly cells: Cells;
  private readonly trips: Trips;
  private readonly matching: Matching;
  /** How often each cell has been offered each stop, by a hash of the two. A clash only changes the order of trips. */
  private readonly offers: Int32Array;
  private readonly roots: number;
  private rootsExpanded = 0;

  constructor(
    { problem, tables, lookout }: Knowledge,
    root: Root,
    private readonly plan: Plan,
    private readonly meter: Meter,
  ) {
    this.tree = new Tree(problem, root, meter);
    this.lookout = lookout;
    this.cells = new Cells(meter);
    this.trips = new Trips(this.tree.layout, problem);
    this.matching = new Matching(this.tree.layout, tables);
    this.offers = meter.integers(2 ** Math.min(20, 42 - Math.clz32(problem.maze.size)));
    this.roots = this.tree.nodes.count;
  }

  step(): number {
    const { tree, lookout } = this;
    if (this.rootsExpanded < this.roots) return this.expandRoot(this.rootsExpanded++);
    const cell = this.cells.next();
    if (!cell) return EXHAUSTED;
    const { trips } = cell;
    for (let tries = 0; tries < TRIES && trips.pop(); tries++) {
      if (!tree.follow(trips) || lookout?.patterns.match(tree.layout)) continue;
      const node = tree.add(trips.node);
      if (node === NO_NODE || lookout?.findsDead(tree.layout, trips.second >> 2)) continue;
      this.expand(node, cell, trips.first);
      return node;
    }
    return NO_NODE;
  }

  private expandRoot(node: number): number {
    this.tree.nodes.load(node);
    this.tree.layout.walk();
    this.expand(node, undefined, -1);
    return node;
  }

  /** Offers the trips from the position at hand, which came out of the cell `home` by moving the crate `moved`. */
  private expand(node: number, home: Cell | undefined, moved: number): void {
    const { layout } = this.tree;
    if (!this.matching.solve()) return;
    const sides = layout.crates.map((square) => this.trips.sideToShift(square));
    const areas = areasOf(layout).length;
    const clutter = clutterOf(layout);
    this.plan.load(layout);
    const now = { progress: this.plan.progress(), disorder: areas + clutter, areas, clutter };
    const candidates: Candidate[] = [];
    for (let crate = 0; crate < layout.count; crate++) {
      if (sides[crate]! >= 0) this.listTrips(crate, sides[crate]!, now, crate === moved, candidates);
    }
    const advised = advise(candidates, now);
    const floor = home ?? this.cells.at(now.progress, now.disorder);
    for (const trip of candidates) this.offer(node, trip, floor, advised.includes(trip));
    this.meter.work += 10 * candidates.length;
  }

  /** The crate that has just moved could have gone on at once, so it is offered only single shifts. */
  private listTrips(crate: number, side: number, now: Standing, hasMoved: boolean, candidates: Candidate[]): void {
    const { trips, plan } = this;
    const { layout } = this.tree;
    const from = layout.crates[crate]!;
    layout.lift(crate);
    plan.add(from, -1);
    trips.list(from, side);
    const otherAreas = now.areas - trips.blocks.around(from);
    const otherClutter = now.clutter - clutterAt(layout, from);
    for (let at = 1; at < trips.count; at++) {
      const isOneShift = trips.previous[at] === 0;
      if (hasMoved && !isOneShift) break;
      const stop = trips.stops[at]!;
      const change = this.matching.change(crate, stop >> 2);
      if (change === NEVER) continue;
      const progress = plan.progressWith(stop >> 2);
      const areas = otherAreas + trips.blocks.around(stop >> 2);
      const clutter = otherClutter + clutterAt(layout, stop >> 2);
      const detour = clamp(change, -30, 30);
      candidates.push({ crate, stop, isOneShift, detour, progress, disorder: areas + clutter, areas, clutter });
    }
    plan.add(from, 1);
    layout.drop(crate, from);
  }

  private offer(node: number, trip: Candidate, floor: Cell, isAdvised: boolean): void {
    const { progress, disorder, stop } = trip;
    const isBetter = progress > floor.progress || (progress === floor.progress && disorder < floor.disorder);
    const cell = isBetter ? this.cells.at(progress, disorder) : floor;
    const offered = this.offers[scramble(scramble(cell.number) + stop) & (this.offers.length - 1)]!++;
    // Single shifts are always kept, so that a search that runs dry has tried everything.
    if (offered > MAX_OFFERS && !isAdvised && !trip.isOneShift) return;
    let key = isAdvised ? 0 : 33 - Math.clz32(offered);
    key = 8 * key + Math.min(cell.progress - progress, 7);
    key = 8 * key + Math.min(trip.areas, 7);
    key = 64 * key + clamp(trip.clutter + 32, 0, 63);
    cell.trips.push(64 * key + trip.detour + 32, node, trip.crate, stop);
  }
}
