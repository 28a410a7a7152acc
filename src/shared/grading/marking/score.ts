import type { Result } from "../../engine/Result.js";
import { rounded } from "../../engine/rounded.js";
import { plural } from "../../engine/text/words.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { type Deadline, exactly, shareKept } from "../assignment/Deadline.js";
import type { Answer } from "./Marks.js";

/** What a log earns on a level, before lateness and rounding. */
export function earnedBy({ points, par, efficiency, isParStrict, partial }: AssignedLevel, result: Result): number {
  const { verdict, length, progress } = result;
  if (verdict === "unfinished") return points * partial * progress;
  if (verdict !== "solved") return 0;
  if (par === null || length <= par) return points;
  return points * (1 - efficiency + (isParStrict ? 0 : (efficiency * par) / length));
}

/** The share of its mark that an answer keeps, or undefined if it is not known how late it is, and that matters. */
export function shareOf(deadline: Deadline, { daysLate }: Pick<Answer, "daysLate">): number | undefined {
  return daysLate ? shareKept(deadline, daysLate) : 1;
}

/** An answer's score, with lateness, rounded once. */
export function scoreOf(deadline: Deadline, answer: Pick<Answer, "earned" | "daysLate">): number | null {
  const share = shareOf(deadline, answer);
  return answer.earned && (share === undefined ? null : rounded(answer.earned * share));
}

/** The most that an answer may score, which is its score if it is known how late it is. */
export function mostOf(deadline: Deadline, { earned, daysLate }: Answer): number {
  return scoreOf(deadline, { earned, daysLate: daysLate && exactly(daysLate.least) }) ?? 0;
}

/** The sum that gives an answer's score, for the student to check. `result` is that of its log, if that was played. */
export function arithmeticOf(
  { deadline, puzzle }: Assignment,
  level: AssignedLevel,
  answer: Pick<Answer, "status" | "earned" | "daysLate" | "failedCases">,
  result: Result | undefined,
): string {
  const { points, par, efficiency, isParStrict, partial } = level;
  const factors = [plural(points, "point")];
  if (level.cases && answer.status !== "solved") {
    if (!answer.earned) return "This part earns 0.";
    factors.push(`${level.cases.length - (answer.failedCases?.length ?? 0)} of ${level.cases.length} cases`);
  } else if (answer.status === "unfinished" && partial > 0) {
    factors.push(`${percent(partial)} for unfinished play`, `${percent(result?.progress ?? 0)} done`);
  } else if (answer.status !== "solved") {
    const aim = level.isUnsolvable ? "Only saying that there is no solution" : "Only a solution";
    return `${partial > 0 ? "Only legal play" : aim} earns points here, so this is 0.`;
  } else if (efficiency > 0 && par !== null && result && result.length > par) {
    const length = plural(result.length, puzzle.unit);
    const sliding = `(${percent(1 - efficiency)} + ${percent(efficiency)} × par ${par} / ${length})`;
    factors.push(isParStrict ? `${percent(1 - efficiency)} for a solution that is over par` : sliding);
  }
  const share = shareOf(deadline, answer) ?? 1;
  if (share < 1) factors.push(`${percent(share)} for lateness`);
  return factors.length > 1 ? `${factors.join(" × ")} = ${scoreOf(deadline, answer)}` : `Full marks: ${factors[0]}.`;
}

/** A share as a percentage. */
export function percent(share: number): string {
  return `${rounded(100 * share)}%`;
}
