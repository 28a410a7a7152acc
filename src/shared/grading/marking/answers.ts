import { GameError } from "../../engine/GameError.js";
import type { LostBudget } from "../../engine/LostBudget.js";
import { LIMITS } from "../../engine/limits.js";
import type { JudgeOptions, StartingBoard } from "../../engine/Referee.js";
import type { Result } from "../../engine/Result.js";
import { VERDICTS, verdictOf } from "../../engine/Result.js";
import type { Source } from "../../engine/Source.js";
import { outcomeOf } from "../../reports/checkReport.js";
import { lostMove } from "../../reports/json.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { fingerprintOf } from "../assignment/solutions.js";
import type { Answer, Status } from "./Marks.js";
import { NO_DETAILS } from "./Marks.js";
import { earnedBy } from "./score.js";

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
  const limits = { maxSteps: LIMITS.gradedSteps, maxLogs: LIMITS.gradedLogs };
  return { rules, notation, recordsWith: puzzle.codec, isHandedIn: !program, ...limits };
}

/** Messages name the board's file, and the instructor's paths are not the student's business. */
export function boardOf({ board }: AssignedLevel): StartingBoard {
  return { ...(board as StartingBoard), file: "the assignment", warnings: [] };
}
