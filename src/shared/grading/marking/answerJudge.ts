import { GameError, internalError } from "../../core/GameError.js";
import type { LostBudget } from "../../core/LostBudget.js";
import { LIMITS } from "../../core/limits.js";
import type { StartingBoard } from "../../core/Referee.js";
import { VERDICTS, verdictOf } from "../../core/Result.js";
import type { Source } from "../../core/Source.js";
import { outcomeOf } from "../../reports/checkReport.js";
import { lostMove } from "../../reports/json.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { type JudgedLog, judgeLogs } from "../assignment/judgeLogs.js";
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

/** Judges the text of a file, or what a program printed, on a level. Of several logs in it, the best counts. */
export type AnswerJudge = (level: AssignedLevel, source: Source | GameError) => Answer;

/** Makes the judge for an assignment. `lostBudget` pays for finding the moves that lost unfinished games. */
export function answerJudge({ puzzle, levels, rules, notation }: Assignment, lostBudget: LostBudget): AnswerJudge {
  // Messages name the board's file, and the instructor's paths are not the student's business.
  const boards = new Map(levels.map((level) => [level, { ...level.board, file: "the assignment", warnings: [] }]));
  const options = { rules, notation, lostBudget, maxSteps: LIMITS.gradedSteps, maxLogs: LIMITS.gradedLogs };

  return (level, source) => {
    if (source instanceof GameError) return errorAnswer(verdictOf(source), source);
    try {
      const board = boards.get(level) as StartingBoard;
      const log = bestOf(level, judgeLogs(puzzle.referee, source, { ...options, board }));
      if (log.result.error?.code !== "no-moves") return answerOf(level, log);
      const message = `${source.name} has a board, but no text that reads as moves`;
      return errorAnswer(
        "malformed",
        new GameError("syntax", message, { help: puzzle.logHelp(rules, notation).replaceAll("`", "") }),
      );
    } catch (fault) {
      return errorAnswer("error", internalError(fault));
    }
  };
}

function bestOf(level: AssignedLevel, logs: readonly JudgedLog[]): JudgedLog {
  const rank = ({ result }: JudgedLog) => VERDICTS.indexOf(result.verdict);
  return logs.reduce((best, log) => {
    const lead =
      earnedBy(level, log.result) - earnedBy(level, best.result) ||
      rank(best) - rank(log) ||
      best.result.length - log.result.length;
    return lead > 0 ? log : best;
  });
}

function answerOf(level: AssignedLevel, log: JudgedLog): Answer {
  const { result } = log;
  const { verdict, counts, error, lost } = result;
  return {
    ...blankAnswer(verdict, outcomeOf(result)),
    counts,
    // Only what the class's reports need: the rest would keep every student's text in memory.
    error: error && structuredClone({ ...error, picture: undefined, squares: undefined }),
    lost: lostMove(lost),
    length: verdict === "solved" ? result.length : null,
    fingerprint: error ? null : log.fingerprint,
    earned: verdict === "error" ? null : earnedBy(level, result),
    evidence: { log },
  };
}
