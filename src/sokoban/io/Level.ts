import type { DeclaredNotation } from "../../shared/core/DeclaredNotation.js";
import type { Diagnostic } from "../../shared/core/Diagnostic.js";
import { GameError } from "../../shared/core/GameError.js";
import type { StartingBoard } from "../../shared/core/Referee.js";
import type { Result } from "../../shared/core/Result.js";
import type { Source } from "../../shared/core/Source.js";
import { listed, plural, quoted } from "../../shared/text/words.js";
import type { Board } from "../Board.js";
import { writeCourseBoard } from "./course/courseBoard.js";
import { dialectOf } from "./Dialect.js";
import { foreignBoard } from "./foreignBoard.js";
import type { Legend } from "./Legend.js";
import { levelWarnings, unclearTitle } from "./levelWarnings.js";
import type { FoundBoard, Notation, Outline } from "./Outline.js";
import { readOutline } from "./readOutline.js";
import { WALL_ADDED, walled } from "./xsb/outerWall.js";
import { fitsXsb, writeXsbBoard } from "./xsb/xsbBoard.js";

/** A starting board, with where it came from and how it was written. */
export interface Level extends StartingBoard {
  readonly board: Board;
  readonly notation: Notation;
  /** The glyphs, if they are declared ones. */
  readonly legend?: Legend | undefined;
  readonly name: Result["level"];
}

/** Reads the one board of a file, or the one that `level` picks. Throws a GameError. */
export function readLevel(source: Source, level?: string, notation?: DeclaredNotation): Level {
  const outline = readOutline(source, notation);
  return openLevel(source, outline, pickBoard(source, outline, level, notation), level);
}

/** Reads one board of an outline, which a user may have picked by typing `level`. Throws a GameError. */
export function openLevel(source: Source, outline: Outline, entry: FoundBoard, level?: string): Level {
  const board = entry.read();
  const warnings = levelWarnings(outline, entry, board);
  return {
    file: source.name,
    board,
    notation: entry.notation,
    legend: entry.legend,
    name: levelName(outline, entry),
    isTrivial: board.looseCrates === 0,
    warnings: level === undefined ? warnings : [...ambiguous(outline, entry, level), ...warnings],
  };
}

/** A board's place in its collection. A file with one bare board is no collection. */
export function levelName({ boards }: Outline, { number, title, notation }: FoundBoard): Result["level"] {
  return boards.length > 1 || (notation === "xsb" && title !== null) ? { number, title } : null;
}

/**
 * Picks a board by position, if `level` is all digits, or else by title. No position is 0, so that is a title too.
 * Throws a GameError.
 */
export function pickBoard(
  source: Source,
  { boards }: Outline,
  level: string | undefined,
  notation?: DeclaredNotation,
): FoundBoard {
  const { name } = source;
  if (boards.length === 0) {
    const legend = dialectOf(notation).boards?.legend;
    const help = legend?.help ?? "a board is rows like 2|#|O|X|+|#| or, in XSB, at least three rows like #@$.#";
    throw foreignBoard(source, legend) ?? new GameError("no-board", `${name} holds no board`, { help });
  }
  const matches = boards.filter((board) => {
    if (level === undefined) return true;
    return isPosition(level) ? board.number === Number(level) : hasTitle(board, level);
  });
  const [match, another] = matches;
  if (match && !another) return match;

  const held = plural(boards.length, "level");
  const titled = level !== undefined && !match && boards.find((board) => hasTitle(board, level));
  const libraryHelp = titled
    ? `a number is a position: the level with that title is ${titled.number}`
    : `name a level by its title, or by its position from 1 to ${boards.length}`;
  const help = { help: `${libraryHelp}, as in --level ${titled ? titled.number : 1}`, libraryHelp };
  if (level === undefined) throw new GameError("no-level", `${name} holds ${held}, and none was picked`, help);
  const numbers = listed(matches.map(({ number }) => String(number)));
  const problem = match ? `levels ${numbers} of ${name} all have the title` : `${name} holds ${held}, but no level`;
  throw new GameError("no-level", `${problem} ${quoted(level)}`, help);
}

function isPosition(level: string): boolean {
  return /^0*[1-9]\d*$/.test(level);
}

/** A title may be given without its quotes, or without the mark of `# One` or `// One`. */
function hasTitle({ title }: FoundBoard, level: string): boolean {
  return title === level || title === `"${level}"` || title?.replace(/^(?:#+|\/\/) +/, "") === level;
}

/** The warning for a level that was picked by a number that is another's title, or by a title that may be another's. */
function ambiguous({ boards, hasUnclearTitles }: Outline, entry: FoundBoard, level: string): Diagnostic[] {
  if (!isPosition(level)) return hasUnclearTitles ? [unclearTitle(entry)] : [];
  const other = hasTitle(entry, level) ? undefined : boards.find((board) => hasTitle(board, level));
  if (!other) return [];
  const message = `${level} was taken as a position, but level ${other.number} has ${quoted(level)} as its title`;
  return [
    { code: "ambiguous-level", message, help: `if you meant that level, pick ${other.number}`, place: entry.place() },
  ];
}

/** Writes a board so that it reads back, with no final newline. One that XSB cannot hold gets a wall and a comment. */
export function writeBoard(board: Board, notation: Notation = "course"): string {
  if (notation === "course") return writeCourseBoard(board);
  return fitsXsb(board) ? writeXsbBoard(board) : `${writeXsbBoard(walled(board))}\n${WALL_ADDED}`;
}

/** Writes a position of a level as the level was written, where its glyphs allow, with no final newline. */
export function writePosition({ notation, legend }: Level, board: Board): string {
  if (legend?.canWrite(board)) return legend.write(board).join("\n");
  return notation === "xsb" && !legend ? writeXsbBoard(board) : writeCourseBoard(board);
}

/** Writes a starting board so that it reads back, in its own notation where that can hold it. */
export function writeLevel(level: Level): string {
  const { board, notation, legend } = level;
  return `${notation === "xsb" && !legend && !fitsXsb(board) ? writeCourseBoard(board) : writePosition(level, board)}\n`;
}
