/** Why a mark is held for a person. Codes are stable: one may be added, never renamed. */
type HoldCode =
  // Which file counts?
  | "rival-files"
  | "unmatched-file"
  | "unclear-level"
  | "possible-copy"
  | "unreadable"
  // Whose work is it?
  | "unclear-student"
  | "several-students"
  | "no-owner"
  | "not-on-roster"
  | "not-in-download"
  | "maybe-group"
  // Was it handed in, and when?
  | "draft"
  | "unclear-lateness"
  // Is the fault ours?
  | "nobody-solved"
  | "internal";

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
}

/** A hold on a student as a whole. */
export function hold(code: Hold["code"], reason: string, help: string, files: readonly string[] = []): Hold {
  return { code, reason, help, levels: [], files, rivals: [] };
}

/** How an instructor releases a mark. */
export const ACCEPT = 'override with the score "accept", in a row whose level is blank';
