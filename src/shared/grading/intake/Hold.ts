import type { Source } from "../../engine/Source.js";

/** Why a mark is held for a person. Codes are stable: one may be added, never renamed. */
export const HOLD_CODES = [
  // Did we understand all that they handed in?
  "not-understood",
  "unreadable",
  "unmatched-file",
  "other-reading",
  "rival-files",
  "unclear-level",
  "earned-nothing",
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
  // Was it marked before?
  "changed-work",
  "lower-mark",
  // Is the fault ours?
  "missing-tool",
  "busy-machine",
  "internal",
] as const;

/** One of `HOLD_CODES`. */
export type HoldCode = (typeof HOLD_CODES)[number];

/** One cause for which a person must look at some work before it gets a mark. */
export interface Hold {
  readonly code: HoldCode;
  readonly reason: string;
  /** What the instructor can do. */
  readonly help: string;
  /** The paths of the files that it names. */
  readonly files: readonly string[];
  /** In a few words, what it has in common with others' holds. Without one, that is its code. */
  readonly topic?: string;
  /** What the student can change. */
  readonly advice?: string;
  readonly excerpt?: Excerpt | undefined;
  /** What else a decision about it rests on, such as the mark that is in the gradebook. */
  readonly facts?: readonly string[];
  /** The names of files that `ignore` could name, to settle it. */
  readonly ignorable?: readonly string[];
  /** For a hold on a whole student, the levels that it leaves without a score. */
  readonly levels?: readonly string[];
}

/** The text in question: a few lines of a file, among which is the `line` that makes the difference. */
export interface Excerpt {
  readonly file: string;
  readonly line: number | null;
  readonly lines: readonly (readonly [number: number, text: string])[];
}

/** A hold that has no more to it than this. */
export function hold(code: HoldCode, reason: string, help: string, files: readonly string[] = []): Hold {
  return { code, reason, help, files };
}

const SHOWN = { around: 3, width: 200 };

/** The lines around one, or else the first few. They are copied, so that the whole text need not stay in memory. */
export function excerptOf({ name, text }: Pick<Source, "name" | "text">, line: number | null = null): Excerpt {
  const middle = Math.max(line ?? 0, SHOWN.around + 1);
  const numbered = text
    .trimEnd()
    .split(/\r\n?|\n/, middle + SHOWN.around)
    .map((text, at) => [at + 1, text.slice(0, SHOWN.width)] as const);
  return structuredClone({ file: name, line, lines: numbered.slice(middle - SHOWN.around - 1) });
}
