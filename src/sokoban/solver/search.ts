import type { Aim, Finding, Search } from "../../shared/core/Solver.js";
import { gaveUp, solved, unsolvable } from "../../shared/core/search/findings.js";
import { OutOfMemory } from "../../shared/core/search/Memory.js";
import type { Game } from "../Game.js";
import { FinishingMove } from "../moves/FinishingMove.js";
import type { Move } from "../moves/Move.js";
import { NEVER } from "./distances.js";
import { FewestSteps } from "./FewestSteps.js";
import { Glance } from "./Glance.js";
import { Layout } from "./Layout.js";
import { Meter } from "./Meter.js";
import { Route } from "./Route.js";

/** Searches on from a game's position for the fewest steps. Each move is one step. */
export function* search(game: Game, { maxMemory }: Aim): Search<Move> {
  if (game.board.looseCrates === 0) return solved(game.isSolved ? [] : [new FinishingMove()], 0, 0);
  const meter = new Meter(maxMemory);
  let best: Finding<Move> = gaveUp(1);
  try {
    const glance = new Glance(game.board, game.mayPull, meter);
    const { problem, start } = glance;
    const deadlock = glance.deadlock(start);
    if (deadlock) return unsolvable(deadlock.reason, 1);
    const fewest = new FewestSteps(problem, start, NEVER, meter);
    const turns = fewest.run();
    let turn = turns.next();
    for (; !turn.done; turn = turns.next()) {
      best = gaveUp(Math.max(1, fewest.lowerBound));
      yield best;
    }
    if (!turn.value) return unsolvable("no order of moves stores every crate", best.lowerBound);
    const layout = new Layout(problem.maze, start.crates.length, meter).place(start);
    const route = new Route(layout);
    for (const { player, crates } of turn.value.slice(1)) {
      const to = crates.find((square) => layout.occupant[square] === 0)!;
      route.shift(layout.crates.find((square) => !crates.includes(square))!, to, player);
    }
    const replay = game.clone();
    for (const move of route.moves) replay.play(move);
    if (!replay.isSolved) throw new Error("the solver's moves do not solve the board");
    return solved(route.moves, route.moves.length, route.moves.length);
  } catch (error) {
    if (error instanceof OutOfMemory) return best;
    throw error;
  }
}
