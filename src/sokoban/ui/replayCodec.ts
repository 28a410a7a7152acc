import type { ReplayCodec } from "../../shared/engine/Referee.js";
import { Board } from "../Board.js";
import { Game } from "../Game.js";
import { MOVES } from "../io/course/courseMoves.js";
import { type Move, NO_STEP } from "../moves/Move.js";

/** Boards and moves as they print themselves. */
export const codec: ReplayCodec<Game, Move> = {
  writeGame: String,
  readGame(text, rules) {
    const rows = text.split("\n");
    return new Game(Board.of(rows, rows[0]?.length ?? 0), rules);
  },
  writeEntry: String,
  // The one entry that no log can hold is a step that the rules skipped.
  playEntry: (game, text) => game.play(MOVES.get(text) ?? NO_STEP),
};
