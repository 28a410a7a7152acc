import type { ReviewList } from "./Form.js";

/** A class's dashboard. A student is referred to by their index in `students`. */
export interface ClassPage {
  /** What a solution's length counts, in the singular. */
  readonly unit: string;
  readonly maxScore: number;
  readonly levels: readonly LevelSummary[];
  readonly students: readonly ClassRow[];
  readonly review: ReviewList;
  readonly identical: readonly IdenticalLogs[];
  /** The cases of a suite that anybody failed, commonest first. */
  readonly failedCases: readonly { readonly part: string; readonly name: string; readonly count: number }[];
}

/** How a class did on one level. Those who are excused are left out. */
export interface LevelSummary {
  readonly name: string;
  readonly par: number | null;
  readonly points: number;
  readonly isHidden: boolean;
  /** Such as "99%". */
  readonly solvedShare: string;
  /** Everyone has exactly one of these. */
  readonly outcomes: readonly Outcome[];
  /** Each length of solution and how many had it, shortest first. */
  readonly lengths: readonly (readonly [length: number, count: number])[];
}

/** One way in which a level went. */
export interface Outcome {
  readonly status: string;
  /** Such as "Pushed a blocked crate". */
  readonly words: string;
  readonly count: number;
}

/** One student. */
export interface ClassRow {
  readonly id: string;
  /** As the gradebook has it, if there is one. */
  readonly name: string;
  /** The name in the download, if that is another. */
  readonly alias?: string;
  /** Of their feedback. */
  readonly link: string;
  /** Such as "2 days late". */
  readonly late?: string;
  readonly isHeld: boolean;
  readonly isExcused: boolean;
  readonly hasOverride: boolean;
  /** The folder in which their program's commands ran. */
  readonly folder?: string;
  readonly score: number | null;
  readonly levels: readonly ClassCell[];
}

/** One student's level. */
export interface ClassCell {
  /** An index into the level's outcomes. */
  readonly outcome: number;
  readonly score: number | null;
  readonly isOverridden?: true;
  /** The CPU time of their program. */
  readonly seconds?: number;
  /** For a hidden level, the end of what the program printed, which their feedback does not have. */
  readonly output?: string;
}

/** Solutions longer than par that have the same moves. */
interface IdenticalLogs {
  readonly level: number;
  readonly length: number;
  readonly students: readonly number[];
}
