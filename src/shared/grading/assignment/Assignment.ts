import { createHash } from "node:crypto";
import { DateTime, IANAZone } from "luxon";
import type { GameError } from "../../engine/GameError.js";
import { sumOf } from "../../engine/lists.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import type { DeclaredNotation, Rules, StartingBoard } from "../../engine/Referee.js";
import type { AnswerPattern } from "../../engine/reading/answer.js";
import type { Finding } from "../../engine/Solver.js";
import type { LevelMatcher } from "../../engine/text/LevelMatcher.js";
import { plural, rounded } from "../../engine/text/words.js";
import type { NamedCase } from "../../harness/suite/readSuite.js";

/** One level of an assignment. It has a board, or it is a part, with the cases of a suite or the instructor's tests. */
export interface AssignedLevel {
  readonly name: string;
  readonly board?: StartingBoard;
  readonly cases?: readonly NamedCase[];
  readonly tests?: readonly ListedTest[];
  /** The level as a program gets it, if the assignment asks for one. */
  readonly text: string | undefined;
  readonly points: number;
  readonly par: number | null;
  /** The share of the points that depends on par. */
  readonly efficiency: number;
  /** Whether that share is all or nothing. */
  readonly isParStrict: boolean;
  /** The most that unfinished play earns, as a share of the points. */
  readonly partial: number;
  /** The instructor's own solution, if there is one and it has been checked. */
  readonly solution: InstructorsSolution | undefined;
  /** The search that gave `par: auto`. */
  readonly proof: Finding | undefined;
  /** Seconds, if they are not the program's usual. */
  readonly timeout: number | undefined;
  /** Whether students see their score and the kind of any failure, but not the level or their output. */
  readonly isHidden: boolean;
  /** Whether the right answer is that there is no solution. */
  readonly isUnsolvable: boolean;
}

/** One of the instructor's own tests, by its name in the program's `report`. */
export interface ListedTest {
  readonly name: string;
  /** A `bad-config` error that points at where it is listed. */
  fault(message: string, help: string): GameError;
}

/** How large a part is, such as `6 cases` or `2 tests`. */
export function sizeOfPart({ cases = [], tests }: AssignedLevel): string {
  return tests ? plural(tests.length, "test") : plural(cases.length, "case");
}

/** What is kept of an instructor's solution. */
interface InstructorsSolution {
  /** As the assignment names it. */
  readonly path: string;
  readonly length: number;
  /** The same for logs with the same moves. */
  readonly fingerprint: string | null;
}

/** How to get a log from a student's program. */
export interface Program {
  /** Files of the student's. The commands run in the folder that has them all. */
  readonly requires?: readonly string[] | undefined;
  readonly build?: string;
  /** For the shell, perhaps with `{level}` and `{output}`. */
  readonly run: string;
  /** The instructor's files and folders: where each is on disk, and where it goes among the student's. */
  readonly files: readonly { readonly from: string; readonly to: string }[];
  /** Seconds for each run, by its `clock`. */
  readonly timeout: number;
  readonly clock: "cpu" | "wall";
  /** Fixed names in the program's folder, for the level that it reads and the log that it writes. */
  readonly input?: string;
  readonly output?: string;
  /** The JUnit XML that the run writes, by its path from the program's folder. */
  readonly report?: string;
  /** MiB. */
  readonly memory: number;
  /** Finds the log in the output. */
  readonly answer?: AnswerPattern;
  /** The line of output that says that there is no solution. */
  readonly unsolvable?: string;
  /** The folder with the instructor's own program. */
  readonly reference?: string;
}

/** What an instructor has set. */
export interface Assignment {
  readonly puzzle: Puzzle;
  readonly file: string;
  readonly title: string;
  readonly rules: Rules;
  readonly notation: DeclaredNotation | undefined;
  /** Undefined if students hand in files of moves. */
  readonly program: Program | undefined;
  /** Whether its levels are parts, and have no boards. */
  readonly hasParts: boolean;
  /** Where its suite is, if the parts are those of a suite. */
  readonly suiteFile: string | undefined;
  /** The error for a case that our own rules fail, where no reference program shows that the course's rules differ. */
  readonly disputedCase: GameError | undefined;
  readonly deadline: Deadline;
  /** Globs for students' files that play no part. */
  readonly ignore: readonly string[];
  readonly levels: readonly AssignedLevel[];
  readonly matcher: LevelMatcher<AssignedLevel>;
  /** The files and folders that it names, as it writes them. */
  readonly namedFiles: readonly string[];
}

/** The points of all the levels. */
export function maxScoreOf({ levels }: Assignment): number {
  return rounded(sumOf(levels, ({ points }) => points));
}

/** A digest of what a level asks: its board, its cases or its tests. */
export function levelSha256({ puzzle }: Assignment, { board, cases, tests = [] }: AssignedLevel): string {
  const asked = cases?.map(({ board, moves, expect }) => [board, moves, expect]) ?? tests.map(({ name }) => name);
  return sha256(board ? puzzle.referee.writeBoard(board) : JSON.stringify(asked));
}

/** The SHA-256 of some content, in hex. */
export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** How many days late some work is. A site that is vague gives a range: Canvas's `LATE` is 1 day or more. */
export interface DaysLate {
  readonly least: number;
  readonly most: number;
}

/** A number of days that is known exactly. */
export function exactly(days: number): DaysLate {
  return { least: days, most: days };
}

/** The number of days, if it is known exactly. */
export function knownDays(daysLate: DaysLate | undefined): number | null {
  return daysLate && daysLate.least === daysLate.most ? daysLate.least : null;
}

/** When work is due, and what late work keeps. It is the same whichever site the work came through. */
export interface Deadline {
  readonly due: DateTime | undefined;
  readonly timezone: string | undefined;
  /** What is left of a mark after each day of lateness. Work that is later still keeps the last share. */
  readonly shares: readonly number[];
}

/** Whether a name is a time zone's, such as `Pacific/Auckland`. `EST` has no summer time, and `BST` is Bangladesh. */
export function isTimezone(name: string): boolean {
  return /\/|^(UTC|GMT)$/i.test(name) && IANAZone.isValidZone(name);
}

/** Reads `2026-03-01 23:59`, `2026-03-01 23:59:30.5 -08:00` or ISO 8601. A time with no offset is in `timezone`. */
export function readTime(text: string, timezone: string | undefined): DateTime | undefined {
  const [, date, time, offset = ""] = /^(\d{4}-\d\d-\d\d)[ T]+(\d?\d:\d\d[\d:.]*) *(\S*)$/.exec(text.trim()) ?? [];
  if (!time) return undefined;
  const iso = `${date}T${time.replace(/^\d:/, "0$&")}${offset.replace("UTC", "Z")}`;
  const read = DateTime.fromISO(iso, { zone: timezone ?? "UTC", setZone: timezone === undefined, locale: "en" });
  return read.isValid ? read : undefined;
}

/**
 * How late work is that came at a time, which may be unknown. Seconds are ignored, and days go by the
 * calendar: one lasts 23 or 25 hours when summer time starts or ends.
 */
export function daysLateAt(due: DateTime, time: DateTime | undefined): DaysLate {
  return time ? exactly(daysAfter(due, time)) : { least: 0, most: Number.POSITIVE_INFINITY };
}

/** How late work is that came `least` seconds after a deadline, or later, but sooner than `limit` seconds after it. */
export function daysLateBy(due: DateTime | undefined, least: number, limit: number): DaysLate {
  const from = due ?? DateTime.fromMillis(0, { zone: "UTC", locale: "en" });
  return { least: daysAfter(from, from.plus(1000 * least)), most: daysAfter(from, from.plus(1000 * limit - 1)) };
}

function daysAfter(due: DateTime, time: DateTime): number {
  const minute = time.setZone(due.zone).startOf("minute");
  return Math.max(0, Math.ceil(minute.diff(due.startOf("minute"), "days").days));
}

/** The share of its mark that work keeps, or undefined if that depends on a day which is not known. */
export function shareKept({ shares }: Deadline, { least, most }: DaysLate): number | undefined {
  const byDay = [1, ...shares];
  const [share, another] = new Set(byDay.slice(Math.min(least, shares.length), most + 1));
  return another === undefined ? share : undefined;
}

/** Whether late work loses anything. */
export function hasPenalty({ shares }: Deadline): boolean {
  return shares.some((share) => share < 1);
}
