import type { Diagnostic } from "../../shared/engine/GameError.js";
import { GameError, orError } from "../../shared/engine/GameError.js";
import type { StartingBoard } from "../../shared/engine/Referee.js";
import type { LevelName } from "../../shared/engine/Result.js";
import type { Source } from "../../shared/engine/Source.js";
import { listed, plural, quoted } from "../../shared/engine/text/words.js";
import { Board } from "../Board.js";
import type { GameRules } from "../Game.js";
import { CRATE, STORED_CRATE } from "../pieces/CratePiece.js";
import { STORED_PLAYER } from "../pieces/PlayerPiece.js";
import { STORAGE } from "../pieces/StoragePiece.js";
import type { FoundBoard, Legend, Notation } from "./Legend.js";
import { unreadBoard } from "./unreadBoard.js";

/** The boards of a file. */
export interface Boards {
  readonly source: Source;
  readonly boards: readonly FoundBoard[];
  /** The glyphs that were declared for them, if any were. */
  readonly legend: Legend | undefined;
  /** Whether their titles could as well belong to the boards on their other side. */
  readonly hasUnclearTitles: boolean;
}

/** A starting board, with where it came from and how it was written. */
export interface Level extends StartingBoard {
  readonly board: Board;
  readonly notation: Notation;
  /** The glyphs, if they are declared ones. */
  readonly legend?: Legend | undefined;
  readonly name: LevelName | null;
  readonly origin: { readonly file: Boards; readonly found: FoundBoard };
}

/** Reads one board of a file, which a user may have picked by typing `pick`. Throws a GameError. */
export function openLevel(file: Boards, found: FoundBoard, pick?: string): Level {
  if (pick !== undefined && !isPosition(pick)) requireClearTitle(file, found);
  const board = found.read();
  const warnings = [
    pick !== undefined && isPosition(pick) ? ambiguousPosition(file, found, pick) : undefined,
    found.notation === "xsb" ? unbalanced(board, found) : undefined,
    board.looseCrates === 0 ? finalPosition(file, found, board) : undefined,
  ];
  return {
    file: file.source.name,
    board,
    notation: found.notation,
    legend: found.legend,
    name: levelName(file, found),
    origin: { file, found },
    isTrivial: board.looseCrates === 0,
    warnings: warnings.filter((warning) => warning !== undefined),
  };
}

/**
 * The rules of a game on this level. Unless the `given` rules say, pulls are legal on the course's board and on no
 * other, as published levels are meant to be solved by pushing alone.
 */
export function rulesOn({ notation }: Pick<Level, "notation">, given?: GameRules) {
  const { skipBlocked, stopAtWin, maxSteps, pulls = notation === "course" } = given ?? {};
  return { skipBlocked, stopAtWin, maxSteps, pulls };
}

/** A board's place in its collection. A file with one bare board is no collection. */
export function levelName({ boards }: Boards, { number, title, notation }: FoundBoard): LevelName | null {
  return boards.length > 1 || (notation === "xsb" && title !== null) ? { number, title } : null;
}

/** Picks a board by position, if `pick` is a number above 0, or else by title. Throws a GameError. */
export function pickBoard({ source, boards, legend }: Boards, pick: number | string | undefined): FoundBoard {
  const { name } = source;
  if (boards.length === 0) {
    const help = legend?.help ?? "a board is rows like 2|#|O|X|+|#| or, in XSB, at least three rows like #@$.#";
    throw unreadBoard(source, legend) ?? new GameError("no-board", `${name} holds no board`, { help });
  }
  const level = pick?.toString();
  const titled = (level: string) => boards.filter((board) => hasTitle(board, level));
  const atPosition = (level: string) => boards.slice(Number(level) - 1, Number(level));
  const matches = level === undefined ? boards : isPosition(level) ? atPosition(level) : titled(level);
  const [match, another] = matches;
  if (match && !another) return match;

  const held = plural(boards.length, "level");
  const [meant] = level !== undefined && !match ? titled(level) : [];
  const libraryHelp = meant
    ? `a number is a position: the level with that title is ${meant.number}`
    : `name a level by its title, or by its position from 1 to ${boards.length}`;
  const help = { help: `${libraryHelp}, as in --level ${meant?.number ?? 1}`, libraryHelp };
  if (level === undefined) throw new GameError("no-level", `${name} holds ${held}, and none was picked`, help);
  const numbers = listed(matches.map(({ number }) => String(number)));
  const problem = match ? `levels ${numbers} of ${name} all have the title` : `${name} holds ${held}, but no level`;
  throw new GameError("no-level", `${problem} ${quoted(level)}`, help);
}

function isPosition(pick: string): boolean {
  return /^0*[1-9]\d*$/.test(pick);
}

/** A title may be given without its quotes, or without the mark of `# One` or `// One`. */
function hasTitle({ title }: FoundBoard, pick: string): boolean {
  return title === pick || title?.replace(/^(?:#+|\/\/) +|^(["'])(.*)\1$/, "$2") === pick;
}

/** The warning for a level that was picked by a number that is another's title. */
function ambiguousPosition({ boards }: Boards, found: FoundBoard, pick: string): Diagnostic | undefined {
  const other = hasTitle(found, pick) ? undefined : boards.find((board) => hasTitle(board, pick));
  if (!other) return undefined;
  const message = `${pick} was taken as a position, but level ${other.number} has ${quoted(pick)} as its title`;
  const help = `if you meant that level, pick ${other.number}`;
  return { code: "ambiguous-level", message, help, place: found.place() };
}

/** Throws `no-level` for a level that was found by its title, where titles may stand on either side of their boards. */
export function requireClearTitle({ source, hasUnclearTitles }: Boards, { title, number }: FoundBoard): void {
  if (!hasUnclearTitles) return;
  const levels = number > 1 ? `level ${number - 1} or level ${number}` : `level 1, or that of all ${source.name}`;
  throw new GameError("no-level", `${UNCLEAR_TITLES}: ${quoted(title ?? "")} may be the title of ${levels}`, {
    help: "pick the level by its position, or give every board a title on the same side",
  });
}

/** What is wrong with a file that `hasUnclearTitles`. */
export const UNCLEAR_TITLES = "it is not clear whether titles stand above or below their boards";

function unbalanced(board: Board, found: FoundBoard): Diagnostic | undefined {
  const spare = board.count(STORAGE, STORED_PLAYER) - board.looseCrates;
  if (spare === 0) return undefined;
  const crates = board.count(CRATE, STORED_CRATE);
  const message = `the board has ${plural(crates, "crate")} but ${plural(crates + spare, "storage square")}`;
  const help = "most Sokoban programs need as many of one as of the other: look for a mistyped square";
  return { code: "unbalanced", message, help, place: found.place() };
}

/** The warning for a solved board that follows the same level unsolved, as where a solver prints how it ended. */
function finalPosition({ boards }: Boards, found: FoundBoard, board: Board): Diagnostic | undefined {
  const start = orError(() => boards[found.number - 2]?.read());
  if (!(start instanceof Board) || start.looseCrates === 0 || !haveSameLayout(start, board)) return undefined;
  const message = `this board is already solved, and may be how level ${found.number - 1} ends rather than a level`;
  const help = "moves are played on the board above them: keep the starting board only";
  return { code: "ambiguous-level", message, help, place: found.place() };
}

/** Whether two boards have the same walls and storage, as two positions of one game do. */
export function haveSameLayout(one: Board, other: Board): boolean {
  const emptied = (board: Board) => String(board).replace(/[@$]/g, " ").replace(/[+*]/g, ".");
  return one.width === other.width && one.height === other.height && emptied(one) === emptied(other);
}
