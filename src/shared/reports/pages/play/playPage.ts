import type { Puzzle } from "../../../engine/Puzzle.js";
import type { StartingBoard } from "../../../engine/Referee.js";
import type { PlayPage } from "../PageData.js";

/**
 * The page on which to play a board, under the `rules` that the user has given. The board is written anew, so nothing
 * else of its file gets in.
 */
export function playPage(
  { referee, solver, codec }: Puzzle,
  board: StartingBoard,
  settings: Omit<PlayPage, "kind" | "start" | "board" | "storageKey">,
): PlayPage {
  const rules = referee.rulesOn(board, settings.rules);
  const start = codec.writeGame(solver.start(board, rules));
  // All pages that are opened from files may share one storage. The same command always finds the same games there.
  const storageKey = JSON.stringify([settings.title, start, settings.rules]);
  return { kind: "play", start, board: referee.writeBoard(board), storageKey, ...settings, rules };
}
