import type { Diagnostic } from "../../core/Diagnostic.js";
import type { Result, Tally, Verdict } from "../../core/Result.js";
import type { Source } from "../../core/Source.js";
import type { Skipped } from "../submissions/Student.js";

/** What became of a level. `ambiguous` and `error` have no score: our doubt is never a student's zero. */
export type Status = Verdict | "missing" | "ambiguous";

/** One student's mark for one level. */
export interface Mark {
  readonly name: string;
  readonly file: string | null;
  readonly sha256: string | null;
  readonly status: Status;
  readonly score: number | null;
  readonly maxScore: number;
  readonly counts: Tally | null;
  readonly error: Diagnostic | null;
  readonly late: boolean;
  /** The reason that the instructor gave for an override. */
  readonly override: string | null;
  /** One line on how it went. */
  readonly outcome: string;
  /** Of a solution, to compare with par. */
  readonly length: number | null;
  /** The same for files with the same text. */
  readonly fingerprint: string | null;
}

/** One student's marks. */
export interface Marks {
  readonly id: string;
  readonly name: string;
  readonly late: boolean;
  /** Null unless every level has a score. */
  readonly score: number | null;
  readonly levels: readonly Mark[];
  readonly unmatched: readonly string[];
  readonly skipped: readonly Skipped[];
  /** Why a human should look at this student. */
  readonly review: readonly string[];
}

/** The log that a mark was given for. It is needed for feedback only, and is not kept for the whole class. */
export interface Evidence {
  readonly source: Source;
  readonly result: Result;
  /** Its index among the results of its file. */
  readonly index: number;
}

/** Marks, with the evidence for each level that has any. */
export interface Graded {
  readonly marks: Marks;
  readonly evidence: readonly (Evidence | undefined)[];
}
