import { LostBudget } from "../../shared/engine/LostBudget.js";
import { sumOf } from "../../shared/engine/lists.js";
import type { Coach } from "../../shared/engine/play/Hints.js";
import type { Remark } from "../../shared/engine/play/UI.js";
import { OutOfMemory } from "../../shared/engine/Solver.js";
import { figure } from "../../shared/engine/text/words.js";
import type { GameRules } from "../Game.js";
import { Game } from "../Game.js";
import { AbstractMove } from "../moves/AbstractMove.js";
import type { Move } from "../moves/Move.js";
import { StaticDeadlocks } from "../solver/deadlocks/StaticDeadlocks.js";
import { findLoss, Solvability } from "../solver/lost.js";
import { Meter } from "../solver/model/Meter.js";
import { search } from "../solver/search.js";

/** In MiB, for what is worked out once about the board. */
const DEADLOCK_MEMORY = 200;

/** What Sokoban can tell a player who begins at the position of `first`, and plays on by these rules. */
export function coachFor(first: Game, rules: GameRules): Coach<Game, Move> {
  const start = new Game(first.board, rules);
  const deadlocks = deadlocksOf(start);
  return {
    unit: "step",
    lengthOf: (moves) => sumOf(moves, ({ steps }) => steps),
    search: (game, aim) => search(new Game(game.board, rules), aim),
    advise,
    lossIn({ board }) {
      const deadlock = deadlocks?.deadlock(deadlocks.problem.maze.placementOf(board));
      if (!deadlock) return undefined;
      const text = `The level ${board.equals(start.board) ? "cannot" : "can no longer"} be solved: ${deadlock.reason}.`;
      return { text, squares: deadlock.squares };
    },
    // A pull undoes any push, so a game with pulls is lost only if it always was.
    blame: (moves) => (start.mayPull || moves.some(({ kind }) => kind === "pull") ? undefined : blame(start, moves)),
  };
}

function deadlocksOf({ board, mayPull }: Game): StaticDeadlocks | undefined {
  try {
    return new StaticDeadlocks(board, mayPull, new Meter(DEADLOCK_MEMORY));
  } catch (error) {
    if (error instanceof OutOfMemory) return undefined;
    throw error;
  }
}

/** Names the push that lost, and marks its crate where that stands now. Each move is one step. */
function blame(start: Game, moves: readonly Move[]): Remark | undefined {
  const solvability = new Solvability(start.board, LostBudget.forGames());
  const { push, exact } = findLoss(start.clone(), (visit) => moves.forEach(visit), solvability);
  if (!push) return undefined;
  const to = solvability.deadlocks.problem.maze.positionOf(push.to);
  const game = start.clone();
  let crate = to;
  for (const [index, move] of moves.entries()) {
    game.play(move);
    if (index >= push.move && String(game.board.player) === String(crate))
      crate = crate.toward((move as AbstractMove).direction, 1);
  }
  const which = `step ${figure(push.move)}${exact ? "" : " at the latest"}`;
  const how = `pushed the marked crate ${(moves[push.move - 1] as AbstractMove).direction} to ${to}`;
  return {
    text: `The game was lost ${exact ? "at" : "by"} ${which}, which ${how}. Go back to just before it?`,
    squares: [game.board.square(crate)],
    backTo: push.move - 1,
  };
}

/** Names the next push or pull. The way there is the player's to find. */
function advise(start: Game, solution: readonly Move[]): Remark {
  const game = start.clone();
  for (const move of solution) {
    const { player } = game.board;
    const made = game.play(move);
    if (!(made instanceof AbstractMove) || made.kind === "walk") continue;
    const crate = player.toward(made.direction, made.kind === "push" ? 1 : -1);
    return {
      text: `Try to ${made.kind} the crate at ${crate} ${made.direction}.`,
      squares: [game.board.square(crate)],
    };
  }
  return { text: "There is nothing to move: press Finish." };
}
