import { Agenda } from "../../shared/core/search/Agenda.js";
import { Freezing } from "./Freezing.js";
import { Layout } from "./Layout.js";
import type { Placement } from "./Maze.js";
import type { Meter, Turns } from "./Meter.js";
import { NO_NODE, Nodes } from "./Nodes.js";
import { Pairs } from "./Pairs.js";
import type { Problem } from "./Problem.js";
import { ShiftList } from "./ShiftList.js";

/**
 * A* for the fewest steps. An edge is a walk to a crate and one shift of it, and a node has the player's very square.
 * The bound is the greater of what the hardest pair of crates needs, and the shifts that all the crates need.
 */
export class FewestSteps {
  /** No solution has fewer steps than this. */
  lowerBound = 0;
  private readonly layout: Layout;
  private readonly nodes: Nodes;
  private readonly freezing: Freezing;
  private pairs: Pairs | undefined;
  /** The open nodes, each with its cost, by the fewest steps that a solution through them could take. */
  private readonly agendas = new Map<number, Agenda>();
  private readonly spare: Int32Array[] = [];
  private readonly shifts: ShiftList;
  private best = NO_NODE;

  /** Only solutions of fewer steps than `toBeat` are looked for. */
  constructor(
    private readonly problem: Problem,
    start: Placement,
    private toBeat: number,
    private readonly meter: Meter,
  ) {
    this.layout = new Layout(problem.maze, start.crates.length, meter).place(start);
    this.nodes = new Nodes(this.layout);
    this.freezing = new Freezing(this.layout, problem);
    this.shifts = new ShiftList(this.layout, problem);
  }

  /** Gives the positions after each shift of a shortest solution, if one beats `toBeat`. Throws OutOfMemory. */
  *run(): Turns<Placement[] | undefined> {
    const { layout, meter, agendas } = this;
    if (layout.count > 1) this.pairs = yield* Pairs.of(this.problem, meter);
    this.offer(this.problem.shiftsLeft(layout), NO_NODE, 0);
    for (; agendas.size > 0 && this.lowerBound < this.toBeat; this.lowerBound++) {
      const agenda = agendas.get(this.lowerBound);
      while (agenda && this.expandSome(agenda)) yield;
      agendas.delete(this.lowerBound);
    }
    this.lowerBound = this.toBeat;
    return this.best === NO_NODE ? undefined : this.nodes.pathTo(this.best);
  }

  /** Expands the agenda's nodes for one turn, and says whether there may be more to do. */
  private expandSome(agenda: Agenda): boolean {
    while (this.lowerBound < this.toBeat && agenda.pop()) {
      if (this.nodes.costOf(agenda.node) === agenda.detail) this.expand(agenda.node, agenda.detail);
      if (this.meter.endsTurn()) return true;
    }
    return false;
  }

  private expand(node: number, cost: number): void {
    const { layout, problem } = this;
    this.nodes.load(node);
    layout.walk();
    const { crates, stops, steps, count } = this.shifts.fill();
    const left = problem.shiftsLeft(layout);
    for (let at = 0; at < count; at++) {
      const from = layout.crates[crates[at]!]!;
      const to = stops[at]! >> 2;
      layout.take(crates[at]!, stops[at]!);
      if (!this.freezing.losesAt(to))
        this.offer(left - problem.distance[from]! + problem.distance[to]!, node, cost + steps[at]!);
      layout.move(crates[at]!, from);
    }
  }

  /** Opens the position at hand, unless it is hopeless or has been reached as cheaply. */
  private offer(shiftsLeft: number, parent: number, cost: number): void {
    const { layout, nodes } = this;
    const { player } = layout;
    const total = cost + Math.max(shiftsLeft, this.pairs ? this.pairs.bound(layout) : 0);
    if (total >= this.toBeat) return;
    let node = nodes.find(layout, player);
    if (node === NO_NODE) node = nodes.add(player, parent, cost);
    else if (cost < nodes.costOf(node)) nodes.reroute(node, parent, cost);
    else return;
    if (shiftsLeft === 0) {
      this.best = node;
      this.toBeat = cost;
      return;
    }
    let agenda = this.agendas.get(total);
    if (!agenda) {
      agenda = new Agenda(this.spare, this.meter);
      this.agendas.set(total, agenda);
    }
    agenda.push(node, cost);
  }
}
