import type { Diagnostic, GameError } from "../../engine/GameError.js";
import type { Result, Tally, Verdict } from "../../engine/Result.js";
import type { LostMove } from "../../reports/json.js";
import type { Item } from "../../system/archives/Item.js";
import type { AssignedLevel, DaysLate } from "../assignment/Assignment.js";
import type { Hold, HoldCode, Skipped, StudentFile } from "../intake/Student.js";

/** What became of a level. When we are unsure, as with `ambiguous` and `error`, we give no score and ask. */
export type Status = Verdict | "missing" | "ambiguous" | "failed";

/** What a student gave for one level, judged. */
export interface Answer {
  readonly status: Status;
  /** The file that counts, unless a program gave the answer. */
  readonly file: string | null;
  readonly sha256: string | null;
  readonly counts: Tally | null;
  /** Under `skipBlocked`, how many steps or slides were blocked. */
  readonly skipped?: number | undefined;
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
  /** The CPU time of the student's program, and its time by the clock. */
  readonly seconds: number | null;
  readonly wallSeconds: number | null;
  /** For a part of a suite that was run, the names of the cases that failed. */
  readonly failedCases: readonly string[] | null;
  /** What only this student's feedback needs. */
  readonly evidence?: Evidence;
}

/** The fields of an answer that tell how its level was played, all empty. */
export const NO_DETAILS = {
  counts: null,
  skipped: undefined,
  error: null,
  lost: null,
  length: null,
  fingerprint: null,
  seconds: null,
  wallSeconds: null,
  failedCases: null,
};

/** The texts and results behind an answer. To save memory, they are not kept for the whole class. */
export interface Evidence {
  readonly result?: Result;
  /** The end of what a program, or its build, printed; or how each case of a part failed. */
  readonly output?: string;
}

/** A file of a student's, as a decision knows it. */
export interface KnownFile extends Omit<StudentFile, "item"> {
  readonly item: Pick<Item, "path">;
  /** Null if it could not be read. */
  readonly sha256: string | null;
}

/** The answer that counts for a level, and what may be said against it. */
export interface LevelWork {
  readonly answer: Answer;
  /** The level's own files. */
  readonly files: readonly KnownFile[];
  readonly holds: readonly Hold[];
  /** The most that the work may earn, if it is held. */
  readonly best?: Answer | undefined;
  /** What other files would earn, which the instructor may choose instead. */
  readonly rivals?: readonly Answer[];
}

/** One student's work, judged. Nothing more is read, so marking it is a pure function. */
export interface ExaminedWork {
  readonly levels: readonly LevelWork[];
  /** What concerns all levels at once. */
  readonly holds: readonly Hold[];
  /** All that they handed in, and those files of it that are work. */
  readonly allFiles: readonly KnownFile[];
  readonly files: readonly KnownFile[];
  /** Judges the file that the instructor has chosen for a level. A program is chosen before it runs, so it has no need. */
  answerIn?(file: KnownFile, level: AssignedLevel): Answer;
  /** The folder in which a program's commands ran. */
  readonly folder: string | null;
  readonly unmatched: readonly string[];
  readonly skipped: readonly Skipped[];
}

/** What the instructor has decided for a level, or for a whole student. */
export interface Decision {
  readonly file?: string | undefined;
  /** It is final: lateness does not apply. */
  readonly score?: number | undefined;
  /** In days. */
  readonly late?: number | undefined;
  /** Whether the mark stays as it was computed, or is the best case. */
  readonly settles?: "accept" | "best" | undefined;
  /** The best case that they were shown. */
  readonly best?: number | undefined;
  readonly reason: string;
}

/** One row of the instructor's decisions. */
export interface Override extends Decision {
  /** Empty for a question about the whole class. */
  readonly id: string;
  /** Undefined for the student as a whole. */
  readonly level: AssignedLevel | undefined;
  /** The codes of the holds that it answers, with spaces between them. */
  readonly code: string;
  /** The stamp of the work and the holds that it is about. A row that was written by hand has none at first. */
  readonly work: string;
  /** Such as "line 3 of overrides.csv". */
  readonly where: string;
  /** A `bad-config` error that points at its row. */
  fault(message: string, help: string): GameError;
}

/** One way in which a level may count, and its score. That is null if it depends on days late that are not known. */
export interface Alternative extends Pick<Answer, "status" | "outcome" | "file"> {
  readonly score: number | null;
  /** Whether the feedback has a replay of it. */
  readonly isPlayed: boolean;
}

/** All that is asked, or has been decided, about one level, or about a student or the class as a whole. */
export interface Question {
  readonly level: AssignedLevel | undefined;
  /** Its causes, answered or not. A decision that nobody asked for has none. */
  readonly holds: readonly Hold[];
  readonly isOpen: boolean;
  /** The stamp that its answer must have. */
  readonly work: string;
  /** What `accept` gives, unless there is no mark to accept; what `best` gives; and what each other file would. */
  readonly mark: Alternative | undefined;
  readonly best?: Alternative | undefined;
  readonly rivals: readonly Alternative[];
  /** The rows that decide it now. */
  readonly rows: readonly Override[];
}

/** One student's mark for one level. */
export interface Mark extends Omit<Answer, "evidence"> {
  readonly name: string;
  /** Null while it is held. */
  readonly score: number | null;
  readonly maxScore: number;
  readonly late: boolean;
  readonly override: Decision | null;
  /** The stamp for a decision about it that nobody asked for. */
  readonly work: string;
  /** For a hidden level, the end of what the program printed. Only the instructor sees it. */
  readonly output: string | null;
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
  readonly questions: readonly Question[];
  /** The codes of all that holds them, which may be a question about the class. */
  readonly heldBy: readonly HoldCode[];
  /** The decisions about work that has changed since. */
  readonly lapsed: readonly Override[];
  /** The folder in which their program's commands ran. */
  readonly folder: string | null;
}

/** Marks, with the evidence for each level that has any, and for its best case while it is held. */
export interface Graded {
  readonly marks: Marks;
  readonly evidence: readonly (Evidence | undefined)[];
  readonly bestCases: readonly (Answer | undefined)[];
}
