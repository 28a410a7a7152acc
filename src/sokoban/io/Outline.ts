import type { Place } from "../../shared/core/Diagnostic.js";
import { GameError } from "../../shared/core/GameError.js";
import { LIMITS } from "../../shared/core/limits.js";
import { figure } from "../../shared/text/words.js";
import type { Board } from "../Board.js";
import type { Legend } from "./Legend.js";
import type { Log } from "./Log.js";
import type { LurdLog } from "./lurd/LurdLog.js";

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
  /** The glyphs, if they are declared ones. The notation is then `xsb`, whose rules such boards share. */
  readonly legend?: Legend | undefined;
  place(): Place;
  /** Its rows as they are written, each with a line break. */
  rows(): string;
  /** Throws a GameError. */
  read(): Board;
}

/** A line that may be moves or a note, and the log that it would be. */
export interface Doubt extends Title {
  readonly log: LurdLog;
}

/** A log in a file, or a piece of one, and the board there that it belongs to. `settleLogs` makes whole logs of these. */
export interface FoundLog {
  readonly log: Log;
  readonly title: Title | null;
  readonly board: FoundBoard | undefined;
  /** The last few lines of text above it, and its label. They may name its level. */
  readonly notes: readonly string[];
  /** When it is the rest of the one before it, from which a comment or a note parts it. */
  readonly joins?: "unless-one-solves" | "if-that-solves" | undefined;
  readonly doubts: readonly Doubt[];
}

/** What a file holds, in order. */
export interface Outline {
  readonly boards: readonly FoundBoard[];
  readonly logs: readonly FoundLog[];
  /** Whether titles could as well belong to the boards on their other side. */
  readonly hasUnclearTitles?: boolean;
  /** The text below the last log, in a file of logs alone that is spaced as if each one's text stood below it. */
  readonly lastNotes?: readonly string[] | undefined;
  /** The first line below a board that was taken for a note, and has no mark or key to say that it is one. */
  readonly firstNote?: Title | undefined;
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
