import type { Aim, Finding, Search } from "../../shared/engine/Solver.js";
import { solved, unsolvable } from "../../shared/engine/search/findings.js";
import { OutOfMemory } from "../../shared/engine/search/Memory.js";
import type { Game } from "../Game.js";
import { FinishingMove } from "../moves/FinishingMove.js";
import type { Move } from "../moves/Move.js";
import { anySolution } from "./any/anySolution.js";
import { Best } from "./Best.js";
import { StaticDeadlocks } from "./deadlocks/StaticDeadlocks.js";
import { improve } from "./improve.js";
import { Meter, type Turns } from "./model/Meter.js";
import { Route } from "./model/Route.js";
import { shiftsAmong } from "./model/steps.js";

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
  const path = known ? [] : yield* anySolution(problem, start, meter);
  if (!path) return unsolvable(`no order of ${game.mayPull ? "moves" : "pushes"} stores every crate`, best.lowerBound);
  const first = yield* known
    ? route.ofShifts(shiftsAmong(problem.maze, start.player, known))
    : route.ofMacroMoves(path);
  best.keep(first.moves);
  if (!aim.any) yield* improve({ problem, start, route, meter }, first.shifts, best, aim.onlyProof);
  return best.finding();
}
