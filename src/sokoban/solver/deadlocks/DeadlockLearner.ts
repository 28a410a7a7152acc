import { Layout } from "../model/Layout.js";
import type { Meter } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { Corrals } from "./Corrals.js";
import { DeadlockPatterns, DeadlockSearch } from "./DeadlockSearch.js";

/** The most crates in a corral that is searched, the most work for one search, and their share of all the work. */
const MAX_CRATES = 12;
const MAX_WORK = 150_000;
const SHARE = 0.07;

/**
 * Finds the corrals that take a small search to prove dead, and remembers them. Not for a game with both pushes and
 * pulls, in which any shift can be undone.
 */
export class DeadlockLearner {
  readonly patterns: DeadlockPatterns;
  private readonly layout: Layout;
  private readonly corrals: Corrals;
  private readonly search: DeadlockSearch;
  private work = 0;

  constructor(
    problem: ShiftProblem,
    crates: number,
    private readonly meter: Meter,
  ) {
    this.layout = new Layout(problem.maze, crates, meter);
    this.patterns = new DeadlockPatterns(problem.maze.size);
    this.corrals = new Corrals(this.layout, problem);
    this.search = new DeadlockSearch(this.layout, problem, this.patterns, this.corrals);
  }

  /**
   * Whether a position is found dead after a crate has come to this square. It looks only while it has had less than its
   * share of the work. Throws OutOfMemory.
   */
  findsDead({ player, crates, count }: Layout, square: number): boolean {
    const start = this.meter.work;
    if (this.work > SHARE * start) return false;
    this.layout.load(player, crates, 0, count);
    this.layout.walk();
    const fence = this.corrals.cratesWith(square);
    const isDead = fence.length <= MAX_CRATES && this.learns(player, fence);
    this.work += this.meter.work - start;
    return isDead;
  }

  /** If the suspects are proved dead, leaves out those that make no difference, and remembers the rest. */
  private learns(player: number, suspects: number[]): boolean {
    const { layout, meter } = this;
    const place = (crates: number[]) => layout.place({ player, crates: Int32Array.from(crates) });
    const end = meter.work + 3 * MAX_WORK;
    const proves = (crates: number[]) => {
      if (crates.length === 0 || meter.work > end) return false;
      place(crates);
      return this.search.proves(meter.work + MAX_WORK);
    };
    if (!proves(suspects)) return false;
    let guilty = suspects;
    for (const suspect of suspects.toReversed()) {
      const others = guilty.filter((square) => square !== suspect);
      if (proves(others)) guilty = others;
    }
    this.patterns.add(place(guilty));
    return true;
  }
}
