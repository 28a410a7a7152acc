import type { Place } from "../../shared/core/Diagnostic.js";
import { GameError } from "../../shared/core/GameError.js";
import { LIMITS } from "../../shared/core/limits.js";
import { figure } from "../../shared/text/words.js";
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
export interface FoundBoard {
  /** Its position in the file, from 1. */
  readonly number: number;
  title: string | null;
  readonly notation: Notation;
  place(): Place;
  /** Its rows as they are written, each with a line break. */
  rows(): string;
  /** Throws a GameError. */
  read(): Board;
}

/** A log in a file, and the board there that it belongs to. */
export interface FoundLog {
  readonly log: Log;
  readonly title: Title | null;
  readonly board: FoundBoard | undefined;
}

/** What a file holds, in order. */
export interface Outline {
  readonly boards: readonly FoundBoard[];
  readonly logs: readonly FoundLog[];
}

/** Adds to a list of an outline. Throws `too-large`, long before millions of tiny entries could exhaust memory. */
export function addEntry<T>(list: T[], entry: T, what: "levels" | "logs"): void {
  if (list.push(entry) > LIMITS.sokobanEntries) throw tooManyEntries(what, LIMITS.sokobanEntries);
}

/** The error for a file past a limit on its levels or logs. */
export function tooManyEntries(what: "levels" | "logs", limit: number): GameError {
  const message = `there are more than ${figure(limit)} ${what}, which is the limit for one file`;
  return new GameError("too-large", message, { help: "split the file" });
}
