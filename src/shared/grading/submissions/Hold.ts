/** Why a mark is held for a person. Codes are stable: one may be added, never renamed. */
export const HOLD_CODES = [
  // Would something else that they handed in earn more?
  "other-reading",
  "rival-files",
  "unmatched-file",
  "unclear-level",
  "unreadable",
  // Whose work is it?
  "possible-copy",
  "unclear-student",
  "several-students",
  "no-owner",
  "not-on-roster",
  "not-in-download",
  "maybe-group",
  // Was it handed in, and when?
  "draft",
  "unclear-lateness",
  // Does the gradebook have a higher mark already?
  "lower-mark",
  // Is the fault ours?
  "nobody-solved",
  "missing-tool",
  "busy-machine",
  "internal",
] as const;

/** One of `HOLD_CODES`. */
export type HoldCode = (typeof HOLD_CODES)[number];

/** What a held level gets as it was marked, and what it would get at best. Either is null if it is not known. */
export interface HeldScore {
  readonly level: string;
  readonly mark: number | null;
  readonly best: number | null;
  /** The file and the line that make the difference. */
  readonly file: string | null;
  readonly line: number | null;
}

/** A file that might count for a level, and what it would get. */
export interface Rival {
  readonly level: string;
  readonly file: string;
  readonly status: string;
  readonly score: number | null;
}

/** One cause for which a person must look at a student before they get a total. */
export interface Hold {
  readonly code: HoldCode;
  readonly reason: string;
  /** What the instructor should do next. */
  readonly help: string;
  /** None if it concerns the student as a whole. */
  readonly levels: readonly string[];
  readonly files: readonly string[];
  readonly rivals: readonly Rival[];
  /** One for each of its levels that has a score at stake. */
  readonly scores: readonly HeldScore[];
  /** Whether the student only waits for a question about the whole class, which is asked once. */
  readonly isForClass?: true;
}

/** A hold on a student as a whole. */
export function hold(code: Hold["code"], reason: string, help: string, files: readonly string[] = []): Hold {
  return { code, reason, help, levels: [], files, rivals: [], scores: [] };
}

/** How an instructor releases a mark. */
export const ACCEPT = 'write "accept" as the score in its row of review.csv';
/** How an instructor gives the best case instead. It follows `ACCEPT`, which says where. */
export const BEST = 'write "best" there';
