import type { Result } from "../../shared/engine/Result.js";
import type { Source } from "../../shared/engine/Source.js";
import { Game } from "../Game.js";
import type { Level } from "../io/Level.js";
import type { Log } from "../io/Log.js";
import { picture } from "../io/picture.js";
import type { Deadlock } from "../solver/deadlocks/StaticDeadlocks.js";
import { findLoss } from "../solver/lost/findLoss.js";
import type { Push } from "../solver/lost/Pushes.js";
import { Solvability } from "../solver/lost/Solvability.js";
import type { Maze } from "../solver/model/Maze.js";
import type { SokobanOptions } from "./chooseBoard.js";

/** A game as its log left it: at the end, or just before the move with the number `illegalAt`. */
interface Ending {
  readonly game: Game;
  readonly illegalAt?: number;
}

/**
 * Finds the move that lost a game, if it is proved that pushing can no longer solve it. Without a budget it uses only
 * the proofs that take no search.
 */
export function lostMove(
  source: Source,
  log: Log,
  level: Level,
  { game, illegalAt }: Ending,
  { lostBudget: budget, isForJson }: SokobanOptions,
): Pick<Result, "lost" | "isSearchCutShort"> {
  // A pull undoes any push.
  if (game.mayPull) return {};
  const wasShort = budget?.isRunningLow;
  const solvability = new Solvability(level.board, budget);
  const { deadlocks } = solvability;
  const { maze } = deadlocks.problem;
  const end = maze.placementOf(game.board);
  const verdict = deadlocks.isDead(end) ? "unsolvable" : solvability.verdictOn(end);
  if (verdict !== "unsolvable") return { isSearchCutShort: wasShort && verdict === "unknown" };

  let number = 0;
  const { push, placement, exact } = findLoss(
    new Game(level.board, game.rules),
    (visit) => log.read((move, offset) => ++number < (illegalAt ?? Number.POSITIVE_INFINITY) && visit(move, offset)),
    solvability,
  );
  const { reason, squares } = deadlocks.deadlock(placement) ?? blamePush(maze, exact ? push : undefined);
  const lost = {
    move: push?.move ?? 0,
    exact,
    reason,
    squares,
    illegalAt,
    picture: isForJson ? undefined : picture(maze.boardWith(placement), level, squares),
    place: push && source.place(push.offset, log.lengthAt(push.offset)),
  };
  return { lost, isSearchCutShort: wasShort && !exact };
}

/** The reason when only a search has found the position dead. */
function blamePush(maze: Maze, push: Push | undefined): Deadlock {
  const reason = "no order of pushes stores every crate";
  if (!push) return { reason, squares: [] };
  const position = maze.positionOf(push.to);
  return { reason: `with a crate pushed to ${position}, ${reason}`, squares: [maze.board.square(position)] };
}
