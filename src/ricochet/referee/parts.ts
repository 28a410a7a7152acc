import type { PartFinder } from "../../shared/engine/Part.js";
import type { JudgeOptions } from "../../shared/engine/Referee.js";
import type { LogLine } from "../../shared/engine/reading/Grammar.js";
import { type Entry, partFinder } from "../../shared/engine/reading/parts.js";
import type { Game, Move } from "../Game.js";
import type { BoardFile } from "../io/boardFile.js";
import type { MoveGrammar } from "../io/MoveGrammar.js";
import { type LogCommand, MoveLog, parseEntry, splitEntries } from "../io/moveLog.js";
import { LogPlayer, playLog } from "./playLog.js";

/** Makes the function that searches a file's lines, those below a `quit` too, for a part that wins on a board. */
export function partsIn(
  grammar: MoveGrammar,
  lines: readonly LogLine[],
  { rules, recordsWith }: JudgeOptions<BoardFile, Game, Move>,
): PartFinder<BoardFile> {
  const { source, text } = grammar;
  return partFinder(grammar, lines, {
    entriesOf({ spans }) {
      const entries: Entry<LogCommand>[] = [];
      for (const { start, end } of spans) {
        splitEntries(text.slice(start, end), (written, index) => {
          const move = parseEntry(written);
          if (move && move.kind !== "quit") entries.push({ move, offset: start + index, length: written.length });
          return move !== undefined;
        });
      }
      return entries;
    },
    trial({ board }: BoardFile) {
      const session = new LogPlayer(board, rules);
      return {
        cost: board.robots.length,
        play: (entry: LogCommand) => session.canPlay(entry) && session.play(entry) !== undefined,
        isSolved: () => session.history.game.isSolved,
        isAtStart: () => session.history.moves.length === 0,
        standing: () => session.standing,
      };
    },
    judge(entries, board) {
      const spans = entries.map(({ offset, length }) => ({ start: offset, end: offset + length }));
      return playLog(new MoveLog(source, text, spans), board, { rules, recordsWith });
    },
  });
}
