import { Layout } from "../model/Layout.js";
import type { Placement } from "../model/Maze.js";
import type { Meter, Turns } from "../model/Meter.js";
import type { Shift } from "../model/Shift.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { LocalSearch, Neighbourhood, type Stretch, stretchOf, vicinity } from "./LocalSearch.js";

/** Fills the neighbourhood with positions that are like those of a stretch. */
type Method = (near: Neighbourhood, stretch: Stretch, problem: ShiftProblem) => Turns<void>;

const moving =
  (reach: number, secondReach?: number): Method =>
  (near, stretch, problem) =>
    vicinity(near, stretch, problem, reach, secondReach);
const rearranging =
  (reach: number): Method =>
  (near, stretch) =>
    rearrangements(near, stretch, reach);

/** Each round costs several times as much as the one before. */
const ROUNDS: readonly (readonly Method[])[] = [
  [moving(4), rearranging(4)],
  [moving(16), rearranging(16), moving(128), rearranging(128)],
  [moving(8, 4)],
  [moving(32, 8)],
  [moving(128, 32)],
  [moving(512, 128)],
];

/** A longer solution is taken in stretches of so many shifts, each of which starts in the middle of the last. */
const STRETCH_SHIFTS = 1000;
/** Spelling a solution out takes work too, so a shorter one is given only after this much work for each shift. */
const WORK_PER_SHIFT = 200;

/**
 * Shortens a solution by a variable neighbourhood descent: it searches a small neighbourhood of the solution until that
 * gains nothing, then a larger one, and after any gain starts again with the smallest.
 */
export class Shortener {
  private readonly layout: Layout;
  private readonly near: Neighbourhood;
  private readonly search: LocalSearch;
  private shifts: Shift[] = [];

  /** Throws OutOfMemory. */
  constructor(
    private readonly problem: ShiftProblem,
    private readonly start: Placement,
    private readonly meter: Meter,
    private readonly stretchShifts = STRETCH_SHIFTS,
  ) {
    // The positions of one stretch.
    meter.spend(stretchShifts * start.crates.byteLength);
    this.layout = new Layout(problem.maze, start.crates.length, meter).place(start);
    this.near = new Neighbourhood(meter);
    this.search = new LocalSearch(this.layout, problem, this.near);
  }

  /**
   * Yields at the end of each turn, and yields each shorter solution. Ends after the last round. Throws OutOfMemory.
   */
  *improve(solution: readonly Shift[]): Generator<readonly Shift[] | undefined, void> {
    this.shifts = [...solution];
    for (let round = 0; round < ROUNDS.length; ) {
      let hasGained = false;
      for (const method of ROUNDS[round]!) hasGained = (yield* this.sweep(method)) || hasGained;
      round = hasGained ? 0 : round + 1;
    }
  }

  /** Tries one method on each stretch, and says whether that gained anything. */
  private *sweep(method: Method): Generator<readonly Shift[] | undefined, boolean> {
    const { layout, near, shifts, meter, stretchShifts } = this;
    let hasGained = false;
    let hasNews = false;
    let given = meter.work;
    for (let at = 0, start = this.start; ; ) {
      const isLast = at + stretchShifts >= shifts.length;
      const stretch = yield* stretchOf(layout.place(start), shifts.slice(at, at + stretchShifts));
      yield* method(near, stretch, this.problem);
      for (const hash of stretch.hashes) near.add(hash);
      const found = yield* this.search.shortest(start, isLast ? undefined : stretch.positions.at(-1));
      // A way that is only as short is taken too, as it has other neighbours.
      shifts.splice(at, stretch.shifts.length, ...found.shifts);
      if (found.steps < stretch.steps) hasGained = hasNews = true;
      if (hasNews && (isLast || meter.work - given > WORK_PER_SHIFT * shifts.length)) {
        yield [...shifts];
        [hasNews, given] = [false, meter.work];
      }
      if (isLast) return hasGained;

      const half = found.shifts.slice(0, found.shifts.length >> 1);
      layout.place(start);
      for (const shift of half) layout.make(shift);
      [at, start] = [at + half.length, layout.placement()];
    }
  }
}

/**
 * The neighbourhood in which a run of up to `reach` macro moves is made earlier or later than in the stretch. If the
 * player leaves a room and must come back for two more crates, they can then be seen to before leaving.
 *
 * A hash is an exclusive or of squares. So the hashes at a run's two ends give the change that it makes, and that one
 * change both adds the run to an earlier position and takes it out of a later one.
 */
function* rearrangements(near: Neighbourhood, { shifts, hashes }: Stretch, reach: number): Turns<void> {
  // The positions at which the player turns to another crate, and both ends.
  const cuts = [...hashes.keys()].filter((at) => at === 0 || shifts[at]?.from !== shifts[at - 1]!.stop >> 2);
  near.clear(hashes.length * cuts.length * Math.min(reach, cuts.length));
  for (const [index, start] of cuts.entries()) {
    for (const end of cuts.slice(index + 1, index + 1 + reach)) {
      const change = hashes[start]! ^ hashes[end]!;
      for (let at = 0; at < hashes.length; at++) if (at <= start || at >= end) near.add(hashes[at]! ^ change);
      if (near.meter.endsTurn()) yield;
    }
  }
}
