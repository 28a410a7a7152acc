import { GameError, internalError } from "../../core/GameError.js";
import { LIMITS } from "../../core/limits.js";
import { VERDICTS } from "../../core/Result.js";
import type { Source } from "../../core/Source.js";
import { outcomeOf } from "../../reports/checkReport.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { type JudgedLog, judgeLogs } from "../assignment/judgeLogs.js";
import type { Answer, Status } from "./Marks.js";
import { earnedBy } from "./score.js";

/** An answer in which nothing was played. */
export function unplayed(status: Status, outcome: string): Answer {
  const earned = status === "error" || status === "ambiguous" ? null : 0;
  const nothing = {
    file: null,
    sha256: null,
    counts: null,
    error: null,
    length: null,
    fingerprint: null,
    seconds: null,
  };
  return { status, outcome, earned, daysLate: undefined, ...nothing };
}

/** An answer that an error kept from being played. */
export function refused(status: Status, { message, diagnostic }: GameError): Answer {
  return { ...unplayed(status, message), error: diagnostic };
}

/** Judges the text of a file, or what a program printed, on a level. Of several logs in it, the best counts. */
export function judgeAnswer(assignment: Assignment, level: AssignedLevel, source: Source | GameError): Answer {
  if (source instanceof GameError) return refused(source.code === "unreadable" ? "error" : "malformed", source);
  let log: JudgedLog;
  try {
    log = bestLog(assignment, level, source);
  } catch (fault) {
    return refused("error", internalError(fault));
  }
  const { result } = log;
  if (result.error?.code === "no-moves") {
    const help = `write the moves below the board, or alone. ${assignment.puzzle.logHelp(assignment.rules, undefined).replace(/`/g, "")}`;
    return refused(
      "malformed",
      new GameError("syntax", `${source.name} has a board, but no text that reads as moves`, { help }),
    );
  }
  return {
    ...unplayed(result.verdict, outcomeOf(result)),
    counts: result.counts,
    // Only what the class's reports need: the rest would keep every student's text in memory.
    error: result.error && structuredClone({ ...result.error, picture: undefined, squares: undefined }),
    length: result.verdict === "solved" ? result.length : null,
    fingerprint: result.error ? null : log.fingerprint,
    earned: result.verdict === "error" ? null : earnedBy(level, result),
    evidence: { log },
  };
}

function bestLog({ puzzle, rules }: Assignment, level: AssignedLevel, source: Source): JudgedLog {
  // Messages name the board's file, and the instructor's paths are not the student's business.
  const board = { ...level.board, file: "the assignment", warnings: [] };
  const options = { board: () => board, rules, maxSteps: LIMITS.gradedSteps, maxLogs: LIMITS.gradedLogs };
  const rank = ({ result }: JudgedLog) => VERDICTS.indexOf(result.verdict);
  return judgeLogs(puzzle.referee, source, options).reduce((best, log) => {
    const lead =
      earnedBy(level, log.result) - earnedBy(level, best.result) ||
      rank(best) - rank(log) ||
      best.result.length - log.result.length;
    return lead > 0 ? log : best;
  });
}
