import type { Diagnostic, Place } from "../../shared/core/Diagnostic.js";
import { GameError } from "../../shared/core/GameError.js";
import type { Board } from "../Board.js";
import type { Move } from "../moves/Move.js";
import type { Letters } from "../moves/sprint.js";

/** How a log is written. */
export type LogNotation = "course" | "lurd";

/** Takes a log's moves one at a time, each with its offset in the text. */
export type Visitor = (move: Move, offset: number) => void;

/** Takes as many of a log's first steps as it will in one go, and gives the offset of what it has left. */
export type LetterTaker = (letters: Letters) => number;

/** What can be said of a log without a board. */
export interface Survey {
  /** How far the player would travel. */
  readonly steps: number;
  readonly warnings: readonly Diagnostic[];
  /** The size of board that the log says it is for. */
  readonly size?: { readonly width: number; readonly height: number; readonly place: Place };
}

/** The error for a log that says that it is for a board of another size than this one, which is from `file`. */
export function sizeFault({ size }: Survey, board: Board, file?: string): GameError | undefined {
  if (!size || (size.width === board.width && size.height === board.height)) return undefined;
  const actual = `${board.width},${board.height}`;
  const message = `the header says the board is ${size.width},${size.height}, but ${file ? `the one in ${file}` : "it"} is ${actual}`;
  return new GameError("board-size", message, {
    place: size.place,
    help: `if that is the right board, end the header with ${actual}: its width, then its height`,
  });
}

/** A log in any notation. It streams its moves and keeps no list of them. */
export interface Log {
  readonly notation: LogNotation;
  /** Its offset in the text. */
  readonly start: number;
  /** Checks the syntax of the whole log, and measures it. Throws a GameError. */
  survey(): Survey;
  /** Visits each move that `takeLetters` does not take. Call `survey` first. */
  read(visit: Visitor, takeLetters?: LetterTaker): void;
  /** How many characters the move at `offset` takes up. */
  lengthAt(offset: number): number;
}
