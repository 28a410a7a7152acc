import type { Placement } from "../model/Maze.js";
import { NEVER } from "../model/Maze.js";
import type { Meter, Turns } from "../model/Meter.js";
import { type Shift, shiftsAlong, undone } from "../model/Shift.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { Frontier, type Meeting } from "./Frontier.js";
import { PairDatabase } from "./PairDatabase.js";

/** A search with fewer nodes than this ends sooner than a second frontier could be set up. */
const ONE_FRONTIER_NODES = 20_000;

/**
 * A* for the fewest steps, from the start and then also back from the end. A solution within the bound that is not yet
 * known passes an open node of each frontier, each with a total within the bound, and is as long as their costs
 * together. So the bound can rise as soon as the two least costs add up to more.
 */
export class FewestSteps {
  /** No solution has fewer steps than this. */
  lowerBound = 0;
  private readonly best: Meeting;
  private backward: Frontier | undefined;

  /** Only solutions of fewer steps than `toBeat` are looked for. */
  constructor(
    private readonly problem: ShiftProblem,
    private readonly start: Placement,
    toBeat: number,
    private readonly meter: Meter,
    private readonly oneFrontierNodes = ONE_FRONTIER_NODES,
  ) {
    this.best = { steps: toBeat, ends: new Map() };
  }

  /** Takes note of a solution that was found in another way. */
  beat(steps: number): void {
    this.best.steps = steps;
  }

  /** Yields at the end of each turn, and yields each shorter solution. Ends with the proof. Throws OutOfMemory. */
  *improve(): Generator<readonly Shift[] | undefined, void> {
    const { problem, start, best, meter } = this;
    const forward = yield* this.frontier(problem, start.crates, [start.player]);
    // With spare storage there is no one end to start back from.
    const hasOneEnd = problem.targets.length === start.crates.length;
    while (this.lowerBound < best.steps) {
      if (!this.backward && hasOneEnd && forward.nodes.count > this.oneFrontierNodes) yield* this.startBack(forward);
      const toBeat = best.steps;
      this.step(forward);
      if (best.steps < toBeat) yield this.shiftsOfBest(forward);
      if (meter.endsTurn()) yield;
    }
  }

  private *frontier(problem: ShiftProblem, crates: Int32Array, players: readonly number[]): Turns<Frontier> {
    const pairs = crates.length > 1 ? yield* PairDatabase.of(problem, this.meter) : undefined;
    const frontier = new Frontier(problem, crates, problem === this.problem, pairs, this.best, this.meter);
    for (const player of players) frontier.startAt(player);
    frontier.raiseBound(this.lowerBound);
    return frontier;
  }

  private *startBack(forward: Frontier): Turns<void> {
    const { maze, targets, distance } = this.problem;
    const sides = Array.from(targets, (target) => [...maze.next.subarray(4 * target, 4 * target + 4)]).flat();
    const ends = sides.filter((square) => square !== 0 && distance[square] !== 0);
    this.backward = yield* this.frontier(this.problem.backTo(this.start.crates, this.meter), targets, ends);
    this.backward.oncoming = forward;
    forward.oncoming = this.backward;
  }

  /** Expands the frontier that has fewer nodes, or else raises the bound. */
  private step(forward: Frontier): void {
    const { backward } = this;
    if (forward.leastCost + (backward ? backward.leastCost : 0) <= this.lowerBound) {
      (backward && backward.nodes.count < forward.nodes.count ? backward : forward).expand();
    } else {
      const next = forward.leastCost === NEVER ? forward.leastBeyond : this.lowerBound + 1;
      this.lowerBound = Math.min(next, this.best.steps);
      forward.raiseBound(this.lowerBound);
      backward?.raiseBound(this.lowerBound);
    }
  }

  private shiftsOfBest(forward: Frontier): Shift[] {
    const partOf = (frontier: Frontier | undefined) => {
      const end = frontier && this.best.ends.get(frontier);
      return frontier && end !== undefined ? shiftsAlong(this.problem.maze, frontier.nodes.pathTo(end)) : [];
    };
    return [...partOf(forward), ...partOf(this.backward).map(undone).reverse()];
  }
}
