import type { Placement } from "../model/Maze.js";
import { type Meter, TURN, type Turns } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";
import { NO_NODE } from "../model/TranspositionTable.js";
import { type Entrant, portfolio } from "./portfolio.js";
import { EXHAUSTED, type Explorer } from "./Tree.js";

/** The work that an explorer does before another may have a go. Short goes would keep the processor's cache cold. */
const GO = 10_000;

interface Racer {
  readonly entrant: Entrant;
  explorer: Explorer | undefined;
  /** The work that it has had since its last gain. */
  had: number;
}

/**
 * Gives positions along some solution, each a macro move of one crate from the last; or nothing, if it is proved that
 * there is none. Several explorers take turns, until one gets there, two meet, or one runs dry. One that has stalled
 * gives way to the others, and to new ones. Throws OutOfMemory.
 */
export function* anySolution(
  problem: ShiftProblem,
  start: Placement,
  meter: Meter,
  entrants = portfolio(problem, start, meter),
): Turns<Placement[] | undefined> {
  const racers = entrants.map((entrant): Racer => ({ entrant, explorer: undefined, had: 0 }));
  for (const began = meter.work; ; ) {
    const before = meter.work;
    const racer = nextOf(racers, before - began);
    racer.explorer ??= yield* racer.entrant.setUp();
    const { gains } = racer.explorer;
    const outcome = go(problem, racer, racers, meter);
    if (outcome && outcome !== EXHAUSTED) return outcome;
    if (outcome && racer.explorer.isComplete) return undefined;
    racer.had = racer.explorer.gains > gains ? 0 : racer.had + meter.work - before;
    if (outcome) racer.had = Number.POSITIVE_INFINITY;
    if (meter.endsTurn()) yield;
  }
}

/** Whose go it is, after so much work. The first has a turn to itself, which is enough for most small levels. */
function nextOf(racers: readonly Racer[], work: number): Racer {
  const waitOf = ({ entrant: { share, handicap }, had }: Racer) => {
    if (share !== undefined) return had <= TURN + share * work ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
    return handicap + had;
  };
  return racers.reduce((next, other) => (waitOf(other) < waitOf(next) ? other : next));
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
