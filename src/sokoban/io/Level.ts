import type { Diagnostic } from "../../shared/core/Diagnostic.js";
import { GameError } from "../../shared/core/GameError.js";
import type { StartingBoard } from "../../shared/core/Referee.js";
import type { Result } from "../../shared/core/Result.js";
import type { Source } from "../../shared/core/Source.js";
import { listed, plural, quoted } from "../../shared/text/words.js";
import type { Board } from "../Board.js";
import { CRATE, STORED_CRATE } from "../pieces/CratePiece.js";
import { STORED_PLAYER } from "../pieces/PlayerPiece.js";
import { STORAGE } from "../pieces/StoragePiece.js";
import { writeCourseBoard } from "./course/courseBoard.js";
import type { FoundBoard, Notation, Outline } from "./Outline.js";
import { readOutline } from "./readOutline.js";
import { fitsXsb, writeXsbBoard } from "./xsb/xsbBoard.js";

/** A starting board, with where it came from and how it was written. */
export interface Level extends StartingBoard {
  readonly board: Board;
  readonly notation: Notation;
  readonly name: Result["level"];
}

/** Reads the one board of a file, or the one that `level` picks. Throws a GameError. */
export function readLevel(source: Source, level?: string): Level {
  const outline = readOutline(source);
  return openLevel(source, outline, pickBoard(source, outline, level));
}

/** Reads one board of an outline. Throws a GameError. */
export function openLevel(source: Source, outline: Outline, entry: FoundBoard): Level {
  const board = entry.read();
  return {
    file: source.name,
    board,
    notation: entry.notation,
    name: levelName(outline, entry),
    isTrivial: board.looseCrates === 0,
    warnings: entry.notation === "xsb" ? unbalanced(board, entry) : [],
  };
}

/** A board's place in its collection. A file with one bare board is no collection. */
export function levelName({ boards }: Outline, { number, title, notation }: FoundBoard): Result["level"] {
  return boards.length > 1 || (notation === "xsb" && title !== null) ? { number, title } : null;
}

/** Picks a board by position, if `level` is all digits, or else by title. Throws `no-board` or `no-level`. */
export function pickBoard({ name }: Source, { boards }: Outline, level: string | undefined): FoundBoard {
  if (boards.length === 0) {
    throw new GameError("no-board", `${name} holds no board`, {
      help: "a board is rows like 2|#|O|X|+|#| or, in XSB, at least three rows like #@$.#",
    });
  }
  const matches = boards.filter(({ number, title }) => {
    if (level === undefined) return true;
    return /^\d+$/.test(level) ? number === Number(level) : title === level || title === `"${level}"`;
  });
  const [match, another] = matches;
  if (match && !another) return match;

  const held = plural(boards.length, "level");
  const help = `name a level by its title, or by its position from 1 to ${boards.length}, as in --level 1`;
  if (level === undefined) throw new GameError("no-level", `${name} holds ${held}, and none was picked`, { help });
  const numbers = listed(matches.map(({ number }) => String(number)));
  const problem = match ? `levels ${numbers} of ${name} all have the title` : `${name} holds ${held}, but no level`;
  throw new GameError("no-level", `${problem} ${quoted(level)}`, { help });
}

/** Writes a board, with no final newline. */
export function writeBoard(board: Board, notation: Notation = "course"): string {
  return notation === "course" ? writeCourseBoard(board) : writeXsbBoard(board);
}

/** Writes a starting board so that it reads back, in its own notation where that can hold it. */
export function writeLevel({ board, notation }: Level): string {
  return `${writeBoard(board, notation === "xsb" && fitsXsb(board) ? "xsb" : "course")}\n`;
}

function unbalanced(board: Board, entry: FoundBoard): Diagnostic[] {
  const crates = board.count(CRATE, STORED_CRATE);
  const storage = board.count(STORAGE, STORED_CRATE, STORED_PLAYER);
  if (crates === storage) return [];
  const message = `the board has ${plural(crates, "crate")} but ${plural(storage, "storage square")}`;
  const help = "most Sokoban programs need as many of one as of the other: look for a mistyped square";
  return [{ code: "unbalanced", message, help, place: entry.place() }];
}
