import { NEVER } from "./distances.js";
import { FewestSteps } from "./FewestSteps.js";
import type { Placement } from "./Maze.js";
import type { Meter, Turns } from "./Meter.js";
import type { Problem } from "./Problem.js";

/** Gives the positions along some solution, or nothing if it is proved that there is none. Throws OutOfMemory. */
export function anySolution(problem: Problem, start: Placement, meter: Meter): Turns<Placement[] | undefined> {
  return new FewestSteps(problem, start, NEVER, meter).run();
}
