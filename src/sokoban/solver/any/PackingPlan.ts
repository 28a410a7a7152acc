import { Layout } from "../model/Layout.js";
import { MacroMoves } from "../model/MacroMoves.js";
import type { Placement } from "../model/Maze.js";
import type { Meter, Turns } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";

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
  macros.components.survey();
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
