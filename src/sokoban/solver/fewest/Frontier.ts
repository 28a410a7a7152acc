import { FreezeDeadlocks } from "../deadlocks/FreezeDeadlocks.js";
import { Heap } from "../model/Heap.js";
import { Layout, scramble } from "../model/Layout.js";
import { ShiftList } from "../model/MacroMoves.js";
import type { Meter } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { NO_NODE, TranspositionTable } from "../model/TranspositionTable.js";
import type { PairDatabase } from "./PairDatabase.js";

/** The shortest solution that either frontier knows of. */
export interface Meeting {
  steps: number;
  /** The node of each frontier at which its part ends. A frontier with no part in it has no entry. */
  ends: ReadonlyMap<Frontier, number>;
}

/**
 * One direction of the search for the fewest steps. An edge is a walk to a crate and one shift of it, and a node has
 * the player's very square. A node's total is its cost so far, plus the greater of the steps that its hardest pair of
 * crates needs and the shifts that all its crates need.
 */
export class Frontier {
  readonly nodes: TranspositionTable;
  /** The frontier that comes the other way. */
  oncoming: Frontier | undefined;
  private readonly layout: Layout;
  private readonly freezing: FreezeDeadlocks;
  private readonly shifts: ShiftList;
  /** The open nodes: by cost those whose total is within the bound, and by total the rest. */
  private readonly within: Heap;
  private readonly beyond: Heap;
  private bound = 0;

  /** Only a frontier that goes forwards ends a solution by itself, as the other must also bring the player home. */
  constructor(
    private readonly problem: ShiftProblem,
    crates: Int32Array,
    private readonly isForward: boolean,
    private readonly pairs: PairDatabase | undefined,
    private readonly best: Meeting,
    meter: Meter,
  ) {
    this.layout = new Layout(problem.maze, crates.length, meter).place({ player: 0, crates });
    this.nodes = new TranspositionTable(this.layout);
    this.freezing = new FreezeDeadlocks(this.layout, problem);
    this.shifts = new ShiftList(this.layout, problem);
    this.within = new Heap(meter);
    this.beyond = new Heap(meter);
  }

  /** The least cost of an open node whose total is within the bound, or NEVER. */
  get leastCost(): number {
    return this.within.leastKey;
  }

  /** The least total of the other open nodes, or NEVER. */
  get leastBeyond(): number {
    return this.beyond.leastKey;
  }

  /** Starts with the player on this square. Call it before anything is expanded. */
  startAt(player: number): void {
    this.layout.player = player;
    this.offer(this.problem.shiftsLeft(this.layout), NO_NODE, 0, this.layout.crates[0]!);
  }

  raiseBound(bound: number): void {
    const { within, beyond } = this;
    this.bound = bound;
    while (beyond.leastKey <= bound && beyond.pop()) within.push(beyond.first, beyond.node);
  }

  /** Expands the cheapest node within the bound. Throws OutOfMemory. */
  expand(): void {
    const { layout, problem, within } = this;
    const cost = within.leastKey;
    within.pop();
    const { node } = within;
    if (this.nodes.costOf(node) !== cost) return;
    this.nodes.load(node);
    layout.walk();
    const { crates, stops, steps, count } = this.shifts.fill();
    const left = problem.shiftsLeft(layout);
    this.prefetch();
    for (let at = 0; at < count; at++) {
      const from = layout.crates[crates[at]!]!;
      const to = stops[at]! >> 2;
      const after = cost + steps[at]!;
      if (this.oncoming) this.meet(this.oncoming, node, layout.maze.next[4 * from + (stops[at]! & 3)]!, after - 1);
      layout.take(crates[at]!, stops[at]!);
      if (!this.freezing.losesAt(to))
        this.offer(left - problem.distance[from]! + problem.distance[to]!, node, after, to);
      layout.move(crates[at]!, from);
    }
  }

  private prefetch(): void {
    const { layout, oncoming } = this;
    const { next } = layout.maze;
    const { crates, stops, count } = this.shifts;
    for (let at = 0; at < count; at++) {
      const from = layout.crates[crates[at]!]!;
      const stop = stops[at]!;
      this.nodes.prefetch(layout.hash ^ scramble(from) ^ scramble(stop >> 2), next[stop]!);
      oncoming?.nodes.prefetch(layout.hash, next[4 * from + (stop & 3)]!);
    }
  }

  /**
   * Joins the two frontiers if the other has the position at hand. One has just walked up to a crate that the other has
   * just shifted.
   */
  private meet(oncoming: Frontier, node: number, player: number, cost: number): void {
    const theirs = oncoming.nodes.find(this.layout, player);
    if (theirs === NO_NODE || cost + oncoming.nodes.costOf(theirs) >= this.best.steps) return;
    this.best.steps = cost + oncoming.nodes.costOf(theirs);
    this.best.ends = new Map<Frontier, number>().set(this, node).set(oncoming, theirs);
  }

  /** Opens the position at hand, unless it is hopeless or has been reached as cheaply. */
  private offer(shiftsLeft: number, parent: number, cost: number, moved: number): void {
    const { layout, nodes, best } = this;
    const total = cost + Math.max(shiftsLeft, this.pairs ? this.pairs.bound(layout, moved) : 0);
    if (total >= best.steps) return;
    const node = nodes.reach(parent, cost);
    if (node === NO_NODE) return;
    if (shiftsLeft === 0 && this.isForward) {
      best.steps = cost;
      best.ends = new Map<Frontier, number>().set(this, node);
    } else if (total <= this.bound) {
      this.within.push(cost, node);
    } else {
      this.beyond.push(total, node, cost);
    }
  }
}
