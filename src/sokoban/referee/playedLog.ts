import type { PlayedLog } from "../../shared/core/PlayedLog.js";
import type { Source } from "../../shared/core/Source.js";
import type { Board } from "../Board.js";
import { Game, type GameRules } from "../Game.js";
import type { Log } from "../io/Log.js";
import type { Move } from "../moves/Move.js";

/** A well-formed log on its starting board, to be played again. */
export function playedLog({ text }: Source, log: Log, board: Board, rules?: GameRules): PlayedLog<Game, Move> {
  return {
    text,
    replay(onPlayed, onUnplayed) {
      const game = new Game(board, rules);
      let isLegal = true;
      onPlayed(log.start, 0, game, undefined);
      log.read((move, offset) => {
        isLegal &&= game.canPlay(move);
        if (isLegal) onPlayed(offset, log.lengthAt(offset), game, game.play(move));
        else onUnplayed(offset, log.lengthAt(offset));
      });
    },
  };
}
