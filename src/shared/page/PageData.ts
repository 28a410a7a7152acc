import type { Diagnostic } from "../core/Diagnostic.js";
import type { Rules } from "../core/Referee.js";
import type { Recording } from "./replay/Recording.js";

/** All that a page is made from. Each kind has a script of its own. */
export type PageData = ReplayPage | PlayPage | ClassPage;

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
  readonly warnings: readonly Diagnostic[];
  /** The board as text, for a reader with scripts off. */
  readonly board?: string;
  /** Absent if there is nothing to watch. */
  readonly recording?: Recording;
}

/** A board to play on. */
export interface PlayPage {
  readonly kind: "play";
  readonly title: string;
  /** The game as it starts, in its shorthand. */
  readonly start: string;
  /** The board as a file, for a saved log that brings its board along. */
  readonly board: string;
  readonly rules: Rules;
  readonly hasHints: boolean;
  /** The length with which a win is compared. */
  readonly par?: number;
  /** The name of the saved log. */
  readonly saveAs: string;
}

/** A class's dashboard. */
export interface ClassPage {
  readonly kind: "class";
  readonly title: string;
  readonly unit: string;
  readonly maxScore: number;
  readonly levels: readonly LevelSummary[];
  readonly students: readonly ClassRow[];
  readonly review: readonly { readonly id: string | null; readonly reason: string }[];
}

/** How a class did on one level. */
export interface LevelSummary {
  readonly name: string;
  readonly par: number | null;
  readonly solved: number;
  /** Each length of solution and how many had it, shortest first. */
  readonly lengths: readonly (readonly [number, number])[];
  /** Each code and how many had it, commonest first. */
  readonly errors: readonly (readonly [string, number])[];
  /** How many logs longer than par are the same as another. */
  readonly identical: number;
}

/** One student on the dashboard. */
export interface ClassRow {
  readonly id: string;
  readonly name: string;
  readonly late: boolean;
  readonly score: number | null;
  readonly needsReview: boolean;
  readonly link: string;
  readonly levels: readonly { readonly status: string; readonly score: number | null }[];
}
