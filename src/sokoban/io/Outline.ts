import type { Place } from "../../shared/Diagnostic.js";
import type { Board } from "../Board.js";
import type { Log } from "./Log.js";

/** How a board is written. */
export type Notation = "course" | "xsb";

/** A title, and its offset in the text. */
export interface Title {
  readonly text: string;
  readonly offset: number;
}

/** A board in a file, found but not yet read, so that a broken one fails only its own logs. */
export interface BoardEntry {
  /** Its position in the file, from 1. */
  readonly number: number;
  title: string | null;
  readonly notation: Notation;
  place(): Place;
  /** Throws a GameError. */
  read(): Board;
}

/** A log in a file, and the board there that it belongs to. */
export interface LogEntry {
  readonly log: Log;
  readonly title: Title | null;
  readonly board: BoardEntry | undefined;
}

/** What a file holds, in order. */
export interface Outline {
  readonly boards: readonly BoardEntry[];
  readonly logs: readonly LogEntry[];
}
