import { cached } from "../../../shared/engine/lists.js";
import { FreezeDeadlocks } from "../deadlocks/FreezeDeadlocks.js";
import { Heap } from "../model/Heap.js";
import { type Layout, scramble } from "../model/Layout.js";
import { ShiftList } from "../model/MacroMoves.js";
import { NEVER, type Placement } from "../model/Maze.js";
import type { Meter, Turns } from "../model/Meter.js";
import { type Shift, shiftsAlong, standFor } from "../model/Shift.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { NO_NODE, TranspositionTable } from "../model/TranspositionTable.js";

/** A part of a solution. It has one position more than it has shifts: the first is the one before any of them. */
export interface Stretch {
  readonly shifts: readonly Shift[];
  readonly positions: readonly Placement[];
  /** The hash of each position's crates. */
  readonly hashes: readonly number[];
  /** The steps that it takes, with the shortest walks between its shifts. */
  readonly steps: number;
}

/** Makes the shifts on a layout, and notes the positions that they pass. */
export function* stretchOf(layout: Layout, shifts: readonly Shift[]): Turns<Stretch> {
  const positions = [layout.placement()];
  const hashes = [layout.hash];
  let steps = 0;
  for (const shift of shifts) {
    const stand = standFor(layout.maze, shift);
    layout.walk(stand);
    steps += layout.stepsTo(stand) + 1;
    layout.make(shift);
    positions.push(layout.placement());
    hashes.push(layout.hash);
    layout.meter.work += 20;
    if (layout.meter.endsTurn()) yield;
  }
  return { shifts, positions, hashes, steps };
}

/** Dijkstra's search for the fewest steps between two positions, with the crates kept within a neighbourhood. */
export class LocalSearch {
  private readonly nodes: TranspositionTable;
  private readonly open: Heap;
  private readonly shifts: ShiftList;
  private readonly freezing: FreezeDeadlocks;

  /** Throws OutOfMemory. */
  constructor(
    private readonly layout: Layout,
    private readonly problem: ShiftProblem,
    private readonly near: Neighbourhood,
  ) {
    this.nodes = new TranspositionTable(layout);
    this.open = new Heap(layout.meter);
    this.shifts = new ShiftList(layout, problem);
    this.freezing = new FreezeDeadlocks(layout, problem);
  }

  /** Without an `end`, any solved position will do. The neighbourhood must hold some way there. Throws OutOfMemory. */
  *shortest(start: Placement, end: Placement | undefined): Turns<{ shifts: Shift[]; steps: number }> {
    const { layout, nodes, open } = this;
    nodes.clear();
    open.size = 0;
    layout.place(start);
    for (this.offer(NO_NODE, 0); open.size > 0; ) {
      const steps = open.leastKey;
      open.pop();
      if (nodes.costOf(open.node) !== steps) continue;
      nodes.load(open.node);
      if (this.isAt(end)) return { shifts: shiftsAlong(layout.maze, nodes.pathTo(open.node)), steps };
      this.expand(open.node, steps);
      if (layout.meter.endsTurn()) yield;
    }
    throw new Error("a solution is not in its own neighbourhood");
  }

  private isAt(end: Placement | undefined): boolean {
    const { layout } = this;
    if (!end) return this.problem.shiftsLeft(layout) === 0;
    return layout.player === end.player && end.crates.every((square) => layout.occupant[square] !== 0);
  }

  private expand(node: number, cost: number): void {
    const { layout, near } = this;
    layout.walk();
    const { crates, stops, steps, count } = this.shifts.fill();
    for (let at = 0; at < count; at++) {
      const from = layout.crates[crates[at]!]!;
      const to = stops[at]! >> 2;
      if (!near.has(layout.hash ^ scramble(from) ^ scramble(to))) continue;
      layout.take(crates[at]!, stops[at]!);
      if (!this.freezing.losesAt(to)) this.offer(node, cost + steps[at]!);
      layout.move(crates[at]!, from);
    }
  }

  private offer(parent: number, cost: number): void {
    const node = this.nodes.reach(parent, cost);
    if (node !== NO_NODE) this.open.push(cost, node);
  }
}

/** The filter takes at most 2 to this power words. */
const MAX_BITS = 24;

/**
 * The arrangements of crates that a search may pass through, by their hashes. It is a Bloom filter, so it lets a few
 * others through as well, which does no harm.
 */
export class Neighbourhood {
  private words: Int32Array = new Int32Array(0);
  private mask = 0;

  constructor(readonly meter: Meter) {}

  /** Empties it, and makes room for about so many arrangements. Throws OutOfMemory. */
  clear(count: number): void {
    const size = 2 ** Math.min(MAX_BITS, Math.ceil(Math.log2(count + 1)));
    if (size > this.words.length) this.words = this.meter.integers(size);
    this.words.fill(0, 0, size);
    this.mask = size - 1;
    this.meter.work += size >> 4;
  }

  add(hash: number): void {
    this.words[hash & this.mask]! |= bitsOf(hash);
    this.meter.work++;
  }

  has(hash: number): boolean {
    const bits = bitsOf(hash);
    return (this.words[hash & this.mask]! & bits) === bits;
  }
}

/** Four bits of a word. A shift uses only the lowest five bits of its count. */
function bitsOf(hash: number): number {
  const mixed = scramble(hash);
  return (1 << mixed) | (1 << (mixed >> 5)) | (1 << (mixed >> 10)) | (1 << (mixed >> 15));
}

/** A crate is busy at a position if it is shifted within so many shifts of it. */
const BUSY_SHIFTS = 8;

/**
 * The neighbourhood of a vicinity search: each position of the stretch, with any one crate moved to one of the `reach`
 * squares that are nearest to it. That lets a crate take another way, or go earlier or later. With a `secondReach`, a
 * busy crate may be moved as well.
 */
export function* vicinity(
  near: Neighbourhood,
  { shifts, positions, hashes }: Stretch,
  problem: ShiftProblem,
  reach: number,
  secondReach = 0,
): Turns<void> {
  const movesFrom = cached((square: number) => nearestMoves(problem, square, reach));
  // About three crates are busy at a time.
  near.clear(
    positions.length * positions[0]!.crates.length * Math.min(reach, problem.maze.size) * (1 + 3 * secondReach),
  );
  for (const [at, { crates }] of positions.entries()) {
    const seconds = [0];
    if (secondReach > 0) {
      const around = shifts.slice(Math.max(0, at - BUSY_SHIFTS), at + BUSY_SHIFTS);
      const busy = crates.filter((square) => around.some(({ from, stop }) => square === from || square === stop >> 2));
      for (const square of busy) seconds.push(...movesFrom(square).slice(0, secondReach));
    }
    for (const square of crates) {
      addPairs(near, hashes[at]!, movesFrom(square), seconds);
      if (near.meter.endsTurn()) yield;
    }
  }
}

function addPairs(near: Neighbourhood, hash: number, firsts: readonly number[], seconds: readonly number[]): void {
  for (const second of seconds) for (const first of firsts) near.add(hash ^ first ^ second);
}

/** What it does to a hash to move the crate on a square to each of the nearest squares that are not dead. */
function nearestMoves({ maze, distance }: ShiftProblem, from: number, count: number): number[] {
  const moves: number[] = [];
  for (const to of maze.nearest(from, (square) => distance[square] !== NEVER)) {
    if (to !== from && moves.push(scramble(from) ^ scramble(to)) === count) break;
  }
  return moves;
}
