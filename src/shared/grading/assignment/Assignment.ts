import type { Rules, StartingBoard } from "../../core/Referee.js";
import type { Result } from "../../core/Result.js";
import { rounded } from "../../core/rounded.js";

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
  /** The length of the instructor's solution, if there is one and it has been checked. */
  readonly solutionLength: number | null;
}

/** What an instructor has set. */
export interface Assignment {
  readonly file: string;
  readonly title: string;
  readonly rules: Rules;
  /** The share of its mark that late work keeps. */
  readonly late: number;
  readonly levels: readonly AssignedLevel[];
  /** The boards and solutions that it names, as it writes them. */
  readonly namedFiles: readonly string[];
}

/** What a log earns on a level, before lateness and rounding. */
export function earned(
  { points, par, efficiency, partial }: AssignedLevel,
  { verdict, length, progress }: Result,
): number {
  if (verdict === "solved")
    return points * (1 - efficiency + efficiency * (par === null ? 1 : Math.min(1, par / length)));
  return verdict === "unfinished" ? points * partial * progress : 0;
}

/** The points of all the levels. */
export function maxScoreOf({ levels }: Assignment): number {
  return rounded(levels.reduce((sum, { points }) => sum + points, 0));
}
