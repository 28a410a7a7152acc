import { Layout } from "../model/Layout.js";
import { MacroMoves } from "../model/MacroMoves.js";
import type { Placement } from "../model/Maze.js";
import type { Meter, Turns } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { FeatureSpace, obstructionAt, obstructionOf } from "./FeatureSpace.js";
import { areasOf } from "./Tree.js";

/** Measures how far a position has come along a packing order. */
export class PackingPlan {
  /** For each square, the stages that want a crate on it, and those whose crates would cut one off there. */
  private readonly wantedBy: number[][];
  private readonly strandedBy: number[][];
  /** For each stage, how many crates are put in place from the start to its end. */
  private readonly due: number[] = [];
  /** For each stage, the crates that it lacks, plus those that it would cut off. */
  private readonly faults: Int32Array;
  /** For each stage but the last, 1 for each square on which the player may be left when it is done. */
  private readonly areas: Int32Array[] = [];

  private constructor(
    private readonly stages: readonly Int32Array[],
    squares: number,
  ) {
    this.wantedBy = Array.from({ length: squares }, () => []);
    this.strandedBy = Array.from({ length: squares }, () => []);
    this.faults = new Int32Array(stages.length);
    stages.forEach((wanted, stage) => {
      const added = wanted.filter((square) => this.wantedBy[square]!.at(-1) !== stage - 1);
      this.due.push((this.due.at(-1) ?? 0) + added.length);
      for (const square of wanted) this.wantedBy[square]!.push(stage);
    });
  }

  /** Each stage says where crates should stand by then. With only the targets, any order is as good. */
  static *of(problem: ShiftProblem, stages: readonly Placement[], meter: Meter): Turns<PackingPlan> {
    const { maze, targets } = problem;
    const plan = new PackingPlan(
      stages.map(({ crates }) => crates),
      maze.size,
    );
    const layout = new Layout(maze, targets.length, meter);
    const macros = new MacroMoves(layout, problem.backToAnywhere(meter));
    for (let stage = 0; stage + 1 < stages.length; stage++) {
      layout.place(stages[stage]!).walk();
      const area = meter.integers(maze.size);
      const served = squaresServing([...targets, ...stages[stage + 1]!.crates], layout, macros);
      for (let square = 1; square < maze.size; square++) {
        area[square] = Number(layout.reaches(square));
        if (!served.has(square)) plan.strandedBy[square]!.push(stage);
      }
      plan.areas.push(area);
      if (meter.endsTurn()) yield;
    }
    return plan;
  }

  /** Takes on a position. */
  load({ crates, count }: Layout): void {
    for (let stage = 0; stage < this.stages.length; stage++) this.faults[stage] = this.stages[stage]!.length;
    for (let index = 0; index < count; index++) this.add(crates[index]!, 1);
  }

  /** Counts one crate more on a square, or with -1 one fewer. */
  add(square: number, crates: 1 | -1): void {
    const wanted = this.wantedBy[square]!;
    const stranded = this.strandedBy[square]!;
    for (let at = 0; at < wanted.length; at++) this.faults[wanted[at]!]! -= crates;
    for (let at = 0; at < stranded.length; at++) this.faults[stranded[at]!]! += crates;
  }

  /** How many crates are in place, up to the stage after the last that has no fault and has the player in its area. */
  progress(player: number): number {
    let stage = this.faults.length - 1;
    while (stage > 0 && (this.faults[stage - 1] !== 0 || this.areas[stage - 1]![player] === 0)) stage--;
    return this.due[stage]! - this.faults[stage]!;
  }

  /** The progress with one more crate, on this square. */
  progressWith(square: number, player: number): number {
    this.add(square, 1);
    const progress = this.progress(player);
    this.add(square, -1);
    return progress;
  }
}

/** The targets, and the squares from which a crate can get past the layout's crates to one. `macros` go backwards. */
function squaresServing(targets: readonly number[], layout: Layout, macros: MacroMoves): Set<number> {
  const { crates, count } = layout;
  const served = new Set(crates.subarray(0, count));
  for (const target of targets) {
    if (served.has(target)) continue;
    served.add(target);
    for (const side of macros.sidesApart(target)) {
      macros.list(target, side);
      for (let at = 0; at < macros.count; at++) served.add(macros.stops[at]! >> 2);
    }
  }
  return served;
}

/** The work after which the order is taken as far as it has got. */
const MAX_WORK = 2_000_000;
/** Added to the key of a stage that only parks a crate, so that a stage which a crate has just left is tried first. */
const PARKING_KEY = 50;
/** What a stage takes, besides its crates. */
const STAGE_BYTES = 250;

/** The crates that are still to be unpacked. */
interface Stage extends Placement {
  readonly before: Stage | undefined;
  /** How often a crate has been moved aside, as none could leave. */
  readonly parkings: number;
}

/**
 * Works out the order in which to fill the targets, by emptying them: crates are shifted backwards, and vanish on any
 * of the squares that they start from. Gives stages, each with the squares that should hold a crate by then. The last
 * is all the targets. In `#.. $$@`, the first is the target by the wall.
 *
 * Where no crate can leave, one is parked. The features of this search are the crates that are left, and those that are
 * still on targets, so it can park a whole row of them.
 */
export function* packingOrder(problem: ShiftProblem, sources: Int32Array, meter: Meter): Turns<Placement[]> {
  const { maze, targets, distance } = problem;
  const layout = new Layout(maze, targets.length, meter).place({ player: 0, crates: targets });
  const macros = new MacroMoves(layout, problem.backTo(sources, meter));
  const exits = new Set(sources.filter((source) => distance[source] !== 0));
  const stages: Stage[] = [];
  const cells = new FeatureSpace(meter);
  const offer = (stage: Stage, key: number) => {
    const { crates } = stage;
    const onTargets = crates.reduce((count, square) => count + Number(distance[square] === 0), 0);
    cells.at(-crates.length, onTargets).waiting.push(stage.parkings + key, stages.push(stage) - 1);
    meter.spend(STAGE_BYTES + crates.byteLength);
    meter.work += 20;
  };

  /** Lets all the crates leave that can. If none can, offers each way to park one. */
  const unpack = (before: Stage) => {
    const { crates, parkings } = before;
    const ways = waysToGo(layout, macros);
    const exitOf = ways.map((list) => list.find(({ stop }) => exits.has(stop >> 2)));
    const last = exitOf.findLast((exit) => exit !== undefined);
    const staying = crates.filter((_, index) => exitOf[index] === undefined);
    if (last) return offer({ player: maze.next[last.stop]!, crates: staying, before, parkings }, 0);
    ways.forEach((list, index) => {
      for (const { stop, disorder } of list.slice(1).reverse()) {
        const parked = { player: maze.next[stop]!, crates: crates.with(index, stop >> 2) };
        offer({ ...parked, before, parkings: parkings + 1 }, PARKING_KEY + disorder);
      }
    });
  };

  for (const player of areasOf(layout)) offer({ player, crates: targets, before: undefined, parkings: 0 }, 0);
  const seen = new Set<string>();
  let best = stages[0]!;
  for (let work = 0; best.crates.length > 0 && work < MAX_WORK; ) {
    const before = meter.work;
    const waiting = cells.next()?.waiting;
    if (!waiting?.pop()) break;
    const stage = stages[waiting.node]!;
    const key = `${layout.place(stage).walk()} ${layout.hash}`;
    if (stage.crates.length < best.crates.length) best = stage;
    if (!seen.has(key)) unpack(stage);
    seen.add(key);
    work += meter.work - before;
    if (meter.endsTurn()) yield;
  }
  const order: Placement[] = [];
  for (let stage: Stage | undefined = best; stage; stage = stage.before) if (stage.crates.length > 0) order.push(stage);
  return order;
}

/** For each crate, the stops that it can be taken to, each with the areas and the obstruction that it would leave. */
function waysToGo(layout: Layout, macros: MacroMoves) {
  const crates = layout.crates.subarray(0, layout.count);
  const sides = crates.map((square) => macros.sideToShift(square));
  const now = areasOf(layout).length + obstructionOf(layout);
  const disorderAt = (square: number) => macros.components.around(square) + obstructionAt(layout, square);
  return Array.from(crates, (square, index) => {
    if (sides[index]! < 0) return [];
    layout.lift(index);
    macros.list(square, sides[index]!);
    const others = now - disorderAt(square);
    const ways = Array.from(macros.stops.subarray(0, macros.count), (stop) => ({
      stop,
      disorder: others + disorderAt(stop >> 2),
    }));
    layout.drop(index, square);
    return ways;
  });
}
