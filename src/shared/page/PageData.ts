import type { Rules } from "../core/Referee.js";
import type { Source } from "../core/Source.js";

/** All that a page is given. It holds sources, and the page's script runs the engine on them again. */
export type PageData = ReplayPage | PlayPage | ClassPage;

/** Logs to watch. */
export interface ReplayPage {
  readonly kind: "replay";
  readonly title: string;
  readonly notes: readonly string[];
  readonly files: readonly ReplayFile[];
}

/** A file, and how it was judged, with its boards as text. */
export interface ReplayFile {
  /** Empty if none of its logs was played. */
  readonly text: string;
  readonly board?: string;
  readonly fallback?: string;
  readonly level?: string;
  readonly rules?: Rules;
  readonly logs: readonly ReplayLog[];
}

/** One item of a page's list. */
export interface ReplayLog {
  /** Among the results of its file. */
  readonly index: number;
  readonly name: string;
  readonly status: string;
  readonly score?: string;
  readonly outcome: readonly string[];
  /** Its diagnostics, drawn. */
  readonly details: string;
  /** How many moves were played, or null if there is nothing to watch. */
  readonly moves: number | null;
}

/** A board to play on. */
export interface PlayPage {
  readonly kind: "play";
  readonly title: string;
  readonly board: string;
  readonly rules: Rules;
  readonly hasHints: boolean;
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

/** A file for a page, with its text only if there is something in it to watch. */
export function replayFile(
  source: Source | undefined,
  options: Omit<ReplayFile, "text" | "logs">,
  logs: readonly ReplayLog[],
): ReplayFile {
  return source && logs.some(({ moves }) => moves !== null)
    ? { text: source.text, ...options, logs }
    : { text: "", logs };
}
