import type { ComponentChildren } from "preact";
import type { Diagnostic } from "../../engine/GameError.js";
import type { Rules } from "../../engine/Referee.js";
import type { Result } from "../../engine/Result.js";

/** All that a page is made from. Each kind has a script of its own. */
export type PageData = ReplayPage | PlayPage | TablesPage;

/** The marks of a class, which grading describes. */
interface TablesPage {
  readonly kind: "class";
  readonly title: string;
  /** What it shows with scripts off. */
  readonly unscripted: ComponentChildren;
  readonly data: unknown;
}

/** Logs to watch, and what was made of them: a replay, or a student's feedback. */
export interface ReplayPage {
  readonly kind: "replay";
  readonly title: string;
  /** Of feedback, the line that gives the whole mark. */
  readonly total?: string;
  readonly notes: readonly string[];
  readonly logs: readonly ReplayLog[];
}

/** One item of a page's list. */
export interface ReplayLog {
  readonly name: string;
  readonly status: string;
  readonly score?: string;
  /** Sentences on how it went. */
  readonly outcome: readonly string[];
  readonly error: Diagnostic | null;
  /** The judgement of the log, if there was one to judge. With its `played` log, the page can replay it. */
  readonly result?: Result;
  /** The end of what a program printed. */
  readonly output?: string;
}

/** A board to play on. */
export interface PlayPage {
  readonly kind: "play";
  readonly title: string;
  /** The game as it starts, as its `ReplayCodec` writes it. */
  readonly start: string;
  /** The board as a file, for a saved log that brings its board along. */
  readonly board: string;
  readonly rules: Rules;
  /** Where the browser keeps its games. */
  readonly storageKey: string;
  readonly hasHints: boolean;
  /** The length with which a win is compared. */
  readonly par?: number;
  /** The name of the saved log. */
  readonly saveAs: string;
}
