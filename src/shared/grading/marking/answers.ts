import { GameError } from "../../engine/GameError.js";
import type { LostBudget } from "../../engine/LostBudget.js";
import { LIMITS } from "../../engine/limits.js";
import type { JudgeOptions, StartingBoard } from "../../engine/Referee.js";
import { type Result, VERDICTS, verdictOf } from "../../engine/Result.js";
import type { Source } from "../../engine/Source.js";
import { plural, rounded } from "../../engine/text/words.js";
import { outcomeOf } from "../../reports/checkReport.js";
import { lostMove } from "../../reports/json.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { type Deadline, exactly, shareKept, sizeOfPart } from "../assignment/Assignment.js";
import { fingerprintOf } from "../assignment/solutions.js";
import { type Answer, NO_DETAILS, type Status } from "./Marks.js";

/** An answer in which nothing was played. */
export function blankAnswer(status: Status, outcome: string): Answer {
  const earned = status === "error" || status === "ambiguous" ? null : 0;
  return { status, outcome, earned, daysLate: undefined, file: null, sha256: null, ...NO_DETAILS };
}

/** An answer that an error kept from being played. */
export function errorAnswer(status: Status, { message, diagnostic }: GameError): Answer {
  return { ...blankAnswer(status, message), error: diagnostic };
}

/** The answer of a log that has been judged on a level. */
export function answerOf(level: AssignedLevel, result: Result): Answer {
  const { verdict, counts, skipped, error, lost } = result;
  return {
    ...blankAnswer(verdict, outcomeOf(result)),
    counts,
    skipped,
    // Only what the class's reports need: the rest would keep every student's text in memory.
    error: error && structuredClone({ ...error, picture: undefined, squares: undefined }),
    lost: lostMove(lost),
    length: verdict === "solved" ? result.length : null,
    fingerprint: fingerprintOf(result),
    earned: verdict === "error" ? null : earnedBy(level, result),
    evidence: { result },
  };
}

/** What a text comes to on a level. */
export interface Judgement {
  /** Of several logs in the text, the best. */
  readonly answer: Answer;
  readonly results: readonly Result[];
}

/** Judges the text of a file, or what a program printed, on a level. A `budget` pays for finding the move that lost. */
export function judgeText(
  assignment: Assignment,
  level: AssignedLevel,
  source: Source | GameError,
  budget?: LostBudget,
): Judgement {
  if (source instanceof GameError) return { answer: errorAnswer(verdictOf(source), source), results: [] };
  const { puzzle, rules, notation } = assignment;
  const results = puzzle.referee.judge(source, {
    ...optionsFor(assignment),
    board: boardOf(level),
    lostBudget: budget,
  });
  const rank = ({ verdict }: Result) => VERDICTS.indexOf(verdict);
  const best = results.reduce((best, result) => {
    const lead =
      earnedBy(level, result) - earnedBy(level, best) || rank(best) - rank(result) || best.length - result.length;
    return lead > 0 ? result : best;
  });
  if (best.error?.code !== "no-moves") return { answer: answerOf(level, best), results };
  const help = puzzle.logHelp(rules, notation).replaceAll("`", "");
  const error = new GameError("syntax", `${source.name} has a board, but no text that reads as moves`, { help });
  return { answer: errorAnswer("malformed", error), results };
}

/** How an assignment's logs are judged. */
export function optionsFor({ rules, notation, puzzle, program }: Assignment): JudgeOptions {
  const limits = { stepLimit: LIMITS.gradedSteps, maxLogs: LIMITS.gradedLogs };
  return { rules, notation, recordsWith: puzzle.codec, isHandedIn: !program, ...limits };
}

/** Messages name the board's file, and the instructor's paths are not the student's business. */
export function boardOf({ board }: AssignedLevel): StartingBoard {
  return { ...(board as StartingBoard), file: "the assignment", warnings: [] };
}

/** What a log earns on a level, before lateness and rounding. */
function earnedBy({ points, par, efficiency, isParStrict, partial }: AssignedLevel, result: Result): number {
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

/**
 * The sum that gives an answer's score, for the student to check. `result` is that of its log, if that was played. Of a
 * hidden level, it tells no more than the score does.
 */
export function arithmeticOf(
  { deadline, puzzle }: Assignment,
  level: AssignedLevel,
  answer: Pick<Answer, "status" | "earned" | "daysLate" | "failedCases">,
  result: Result | undefined,
): string {
  const { points, par, efficiency, isParStrict, partial } = level;
  const factors = [plural(points, "point")];
  const cases = level.cases ?? level.tests;
  if (level.isHidden) {
    if (!answer.earned) return "This earns 0.";
    const play = answer.status === "solved" ? "a solution that is over par" : "unfinished play";
    if (answer.earned < points) factors.push(`${percent(answer.earned / points)} for ${cases ? "what passed" : play}`);
  } else if (cases && answer.status !== "solved") {
    if (!answer.earned) return "This part earns 0.";
    factors.push(`${cases.length - (answer.failedCases?.length ?? 0)} of ${sizeOfPart(level)}`);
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
