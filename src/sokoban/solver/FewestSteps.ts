import { Agenda } from "../../shared/core/search/Agenda.js";
import { NEVER } from "./distances.js";
import { Freezing } from "./Freezing.js";
import { Layout } from "./Layout.js";
import type { Placement } from "./Maze.js";
import type { Meter, Turns } from "./Meter.js";
import { NO_NODE, Nodes } from "./Nodes.js";
import { Pairs } from "./Pairs.js";
import type { Problem } from "./Problem.js";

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
  /** The shifts from the node at hand: for each, a crate, where it goes, where the player ends, and the steps. */
  private readonly shifts: Int32Array;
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
    this.freezing = new Freezing(this.layout, problem.distance);
    this.shifts = meter.integers(4 * 8 * start.crates.length);
  }

  /** Gives the positions after each shift of a shortest solution, if one beats `toBeat`. Throws OutOfMemory. */
  *run(): Turns<Placement[] | undefined> {
    const { layout, meter, agendas } = this;
    if (layout.count > 1) this.pairs = yield* Pairs.of(this.problem, meter);
    this.offer(layout.player, this.shiftsLeft(), NO_NODE, 0);
    for (; agendas.size > 0 && this.lowerBound < this.toBeat; this.lowerBound++) {
      const agenda = agendas.get(this.lowerBound);
      while (agenda && this.expandSome(agenda)) yield;
      agendas.delete(this.lowerBound);
    }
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
    const { layout, shifts } = this;
    const { distance } = this.problem;
    this.nodes.load(node);
    const left = this.shiftsLeft();
    for (let at = 0, end = this.listShifts(); at < end; at += 4) {
      const index = shifts[at]!;
      const from = layout.crates[index]!;
      const to = shifts[at + 1]!;
      layout.move(index, to);
      if (this.problem.shifts.pulls || !this.freezing.losesAt(to)) {
        this.offer(shifts[at + 2]!, left - distance[from]! + distance[to]!, node, cost + shifts[at + 3]!);
      }
      layout.move(index, from);
    }
  }

  /** Fills `shifts`, and gives its end. */
  private listShifts(): number {
    const { layout } = this;
    const { crates, count, occupant } = layout;
    const { distance, maze, shifts } = this.problem;
    const { next } = maze;
    layout.walk();
    let end = 0;
    for (let index = 0; index < count; index++) {
      const from = crates[index]!;
      for (let direction = 0; direction < 4; direction++) {
        const to = next[4 * from + direction]!;
        if (occupant[to] !== 0 || distance[to] === NEVER) continue;
        const behind = next[4 * from + (direction ^ 1)]!;
        if (layout.reaches(behind)) end = this.list(end, index, to, from, behind);
        if (!shifts.pulls || !layout.reaches(to)) continue;
        const beyond = next[4 * to + direction]!;
        if (occupant[beyond] === 0) end = this.list(end, index, to, beyond, to);
      }
    }
    this.meter.work += 2 * count + end;
    return end;
  }

  private list(at: number, index: number, to: number, player: number, stand: number): number {
    const { shifts } = this;
    shifts[at] = index;
    shifts[at + 1] = to;
    shifts[at + 2] = player;
    shifts[at + 3] = this.layout.stepsTo(stand) + 1;
    return at + 4;
  }

  private shiftsLeft(): number {
    const { crates, count } = this.layout;
    let sum = 0;
    for (let index = 0; index < count; index++) sum += this.problem.distance[crates[index]!]!;
    return sum;
  }

  /** Opens the position at hand, unless it is hopeless or has been reached as cheaply. */
  private offer(player: number, shiftsLeft: number, parent: number, cost: number): void {
    const { layout, nodes } = this;
    const total = cost + Math.max(shiftsLeft, this.pairs ? this.pairs.bound(layout, player) : 0);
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
