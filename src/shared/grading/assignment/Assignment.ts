import type { Puzzle } from "../../core/Puzzle.js";
import type { Rules, StartingBoard } from "../../core/Referee.js";
import { rounded } from "../../core/rounded.js";
import type { Deadline } from "./Deadline.js";
import type { LevelMatcher } from "./LevelMatcher.js";

/** One level of an assignment. */
export interface AssignedLevel {
  readonly name: string;
  readonly board: StartingBoard;
  readonly points: number;
  readonly par: number | null;
  /** The share of the points that depends on par. */
  readonly efficiency: number;
  /** The most that unfinished play earns, as a share of the points. */
  readonly partial: number;
  /** The instructor's own solution, if there is one and it has been checked. */
  readonly solution: InstructorsSolution | undefined;
}

/** What is kept of an instructor's solution. */
export interface InstructorsSolution {
  /** As the assignment names it. */
  readonly path: string;
  readonly length: number;
  /** The same for logs with the same moves. */
  readonly fingerprint: string;
}

/** What an instructor has set. */
export interface Assignment {
  readonly puzzle: Puzzle;
  readonly file: string;
  readonly title: string;
  readonly rules: Rules;
  readonly deadline: Deadline;
  /** Globs for students' files that play no part. */
  readonly ignore: readonly string[];
  readonly levels: readonly AssignedLevel[];
  readonly matcher: LevelMatcher<AssignedLevel>;
  /** The boards and solutions that it names, as it writes them. */
  readonly namedFiles: readonly string[];
}

/** The points of all the levels. */
export function maxScoreOf({ levels }: Assignment): number {
  return rounded(levels.reduce((sum, { points }) => sum + points, 0));
}
