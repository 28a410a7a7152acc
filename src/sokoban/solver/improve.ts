import { OutOfMemory } from "../../shared/engine/search/Memory.js";
import type { Best } from "./Best.js";
import { FewestSteps } from "./fewest/FewestSteps.js";
import type { Placement } from "./model/Maze.js";
import type { Meter, Turns } from "./model/Meter.js";
import type { Problem } from "./model/Problem.js";
import type { Route } from "./model/Route.js";
import type { Shift } from "./model/Shift.js";
import { Shortener } from "./shorter/Shortener.js";

/** The shortener's share of the memory. */
const SHORTENER_MEMORY = 1 / 4;
/** The turns that the proof has to itself. They are enough for most small levels. */
const HEAD_START = 30;

/** The search so far. */
interface Setting {
  readonly problem: Problem;
  readonly start: Placement;
  readonly route: Route;
  readonly meter: Meter;
}

/** Work that yields at the end of each turn, and yields each shorter solution. */
type Improving = Generator<readonly Shift[] | undefined, void>;

/**
 * The shortener's share of the turns. The nearer the proof's bound is to the best solution, the more the proof gets.
 */
function shortenersShare({ lowerBound, steps }: Best): number {
  return lowerBound < steps / 2 ? 0.9 : 0.1;
}

/**
 * Lets the shortener and the proof take turns on a solution, each with the other's best. It ends when the best is
 * proved the shortest, or when neither can go on.
 */
export function* improve(
  { problem, start, route, meter }: Setting,
  first: readonly Shift[],
  best: Best,
  onlyProof = false,
): Turns<void> {
  const ownMeter = meter.split(onlyProof ? 0 : SHORTENER_MEMORY);
  let shortener: Shortener | undefined;
  function* shorten(shifts: readonly Shift[]): Improving {
    shortener ??= new Shortener(problem, start, ownMeter);
    yield* shortener.improve(shifts);
  }
  const fewest = new FewestSteps(problem, start, best.steps, meter);
  let proof: Improving | undefined = withinMemory(fewest.improve());
  let shortening = onlyProof ? undefined : withinMemory(shorten(first));
  // The turns that the shortener is owed.
  for (let owed = -HEAD_START; best.lowerBound < best.steps && (proof || shortening); ) {
    const isShortening = !proof || (shortening !== undefined && owed > 0);
    owed += shortenersShare(best) - Number(isShortening);
    const { done, value: shifts } = (isShortening ? shortening : proof)!.next();
    if (shifts) {
      best.keep((yield* route.ofShifts(shifts)).moves);
      fewest.beat(best.steps);
      if (!isShortening && !onlyProof) shortening = withinMemory(shorten(shifts));
    }
    if (done && isShortening) shortening = undefined;
    else if (done) proof = undefined;
    best.lowerBound = Math.max(best.lowerBound, fewest.lowerBound);
    yield;
  }
}

/** The same work, which ends if it runs out of memory, so that the other can go on. */
function* withinMemory(work: Improving): Improving {
  try {
    yield* work;
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
  }
}
