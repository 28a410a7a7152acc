import { Layout, scramble } from "../model/Layout.js";
import { MacroMoves } from "../model/MacroMoves.js";
import { NEVER, type Placement } from "../model/Maze.js";
import type { Meter, Turns } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { FeatureSpace, obstructionAt, obstructionOf } from "./FeatureSpace.js";
import { areasOf } from "./Tree.js";

/** Added to the key of a move that only parks a crate, so that a stage which a crate has just left is tried first. */
const PARKING_KEY = 50;
/** What a stage takes, besides its crates. */
const STAGE_BYTES = 250;
/** In place of the index of a crate to park: the stage is to be unpacked as it is. */
const AS_IT_IS = -1;

/** The crates that are still to be unpacked. */
interface Stage extends Placement {
  readonly before: Stage | undefined;
  /** How often a crate has been moved aside, as none could leave. */
  readonly parkings: number;
}

/** How to look for an order. */
interface Planning {
  /** The share of the starting squares, the farthest first, on which the first crate to be unpacked may vanish. */
  readonly sources: number;
  /** Breaks ties, so that each search gets another order. */
  readonly seed: number;
  /** The work after which the order is taken as far as it has got. */
  readonly work: number;
}

/**
 * Works out the order in which to fill the targets, by emptying them: crates are shifted backwards, and vanish on the
 * squares that they start from. Gives stages, each with the squares that should hold a crate by then. The last is all
 * the targets. In `#.. $$@`, the first is the target by the wall.
 *
 * The crates that come from farthest are usually packed last, so an order must leave their way open. The first to be
 * unpacked may therefore vanish only far away, and each later one on one more square.
 *
 * Where no crate can leave, one is parked. The features of this search are the crates that are left, and those that are
 * still on targets, so it can park a whole row of them.
 */
export function* packingOrder(
  problem: ShiftProblem,
  starts: Int32Array,
  planning: Planning,
  meter: Meter,
): Turns<Placement[]> {
  const unpacker = new Unpacker(problem, starts, planning, meter);
  for (const end = meter.work + planning.work; meter.work < end && unpacker.step(); ) if (meter.endsTurn()) yield;
  const order: Placement[] = [];
  for (let stage: Stage | undefined = unpacker.best; stage; stage = stage.before)
    if (stage.crates.length > 0) order.push(stage);
  return order;
}

/** The search that empties the targets. */
class Unpacker {
  /** The stage with the fewest crates so far. */
  best: Stage;
  private readonly layout: Layout;
  private readonly macros: MacroMoves;
  private readonly cells: FeatureSpace;
  private readonly stages: Stage[] = [];
  private readonly seen = new Set<number>();
  /** For each square on which a loose crate starts, how many others start farther from the targets. */
  private readonly rank: Int32Array;
  private readonly firstExits: number;
  /** How often each cell has been offered each square to park on, by hash. The rare ones go first. */
  private readonly offers: Int32Array;

  constructor(
    private readonly problem: ShiftProblem,
    starts: Int32Array,
    private readonly planning: Planning,
    private readonly meter: Meter,
  ) {
    const { maze, targets, distance } = problem;
    this.layout = new Layout(maze, targets.length, meter).place({ player: 0, crates: targets });
    this.macros = new MacroMoves(this.layout, problem.backTo(starts, meter));
    this.cells = new FeatureSpace(meter);
    this.offers = meter.integers(2 ** (38 - Math.clz32(maze.size)));
    this.rank = meter.integers(maze.size).fill(NEVER);
    const loose = starts.filter((square) => distance[square] !== 0).sort((a, b) => distance[b]! - distance[a]!);
    for (const [place, square] of loose.entries()) this.rank[square] = place;
    this.firstExits = Math.ceil(planning.sources * loose.length);
    for (const player of areasOf(this.layout)) this.offer({ player, crates: targets, before: undefined, parkings: 0 });
    this.best = this.stages[0]!;
  }

  /** Tries one more stage, and says whether there is any point in going on. */
  step(): boolean {
    const { layout } = this;
    const waiting = this.cells.next()?.waiting;
    if (!waiting?.pop()) return false;
    const before = this.stages[waiting.node]!;
    const isParking = waiting.first !== AS_IT_IS;
    layout.place(before);
    if (isParking) layout.take(waiting.first, waiting.second);
    const key = layout.walk() * 2 ** 32 + layout.hash;
    if (this.seen.has(key)) return true;
    this.seen.add(key);
    const node = isParking ? this.keep({ ...layout.placement(), before, parkings: before.parkings + 1 }) : waiting.node;
    if (layout.count < this.best.crates.length) this.best = this.stages[node]!;
    this.unpack(node);
    return layout.count > 0;
  }

  /** Lets all the crates leave that can. If none can, offers each way to park one. */
  private unpack(node: number): void {
    const { layout, macros, problem, rank } = this;
    const before = this.stages[node]!;
    const { crates, parkings } = before;
    const exits = this.firstExits + problem.targets.length - crates.length;
    const sides = crates.map((square) => macros.sideToShift(square));
    const disorder = macros.components.survey() + obstructionOf(layout);
    const disorderAt = (square: number) => macros.components.around(square) + obstructionAt(layout, square);
    const ways: [crate: number, stop: number, disorder: number][] = [];
    let player = 0;
    const staying = crates.filter((square, crate) => {
      if (sides[crate]! < 0) return true;
      layout.lift(crate);
      macros.list(square, sides[crate]!);
      const stops = macros.stops.subarray(0, macros.count);
      const exit = stops.find((stop) => rank[stop >> 2]! < exits);
      if (exit !== undefined) player = problem.maze.next[exit]!;
      const others = disorder - disorderAt(square);
      for (let at = 1; at < stops.length && player === 0; at++)
        ways.push([crate, stops[at]!, others + disorderAt(stops[at]! >> 2)]);
      layout.drop(crate, square);
      return exit === undefined;
    });
    if (player !== 0) return void this.offer({ player, crates: staying, before, parkings });

    const stored = this.onTargets(crates);
    for (const [crate, stop, disorder] of ways) {
      const change = Number(problem.distance[stop >> 2] === 0) - Number(problem.distance[crates[crate]!] === 0);
      const cell = this.cells.at(-crates.length, stored + change);
      const hash = scramble(scramble(cell.number + 1000 * this.planning.seed) + (stop >> 2));
      const staleness = 32 - Math.clz32(this.offers[hash & (this.offers.length - 1)]!++);
      cell.waiting.push(4 * (PARKING_KEY + parkings + disorder + staleness) + (hash >>> 30), node, crate, stop);
    }
    this.meter.work += 5 * ways.length;
  }

  private offer(stage: Stage): void {
    const { crates, parkings } = stage;
    this.cells.at(-crates.length, this.onTargets(crates)).waiting.push(4 * parkings, this.keep(stage), AS_IT_IS);
  }

  private keep(stage: Stage): number {
    this.meter.spend(STAGE_BYTES + stage.crates.byteLength);
    return this.stages.push(stage) - 1;
  }

  private onTargets(crates: Int32Array): number {
    return crates.reduce((count, square) => count + Number(this.problem.distance[square] === 0), 0);
  }
}
