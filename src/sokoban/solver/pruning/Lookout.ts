import { Layout } from "../model/Layout.js";
import type { Meter } from "../model/Meter.js";
import type { Problem } from "../model/Problem.js";
import { Trips } from "../model/Trips.js";
import { Corrals } from "./Corrals.js";
import { clearAway } from "./clearAway.js";
import { Patterns } from "./Patterns.js";
import { Trial } from "./Trial.js";

/** For each kind of suspect: the most crates, the most work for one trial, and its share of all the work. */
const CORRAL = { crates: 12, work: 150_000, share: 0.18 };
const KNOT = { crates: 6, work: 400_000, share: 0.24 };

/**
 * Finds deadlocks that take a small search to see, and remembers them. It has two kinds of suspect: the crates of a
 * corral, and a knot of crates near each other that cannot be taken straight to a target. Not for a game with both
 * pushes and pulls, in which any shift can be undone.
 */
export class Lookout {
  readonly patterns: Patterns;
  private readonly layout: Layout;
  private readonly corrals: Corrals;
  private readonly trips: Trips;
  private readonly corralTrial: Trial;
  private readonly knotTrial: Trial;
  /** The work that each kind has taken. */
  private corralWork = 0;
  private knotWork = 0;
  private knots = 0;

  constructor(
    private readonly problem: Problem,
    crates: number,
    private readonly meter: Meter,
  ) {
    const layout = new Layout(problem.maze, crates, meter);
    this.layout = layout;
    this.patterns = new Patterns(problem.maze.size);
    this.corrals = new Corrals(layout, problem);
    this.trips = new Trips(layout, problem);
    this.corralTrial = new Trial(layout, problem, this.patterns, () => this.corrals.keepFences());
    this.knotTrial = new Trial(layout, problem, this.patterns, () => clearAway(layout, this.trips, problem));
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
    const inKnot =
      !inCorral && this.problem.shifts.pushes && this.knotWork < KNOT.share * start && this.inKnot(position);
    this.corralWork += middle - start;
    this.knotWork += meter.work - middle;
    return inCorral || inKnot;
  }

  private inCorral({ player, crates, count }: Layout, square: number): boolean {
    this.layout.load(player, crates, 0, count);
    this.layout.walk();
    const fence = this.corrals.cratesWith(square);
    return fence.length <= CORRAL.crates && this.learns(this.corralTrial, player, fence, CORRAL.work);
  }

  private inKnot({ player, crates, count }: Layout): boolean {
    const { layout } = this;
    layout.load(player, crates, 0, count);
    clearAway(layout, this.trips, this.problem);
    if (layout.count === 0) return false;
    // Each look starts from another crate, so that in time every part of a large knot is tried.
    return this.learns(this.knotTrial, player, this.cratesNear(layout.crates[this.knots++ % layout.count]!), KNOT.work);
  }

  private cratesNear(start: number): number[] {
    const { occupant, maze } = this.layout;
    const crates: number[] = [];
    const squares = new Set([start]);
    for (const square of squares) {
      if (occupant[square] !== 0 && crates.push(square) === Math.min(KNOT.crates, this.layout.count)) break;
      for (let side = 4 * square; side < 4 * square + 4; side++)
        if (maze.next[side] !== 0) squares.add(maze.next[side]!);
    }
    this.meter.work += 8 * squares.size;
    return crates;
  }

  /** If the suspects are proved dead, leaves out those that make no difference, and remembers the rest. */
  private learns(trial: Trial, player: number, suspects: number[], work: number): boolean {
    const { layout, meter } = this;
    const place = (crates: number[]) => layout.place({ player, crates: Int32Array.from(crates) });
    const end = meter.work + 3 * work;
    const proves = (crates: number[]) => {
      if (crates.length === 0 || meter.work > end) return false;
      place(crates);
      return trial.proves(meter.work + work);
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
