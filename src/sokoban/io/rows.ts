import { GameError, orError } from "../../shared/engine/GameError.js";
import type { DeclaredNotation } from "../../shared/engine/Referee.js";
import type { Source } from "../../shared/engine/Source.js";
import { foundBoard } from "./findBoards.js";
import type { Level } from "./Level.js";
import { openLevel } from "./Level.js";
import { Parser, readersOf } from "./Parser.js";

/**
 * Reads a board whose every line is a row, and ends in a line feed. So none is passed over as a title, a size or a note,
 * though the course's board may have its axis. Throws a GameError.
 */
export function readRows(source: Source, notation: DeclaredNotation | undefined): Level {
  const { text } = source;
  const { declared } = readersOf(notation);
  const parser = new Parser(source, notation);
  const level = orError(() => parser.level());
  const lines = text.split("\n").slice(0, -1);
  const isAxis = (line: string) =>
    !(level instanceof GameError) && level.notation === "course" && /^ +\d[\d ]*$/.test(line);
  if (!(level instanceof GameError) && level.board.height === lines.filter((line) => !isAxis(line)).length)
    return level;

  if (declared && !lines.includes("")) {
    const file = parser.parse();
    const all = { top: 0, start: 0, end: text.length };
    const block = { ...all, notation: "xsb", declared, isPlayable: true, around: all } as const;
    return openLevel(file, foundBoard(source, text, block, 1, null));
  }
  const [found] = parser.parse().boards;
  if (level instanceof GameError && (level.code !== "no-level" || !found)) throw level;
  const stray = found && found.offset === 0 ? Math.min(found.rows().length, text.length - 1) : 0;
  throw new GameError("bad-board", `item ${source.lineAt(stray)} of the board is not one of its rows`, {
    place: source.place(stray),
    help: "give each row as one item, and nothing else; a row starts and ends with a wall",
  });
}
