import { orError } from "../../shared/engine/GameError.js";
import { History } from "../../shared/engine/play/History.js";
import type { ConsoleRules } from "../../shared/engine/Referee.js";
import { Game, type Move } from "../Game.js";
import type { BoardFile } from "../io/boardFile.js";
import { parseEntry } from "../io/moveLog.js";
import { drawGame, lastPicture } from "../io/picture.js";

/** The console game: a command on each line, until a win or `quit`. */
export const consoleRules: ConsoleRules<BoardFile> = {
  play({ board }, lines) {
    const history = new History<Game, Move>(new Game(board));
    for (const entry of lines.flatMap((line) => parseEntry(line.trim()) ?? [])) {
      if (entry.kind === "quit" || history.game.isSolved) break;
      orError(() => (entry.kind === "move" ? history.play(entry.move) : history[entry.kind]()));
    }
    const { game, moves } = history;
    return { picture: drawGame(game), wonIn: game.isSolved ? moves.length : undefined };
  },
  lastPicture,
};
