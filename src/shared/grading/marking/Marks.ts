import type { Diagnostic } from "../../core/Diagnostic.js";
import type { Tally, Verdict } from "../../core/Result.js";
import type { LostMove } from "../../reports/json.js";
import type { DaysLate } from "../assignment/Deadline.js";
import type { JudgedLog } from "../assignment/judgeLogs.js";
import type { Hold } from "../submissions/Hold.js";
import type { Skipped } from "../submissions/Student.js";

/** What became of a level. `ambiguous` and `error` have no score: our doubt is never a student's zero. */
export type Status = Verdict | "missing" | "ambiguous" | "failed";

/** What a student gave for one level, judged. */
export interface Answer {
  readonly status: Status;
  /** The file that counts, unless a program gave the answer. */
  readonly file: string | null;
  readonly sha256: string | null;
  readonly counts: Tally | null;
  readonly error: Diagnostic | null;
  readonly lost: LostMove | null;
  /** One line on how it went. */
  readonly outcome: string;
  /** Of a solution, to compare with par. */
  readonly length: number | null;
  /** The same for logs with the same moves. */
  readonly fingerprint: string | null;
  /** The points, before lateness and rounding. */
  readonly earned: number | null;
  /** Undefined if the download cannot tell. */
  readonly daysLate: DaysLate | undefined;
  /** The CPU time of the student's program. */
  readonly seconds: number | null;
  /** What only this student's feedback needs. */
  readonly evidence?: Evidence;
}

/** The fields of an answer that tell how its level was played, all empty. */
export const NO_DETAILS = { counts: null, error: null, lost: null, length: null, fingerprint: null, seconds: null };

/** What an answer rests on. It is not kept for the whole class. */
export interface Evidence {
  readonly log?: JudgedLog;
  /** The end of what a program, or its build, printed. */
  readonly output?: string;
}

/** What came of looking at one student's work. */
export interface ExaminedWork {
  /** One for each level. */
  readonly answers: readonly Answer[];
  readonly holds: readonly Hold[];
  readonly unmatched: readonly string[];
  readonly skipped: readonly Skipped[];
}

/** What the instructor has decided for one student's level. */
export interface Decision {
  readonly file: string | undefined;
  /** It is final: lateness does not apply. */
  readonly score: number | undefined;
  /** In days. */
  readonly late: number | undefined;
  readonly reason: string;
}

/** One student's mark for one level. */
export interface Mark extends Omit<Answer, "evidence"> {
  readonly name: string;
  /** Null while a hold concerns this level. */
  readonly score: number | null;
  readonly maxScore: number;
  readonly late: boolean;
  readonly override: Decision | null;
}

/** One student's marks. */
export interface Marks {
  readonly id: string;
  readonly name: string;
  /** Their name in the gradebook, if there is one. */
  readonly rosterName: string | undefined;
  readonly late: boolean;
  /** Null if it is not known. */
  readonly daysLate: number | null;
  /** Null while they are held, or if they are excused and handed in nothing. */
  readonly score: number | null;
  readonly isExcused: boolean;
  /** Whether they handed in nothing, and the instructor has given them no mark. */
  readonly isAbsent: boolean;
  /** The instructor's reason for releasing a held mark, if they have. */
  readonly accepted: string | null;
  readonly levels: readonly Mark[];
  readonly unmatched: readonly string[];
  readonly skipped: readonly Skipped[];
  /** Why a person must look at this student. */
  readonly holds: readonly Hold[];
}

/** Marks, with the evidence for each level that has any. */
export interface Graded {
  readonly marks: Marks;
  readonly evidence: readonly (Evidence | undefined)[];
}
