import { Layout } from "../model/Layout.js";
import { MacroMoves } from "../model/MacroMoves.js";
import type { Meter } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { Corrals } from "./Corrals.js";
import { DeadlockPatterns, DeadlockSearch } from "./DeadlockSearch.js";

/** For each kind of suspect: the most crates, the most work for one search, and its share of all the work. */
const CORRAL = { crates: 12, work: 150_000, share: 0.07 };
const CLUSTER = { crates: 6, work: 400_000, share: 0.15 };

/**
 * Finds deadlocks that take a small search to see, and remembers them. It has two kinds of suspect: the crates of a
 * corral, and a cluster of crates near each other that cannot be taken straight to a target. Not for a game with both
 * pushes and pulls, in which any shift can be undone.
 */
export class DeadlockLearner {
  readonly patterns: DeadlockPatterns;
  private readonly layout: Layout;
  private readonly corrals: Corrals;
  private readonly macros: MacroMoves;
  private readonly corralSearch: DeadlockSearch;
  private readonly clusterSearch: DeadlockSearch;
  /** The work that each kind has taken. */
  private corralWork = 0;
  private clusterWork = 0;
  private clusters = 0;

  constructor(
    private readonly problem: ShiftProblem,
    crates: number,
    private readonly meter: Meter,
  ) {
    const layout = new Layout(problem.maze, crates, meter);
    this.layout = layout;
    this.patterns = new DeadlockPatterns(problem.maze.size);
    this.corrals = new Corrals(layout, problem);
    this.macros = new MacroMoves(layout, problem);
    this.corralSearch = new DeadlockSearch(layout, problem, this.patterns, () => this.corrals.keepFences());
    this.clusterSearch = new DeadlockSearch(layout, problem, this.patterns, () =>
      removeFreeCrates(layout, this.macros, problem),
    );
  }

  /**
   * Whether a position is found dead after a crate has come to this square. Each kind of suspect is looked at only
   * while it has had less than its share of the work. Throws OutOfMemory.
   */
  findsDead(position: Layout, square: number): boolean {
    const { meter } = this;
    const start = meter.work;
    const inCorral = this.corralWork < CORRAL.share * start && this.inCorral(position, square);
    const middle = meter.work;
    const inCluster =
      !inCorral && this.problem.shifts.pushes && this.clusterWork < CLUSTER.share * start && this.inCluster(position);
    this.corralWork += middle - start;
    this.clusterWork += meter.work - middle;
    return inCorral || inCluster;
  }

  private inCorral({ player, crates, count }: Layout, square: number): boolean {
    this.layout.load(player, crates, 0, count);
    this.layout.walk();
    const fence = this.corrals.cratesWith(square);
    return fence.length <= CORRAL.crates && this.learns(this.corralSearch, player, fence, CORRAL.work);
  }

  private inCluster({ player, crates, count }: Layout): boolean {
    const { layout } = this;
    layout.load(player, crates, 0, count);
    removeFreeCrates(layout, this.macros, this.problem);
    if (layout.count === 0) return false;
    // Each look starts from another crate, so that in time every part of a large cluster is tried.
    return this.learns(
      this.clusterSearch,
      player,
      this.cratesNear(layout.crates[this.clusters++ % layout.count]!),
      CLUSTER.work,
    );
  }

  private cratesNear(start: number): number[] {
    const { occupant, maze } = this.layout;
    const crates: number[] = [];
    for (const square of maze.nearest(start)) {
      this.meter.work += 10;
      if (occupant[square] !== 0 && crates.push(square) === Math.min(CLUSTER.crates, this.layout.count)) break;
    }
    return crates;
  }

  /** If the suspects are proved dead, leaves out those that make no difference, and remembers the rest. */
  private learns(search: DeadlockSearch, player: number, suspects: number[], work: number): boolean {
    const { layout, meter } = this;
    const place = (crates: number[]) => layout.place({ player, crates: Int32Array.from(crates) });
    const end = meter.work + 3 * work;
    const proves = (crates: number[]) => {
      if (crates.length === 0 || meter.work > end) return false;
      place(crates);
      return search.proves(meter.work + work);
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

/** Takes away each crate that is on a target, or can be taken straight to one. What is left is a cluster. */
function removeFreeCrates(layout: Layout, macros: MacroMoves, { distance }: ShiftProblem): void {
  const goesToTarget = (index: number) => {
    const square = layout.crates[index]!;
    const side = macros.sideToShift(square);
    if (side < 0) return false;
    layout.lift(index);
    macros.list(square, side);
    layout.drop(index, square);
    return macros.stops.subarray(0, macros.count).some((stop) => distance[stop >> 2] === 0);
  };

  for (let index = layout.count - 1; index >= 0; index--)
    if (distance[layout.crates[index]!] === 0) layout.remove(index);
  for (let index = 0, stuck = 0; stuck < layout.count; index %= layout.count || 1) {
    if (stuck === 0) {
      layout.walk();
      macros.components.survey();
    }
    if (goesToTarget(index)) {
      layout.remove(index);
      stuck = 0;
    } else {
      index++;
      stuck++;
    }
  }
}
