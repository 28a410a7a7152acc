import { LIMITS } from "../../shared/engine/limits.js";
import { sumOf } from "../../shared/engine/lists.js";
import type { PartFinder } from "../../shared/engine/Referee.js";
import type { LogLine } from "../../shared/engine/reading/Grammar.js";
import { type Entry, partFinder } from "../../shared/engine/reading/parts.js";
import { Game } from "../Game.js";
import type { Level } from "../io/Level.js";
import { rulesOn } from "../io/Level.js";
import type { Log } from "../io/Log.js";
import { tooManySteps } from "../io/Log.js";
import type { Contents } from "../io/Parser.js";
import type { Move } from "../moves/Move.js";
import type { SokobanOptions } from "./chooseBoard.js";
import { playLog, standingOf } from "./playLog.js";

/** Copying so many squares takes about as long as one move. */
const SQUARES_A_MOVE = 32;

/** Makes the function that searches some lines of a file for a part that does well on a level. */
export function partsIn(
  { source, grammar }: Contents,
  lines: readonly LogLine[],
  { rules, recordsWith }: SokobanOptions,
): PartFinder<Level> {
  return partFinder(grammar, lines, {
    entriesOf(log) {
      if (log.survey().steps > LIMITS.searchedMoves) throw tooManySteps(LIMITS.searchedMoves);
      const entries: Entry<Move>[] = [];
      log.read((move, offset) => entries.push({ move, offset, length: log.lengthAt(offset) }));
      return entries;
    },
    trial(level: Level) {
      const game = new Game(level.board, rulesOn(level, rules));
      return {
        cost: (level.board.width * level.board.height) / SQUARES_A_MOVE,
        play: (move: Move) => game.canPlay(move) && game.play(move) !== undefined,
        isSolved: () => game.isSolved,
        isAtStart: () =>
          game.board.playerCell === level.board.playerCell && game.counts.pushes + game.counts.pulls === 0,
        standing: () => standingOf(game, level.board),
      };
    },
    judge: (entries, level) => playLog(source, logOf(entries), level, { rules, recordsWith }),
  });
}

function logOf(entries: readonly Entry<Move>[]): Log {
  const lengths = new Map(entries.map(({ offset, length }) => [offset, length]));
  return {
    notation: "course",
    start: entries[0]?.offset ?? 0,
    end: entries.at(-1)?.offset ?? 0,
    survey: () => ({ entries: entries.length, steps: sumOf(entries, ({ move }) => move.steps), warnings: [] }),
    read(visit) {
      for (const { move, offset } of entries) visit(move, offset);
    },
    lengthAt: (offset) => lengths.get(offset) ?? 1,
  };
}
