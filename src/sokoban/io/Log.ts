import type { Diagnostic, Place } from "../../shared/core/Diagnostic.js";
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
