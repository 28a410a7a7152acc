import type { Diagnostic, Place } from "../../shared/core/Diagnostic.js";
import { GameError } from "../../shared/core/GameError.js";
import type { Board } from "../Board.js";
import type { Move } from "../moves/Move.js";

/** Takes a log's moves one at a time, each with its offset in the text. */
export type Visitor = (move: Move, offset: number) => void;

/** What can be said of a log without a board. */
export interface Survey {
  /** How far the player would travel. */
  readonly steps: number;
  readonly warnings: readonly Diagnostic[];
  /** The size of board that the log says it is for. */
  readonly size?: { readonly width: number; readonly height: number; readonly place: Place };
}

/** Throws `board-size` if a log says that it is for a board of another size than this one, which is from `file`. */
export function requireSize({ size }: Survey, board: Board, file?: string): void {
  if (!size || (size.width === board.width && size.height === board.height)) return;
  const actual = `${board.width},${board.height}`;
  const message = `the header says the board is ${size.width},${size.height}, but ${file ? `the one in ${file}` : "it"} is ${actual}`;
  throw new GameError("board-size", message, {
    place: size.place,
    help: `if that is the right board, end the header with ${actual}: its width, then its height`,
  });
}

/** A log in any notation. It streams its moves and keeps no list of them. */
export interface Log {
  readonly notation: "course" | "lurd";
  /** Its offset in the text. */
  readonly start: number;
  /** Checks the syntax of the whole log, and measures it. Throws a GameError. */
  survey(): Survey;
  /** Visits each move. Call `survey` first. */
  read(visit: Visitor): void;
  /** How many characters the move at `offset` takes up. */
  lengthAt(offset: number): number;
}
