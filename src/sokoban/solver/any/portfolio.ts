// Which searches are tried on a position. Each kind of level has its own that is best, and no sign says which.

import { cached } from "../../../shared/engine/lists.js";
import type { Lane } from "../../../shared/engine/Solver.js";
import { DeadlockLearner } from "../deadlocks/DeadlockLearner.js";
import { DistanceTables } from "../model/DistanceTables.js";
import { scramble } from "../model/Layout.js";
import type { Placement } from "../model/Maze.js";
import { type Meter, TURN, type Turns } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { FeatureSearch, type Knowledge, type Strategy } from "./FeatureSearch.js";
import { GreedySearch } from "./GreedySearch.js";
import { Hotspots } from "./Hotspots.js";
import { PackingPlan } from "./PackingPlan.js";
import { packingOrder } from "./packingOrder.js";
import type { Explorer } from "./Tree.js";

/** With more squares times targets than this, one step of a search by features would take too long. */
const MAX_FEATURE_SIZE = 100_000;
/** A maze smaller than this may be searched in full, so the greedy search gets more of the work. */
const CRAMPED_SQUARES = 90;
/** The most searches by features. It takes some minutes until all have begun. */
const SEARCHES = 64;
/** The work that each search has had without a gain, before one more joins them. */
const PATIENCE = 3_000_000;
/** The work that the first search may spend on its packing order. Later ones may spend up to ten times as much. */
const PLANNING = 700_000;

/** An explorer that is set up only if its turn comes. */
export interface Entrant {
  /** Whether it starts from the stored crates, and shifts them back to the start. */
  readonly isBackward: boolean;
  /** Its fixed share of all the work. Those that have none take turns with the rest. */
  readonly share?: number;
  /** How long the others must have stalled before it begins. */
  readonly handicap: number;
  setUp(): Turns<Explorer>;
}

/** A search by features: its direction, its packing order and its strategy. */
interface Recipe extends Strategy {
  readonly isBackward: boolean;
  /** The share of the starting squares, the farthest first, that the last crates are taken to come from. At 0, there is no order. */
  readonly sources: number;
}

const PLAIN = {
  isBackward: false,
  sources: 0.1,
  nears: false,
  tidies: true,
  cools: false,
  weight: 0,
  inherits: false,
} as const;

/** The first recipes. Between them they solve the most. */
const OPENING: readonly Omit<Recipe, "seed">[] = [
  { ...PLAIN, tidies: false, weight: 1 },
  { ...PLAIN, cools: true, weight: 1 },
  { ...PLAIN, isBackward: true, sources: 0, nears: true },
  { ...PLAIN, sources: 1, nears: true },
  { ...PLAIN, inherits: true },
  { ...PLAIN, isBackward: true, tidies: false },
  { ...PLAIN, sources: 1, tidies: false, weight: 1 },
];

/** Where most crates start stored, nearly every move looks like a loss. This recipe then comes before the opening. */
const FOR_STORED = { ...PLAIN, sources: 0, inherits: true };

/** After the opening, each recipe mixes the same choices in its own way. The mixes are the same in every run. */
function recipeOf(seed: number, isMostlyStored: boolean): Recipe {
  const opening = (isMostlyStored ? [FOR_STORED, ...OPENING] : OPENING)[seed];
  if (opening) return { ...opening, seed };
  let choices = 0;
  const oneIn = (odds: number) => (scramble(scramble(seed) + ++choices) >>> 8) % odds === 0;
  const [isBackward, nears, tidies, inherits] = [seed % 3 === 2, oneIn(3), oneIn(2), oneIn(3)];
  const sources = oneIn(4) ? 1 : oneIn(8) ? 0 : 0.1;
  return { isBackward, sources, nears, tidies, inherits, cools: oneIn(2), weight: oneIn(2) ? 1 : 0, seed };
}

/** The searches for a position, the greedy one first. Threads that work on the same position each take a `lane` of them. */
export function portfolio(
  problem: ShiftProblem,
  start: Placement,
  meter: Meter,
  { index, count }: Lane = { index: 0, count: 1 },
): Entrant[] {
  const { maze, targets } = problem;
  const isHuge = maze.size * targets.length > MAX_FEATURE_SIZE;
  const cramping = Math.min(4, (CRAMPED_SQUARES / maze.size) ** 3);
  const greedy: Entrant = {
    isBackward: false,
    share: index === 0 ? (count * cramping) / (count * cramping + 7) : 0,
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
  const knowledgeIn = cached((isBackward: boolean) =>
    knowledgeOf(isBackward ? problem.backTo(start.crates, meter) : problem, start.crates.length, meter),
  );
  const isMostlyStored = 2 * start.crates.filter((square) => maze.isStorage[square]).length > start.crates.length;
  const recipes = Array.from({ length: SEARCHES }, (_, place) => recipeOf(place * count + index, isMostlyStored));
  const byFeatures = recipes
    .filter(({ isBackward }) => hasOneEnd || !isBackward)
    .map(
      ({ isBackward, sources, ...strategy }, place): Entrant => ({
        isBackward,
        // The first three begin almost at once. The rest wait as long in any lane, so that more threads search deeper.
        handicap: (place * TURN) / 2 + Math.max(0, strategy.seed - 2) * PATIENCE,
        *setUp() {
          const knowledge = knowledgeIn(isBackward);
          const root = isBackward ? { crates: targets } : start;
          const way = knowledge.problem;
          const work = Math.min(1 + strategy.seed, 10) * PLANNING;
          const order =
            hasOneEnd && sources > 0
              ? yield* packingOrder(way, root.crates, { sources, seed: strategy.seed, work }, meter)
              : [{ player: 0, crates: way.targets }];
          if (strategy.cools) knowledge.hotspots ??= yield* Hotspots.of(way, meter);
          return new FeatureSearch(knowledge, root, yield* PackingPlan.of(way, order, meter), strategy, meter);
        },
      }),
    );
  return [greedy, ...byFeatures];
}

function knowledgeOf(problem: ShiftProblem, crates: number, meter: Meter): Knowledge {
  const { pushes, pulls } = problem.shifts;
  const learner = pushes && pulls ? undefined : new DeadlockLearner(problem, crates, meter);
  return { problem, tables: new DistanceTables(problem, crates, meter), learner };
}
