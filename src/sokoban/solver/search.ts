import {
  type Aim,
  type Finding,
  gaveUp,
  OutOfMemory,
  type Search,
  solved,
  unsolvable,
} from "../../shared/engine/Solver.js";
import type { Game } from "../Game.js";
import { FinishingMove } from "../moves/FinishingMove.js";
import type { Move } from "../moves/Move.js";
import { anySolution } from "./any/anySolution.js";
import { portfolio } from "./any/portfolio.js";
import { StaticDeadlocks } from "./deadlocks/StaticDeadlocks.js";
import { FewestSteps } from "./fewest/FewestSteps.js";
import type { Placement } from "./model/Maze.js";
import { Meter, type Turns } from "./model/Meter.js";
import { Route, shiftsAmong } from "./model/Route.js";
import type { Shift } from "./model/Shift.js";
import type { ShiftProblem } from "./model/ShiftProblem.js";
import { Shortener } from "./shorter/Shortener.js";

/**
 * Searches on from a game's position: for any solution, unless one is `known`, and then for shorter ones and a proof of
 * the fewest steps. Each move is one step.
 */
export function* search(game: Game, aim: Aim, known?: readonly Move[]): Search<Move> {
  if (game.board.looseCrates === 0) return solved(game.isSolved ? [] : [new FinishingMove()], 0, 0);
  const best = new Best(game);
  if (known) best.keep(known);
  const turns = work(game, aim, best, known);
  try {
    for (;;) {
      const { done, value } = turns.next();
      if (done) return value;
      yield best.finding();
    }
  } catch (error) {
    if (error instanceof OutOfMemory) return best.finding();
    throw error;
  }
}

function* work(game: Game, aim: Aim, best: Best, known: readonly Move[] | undefined): Turns<Finding<Move>> {
  const meter = new Meter(aim.maxMemory);
  const deadlocks = new StaticDeadlocks(game.board, game.mayPull, meter);
  const { problem, start } = deadlocks;
  const deadlock = deadlocks.deadlock(start);
  if (deadlock) return unsolvable(deadlock.reason, 1);
  best.lowerBound = start.crates.reduce((sum, square) => sum + problem.distance[square]!, 0);
  if (meter.endsTurn()) yield;

  const route = new Route(problem, start, meter);
  const path = known ? [] : yield* anySolution(problem, start, meter, portfolio(problem, start, meter, aim.lane));
  if (!path) return unsolvable(`no order of ${game.mayPull ? "moves" : "pushes"} stores every crate`, best.lowerBound);
  const first = yield* known
    ? route.ofShifts(shiftsAmong(problem.maze, start.player, known))
    : route.ofMacroMoves(path);
  best.keep(first.moves);
  if (!aim.any) yield* improve({ problem, start, route, meter }, first.shifts, best, aim.onlyProof);
  return best.finding();
}

/** The best that a search has so far. */
class Best {
  /** No solution has fewer steps than this. */
  lowerBound = 1;
  private moves: readonly Move[] | undefined;

  constructor(private readonly game: Game) {}

  get steps(): number {
    return this.moves?.length ?? Number.POSITIVE_INFINITY;
  }

  /** Plays a solution first, so that none is given that the rules have not accepted. Each move is one step. */
  keep(moves: readonly Move[]): void {
    const game = this.game.clone();
    for (const move of moves) game.play(move);
    if (!game.isSolved) throw new Error("the solver's moves do not solve the board");
    if (moves.length < this.steps) this.moves = moves;
  }

  finding(): Finding<Move> {
    return this.moves ? solved(this.moves, this.steps, this.lowerBound) : gaveUp(this.lowerBound);
  }
}

/** The shortener's share of the memory. */
const SHORTENER_MEMORY = 1 / 4;
/** The turns that the proof has to itself. They are enough for most small levels. */
const HEAD_START = 30;

/** The search so far. */
interface Setting {
  readonly problem: ShiftProblem;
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
function* improve(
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
