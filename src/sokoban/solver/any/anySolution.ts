import { DeadlockLearner } from "../deadlocks/DeadlockLearner.js";
import { DistanceTables } from "../model/DistanceTables.js";
import type { Placement } from "../model/Maze.js";
import { type Meter, TURN, type Turns } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { NO_NODE } from "../model/TranspositionTable.js";
import { NEARING, PACKING, type Strategy } from "./advisors.js";
import { FeatureSearch, type Knowledge } from "./FeatureSearch.js";
import { GreedySearch } from "./GreedySearch.js";
import { PackingPlan, packingOrder } from "./PackingPlan.js";
import { EXHAUSTED, type Explorer } from "./Tree.js";

/** The work that an explorer does before another may have a go. Short goes would keep the processor's cache cold. */
const GO = 10_000;

interface Racer {
  readonly entrant: Entrant;
  explorer: Explorer | undefined;
  /** The work that it has had, over its share. */
  had: number;
}

/**
 * Gives positions along some solution, each a macro move of one crate from the last; or nothing, if it is proved that
 * there is none. Several explorers take turns, until one gets there, two meet, or one runs dry. Throws OutOfMemory.
 */
export function* anySolution(
  problem: ShiftProblem,
  start: Placement,
  meter: Meter,
  entrants = portfolio(problem, start, meter),
): Turns<Placement[] | undefined> {
  const racers = entrants.map((entrant): Racer => ({ entrant, explorer: undefined, had: entrant.handicap }));
  for (;;) {
    const racer = racers.reduce((next, other) => (other.had < next.had ? other : next));
    const before = meter.work;
    racer.explorer ??= yield* racer.entrant.setUp();
    const outcome = go(problem, racer, racers, meter);
    if (outcome) return outcome === EXHAUSTED ? undefined : outcome;
    racer.had += (meter.work - before) / racer.entrant.share;
    if (meter.endsTurn()) yield;
  }
}

/** Lets a racer have one go, and gives what it came to, if anything. */
function go(problem: ShiftProblem, { entrant, explorer }: Racer, racers: readonly Racer[], meter: Meter) {
  const { layout, nodes } = explorer!.tree;
  const oncoming = racers.flatMap((other) =>
    other.explorer && other.entrant.isBackward !== entrant.isBackward ? other.explorer.tree.nodes : [],
  );
  for (const end = meter.work + GO; meter.work < end; ) {
    const node = explorer!.step();
    if (node === EXHAUSTED) return EXHAUSTED;
    if (node === NO_NODE) continue;
    if (!entrant.isBackward && problem.shiftsLeft(layout) === 0) return nodes.pathTo(node);
    for (const theirs of oncoming) {
      const meeting = theirs.find(layout, layout.player);
      if (meeting === NO_NODE) continue;
      const path = [...nodes.pathTo(node), ...theirs.pathTo(meeting).reverse().slice(1)];
      return entrant.isBackward ? path.reverse() : path;
    }
  }
  return undefined;
}

/** With more squares times targets than this, one step of a search by features would take too long. */
const MAX_FEATURE_SIZE = 100_000;
/** A maze smaller than this may be searched in full, so the greedy search gets more than an even share of the work. */
const CRAMPED_SQUARES = 120;

/** An explorer that is set up only if its turn comes. */
interface Entrant {
  /** Whether it starts from the stored crates, and shifts them back to the start. */
  readonly isBackward: boolean;
  /** Its share of the work, and how much work the others do before it begins. */
  readonly share: number;
  readonly handicap: number;
  setUp(): Turns<Explorer>;
}

/**
 * The searches that are worth running on a position, the greedy one first. Each kind of level has its own that is best.
 */
export function portfolio(problem: ShiftProblem, start: Placement, meter: Meter): Entrant[] {
  const { maze, targets } = problem;
  const isHuge = maze.size * targets.length > MAX_FEATURE_SIZE;
  const greedy: Entrant = {
    isBackward: false,
    share: Math.min(4, (CRAMPED_SQUARES / maze.size) ** 2),
    handicap: 0,
    *setUp() {
      if (meter.endsTurn()) yield;
      const tables = isHuge ? undefined : new DistanceTables(problem, start.crates.length, meter);
      return new GreedySearch(problem, start, tables, meter);
    },
  };
  if (isHuge) return [greedy];

  // With spare storage there is no one end to plan for, or to start back from.
  const hasOneEnd = targets.length === start.crates.length;
  let shared: { knowledge: Knowledge; plan: PackingPlan } | undefined;
  const forward = (strategy: Strategy, share: number, handicap: number): Entrant => ({
    isBackward: false,
    share,
    handicap,
    *setUp() {
      if (!shared) {
        const stages = hasOneEnd ? yield* packingOrder(problem, start.crates, meter) : inAnyOrder(problem);
        const knowledge = knowledgeOf(problem, start.crates.length, meter);
        shared = { knowledge, plan: yield* PackingPlan.of(problem, stages, meter) };
      }
      return new FeatureSearch(shared.knowledge, start, shared.plan, strategy, meter);
    },
  });
  const backward: Entrant = {
    isBackward: true,
    share: 2,
    handicap: 2 * TURN,
    *setUp() {
      const back = problem.backTo(start.crates, meter);
      const plan = yield* PackingPlan.of(back, inAnyOrder(back), meter);
      return new FeatureSearch(knowledgeOf(back, targets.length, meter), { crates: targets }, plan, NEARING, meter);
    },
  };
  return [greedy, forward(PACKING, 2, TURN), forward(NEARING, 3, 1.5 * TURN), ...(hasOneEnd ? [backward] : [])];
}

/** A packing order of one stage. */
function inAnyOrder({ targets }: ShiftProblem): Placement[] {
  return [{ player: 0, crates: targets }];
}

function knowledgeOf(problem: ShiftProblem, crates: number, meter: Meter): Knowledge {
  const { pushes, pulls } = problem.shifts;
  const learner = pushes && pulls ? undefined : new DeadlockLearner(problem, crates, meter);
  return { problem, tables: new DistanceTables(problem, crates, meter), learner };
}
