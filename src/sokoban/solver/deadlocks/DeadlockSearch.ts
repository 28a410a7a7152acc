import type { Layout } from "../model/Layout.js";
import { ShiftList } from "../model/MacroMoves.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { NO_NODE, TranspositionTable } from "../model/TranspositionTable.js";
import { FreezeDeadlocks } from "./FreezeDeadlocks.js";

/** A node's cost is the number of the search that last met it, or one of these. */
const DEAD = -1;
const ESCAPES = -2;
const TOO_HARD = -3;

/**
 * Tries to prove a few crates unsolvable by themselves, by a small search of every way to shift them. After each shift
 * `simplify` takes away the crates that are out of trouble. Fewer crates are never harder, so whichever it takes, a
 * search that runs dry is a proof.
 */
export class DeadlockSearch {
  private readonly freezing: FreezeDeadlocks;
  private readonly shifts: ShiftList;
  /** What all searches have met, and what this one has met and has yet to expand, each by the number of crates. */
  private readonly known: TranspositionTable[] = [];
  private met: (readonly [TranspositionTable, number])[] = [];
  private waiting: number[][] = [];
  private number = 0;

  /** The layout is the search's own to change. */
  constructor(
    private readonly layout: Layout,
    private readonly problem: ShiftProblem,
    private readonly patterns: DeadlockPatterns,
    private readonly simplify: () => void,
  ) {
    this.freezing = new FreezeDeadlocks(layout, problem);
    this.shifts = new ShiftList(layout, problem);
  }

  /** Whether the layout's position is proved unsolvable before the meter's work reaches `end`. Throws OutOfMemory. */
  proves(end: number): boolean {
    this.number++;
    this.met = [];
    this.waiting = [];
    const verdict = this.escapes() ? ESCAPES : this.search(end);
    for (const [nodes, node] of verdict === DEAD ? this.met : this.met.slice(0, 1))
      nodes.reroute(node, NO_NODE, verdict);
    return verdict === DEAD;
  }

  private search(end: number): number {
    const { layout, shifts } = this;
    for (;;) {
      const count = this.waiting.findIndex((nodes) => nodes !== undefined && nodes.length > 0);
      if (count < 0) return DEAD;
      if (layout.meter.work > end) return TOO_HARD;
      const nodes = this.known[count]!;
      const node = this.waiting[count]!.shift()!;
      nodes.load(node);
      layout.walk();
      shifts.fill();
      for (let at = 0; at < shifts.count; at++) {
        nodes.load(node);
        layout.take(shifts.crates[at]!, shifts.stops[at]!);
        if (!this.freezing.losesAt(shifts.stops[at]! >> 2) && this.escapes()) return ESCAPES;
      }
    }
  }

  /** Whether the position at hand may be solvable, which spoils the proof. A new position is queued instead. */
  private escapes(): boolean {
    const { layout } = this;
    if (this.patterns.match(layout)) return false;
    let node = this.nodesAtHand().find(layout, layout.walk());
    if (node === NO_NODE) {
      this.simplify();
      if (this.problem.shiftsLeft(layout) === 0) return true;
      const area = layout.walk();
      node = this.nodesAtHand().find(layout, area);
      if (node === NO_NODE) node = this.nodesAtHand().add(area, NO_NODE, 0);
    }
    const nodes = this.nodesAtHand();
    const verdict = nodes.costOf(node);
    if (verdict === ESCAPES || (verdict === TOO_HARD && this.met.length === 0)) return true;
    if (verdict === DEAD || verdict === this.number) return false;
    nodes.reroute(node, NO_NODE, this.number);
    this.met.push([nodes, node]);
    this.waiting[layout.count] ??= [];
    this.waiting[layout.count]!.push(node);
    return false;
  }

  private nodesAtHand(): TranspositionTable {
    this.known[this.layout.count] ??= new TranspositionTable(this.layout);
    return this.known[this.layout.count]!;
  }
}

interface Pattern {
  readonly crates: Int32Array;
  /** A bit for each square on which the player may be. */
  readonly area: Int32Array;
}

/** Groups of crates that are proved unsolvable by themselves, and so with any others on the board too. */
export class DeadlockPatterns {
  /** Each is listed under the square of its first crate. */
  private readonly bySquare: Pattern[][];

  constructor(squares: number) {
    this.bySquare = Array.from({ length: squares }, () => []);
  }

  /** Learns that a position is unsolvable. Throws OutOfMemory. */
  add(layout: Layout): void {
    const area = layout.meter.integers((layout.maze.size >> 5) + 1);
    layout.walk();
    for (const square of layout.reached.subarray(0, layout.reachedCount)) area[square >> 5]! |= 1 << square;
    this.bySquare[layout.crates[0]!]!.push({ crates: layout.placement().crates, area });
  }

  /** Whether a position holds one of the groups. */
  match({ crates, count, occupant, player, meter }: Layout): boolean {
    for (let index = 0; index < count; index++) {
      const patterns = this.bySquare[crates[index]!]!;
      meter.work += patterns.length;
      for (let at = 0; at < patterns.length; at++) {
        const pattern = patterns[at]!;
        let found = 1;
        while (found < pattern.crates.length && occupant[pattern.crates[found]!] !== 0) found++;
        if (found === pattern.crates.length && (pattern.area[player >> 5]! >> player) & 1) return true;
      }
    }
    return false;
  }
}
