import { GameError, internalError } from "../../core/GameError.js";
import { LIMITS } from "../../core/limits.js";
import type { Referee } from "../../core/Referee.js";
import { VERDICTS } from "../../core/Result.js";
import { rounded } from "../../core/rounded.js";
import type { Source } from "../../core/Source.js";
import { outcomeOf } from "../../reports/checkReport.js";
import { type AssignedLevel, type Assignment, earned } from "../assignment/Assignment.js";
import type { StudentFile } from "../submissions/openUploads.js";
import type { Content } from "../submissions/sortFiles.js";
import type { Evidence, Mark, Status } from "./Marks.js";

/** A mark for a level on which nothing was played. */
export function unplayedMark({ name, points }: AssignedLevel, status: Status, outcome: string): Mark {
  const score = status === "error" || status === "ambiguous" ? null : 0;
  const nothing = {
    file: null,
    sha256: null,
    counts: null,
    error: null,
    override: null,
    length: null,
    fingerprint: null,
  };
  return { name, status, score, maxScore: points, late: false, outcome, ...nothing };
}

/** A mark for a level whose file, or the zip that may hold it, could not be read as text. */
export function refusedMark(
  task: AssignedLevel,
  status: "malformed" | "error",
  { entry, isLate }: StudentFile,
  error: GameError,
): Mark {
  return { ...unplayedMark(task, status, error.message), file: entry.path, late: isLate, error: error.diagnostic };
}

/** Marks one file. Of several logs in it, the best counts. */
export function markFile(
  referee: Referee,
  assignment: Assignment,
  task: AssignedLevel,
  file: StudentFile,
  { source, sha256 }: Content,
): [Mark, Evidence?] {
  if (source instanceof GameError)
    return [{ ...refusedMark(task, source.code === "unreadable" ? "error" : "malformed", file, source), sha256 }];
  let evidence: Evidence;
  try {
    evidence = bestLog(referee, assignment, task, source);
  } catch (fault) {
    return [{ ...refusedMark(task, "error", file, internalError(fault)), sha256 }];
  }
  const { result } = evidence;
  const mark: Mark = {
    ...unplayedMark(task, result.verdict, outcomeOf(result)),
    file: file.entry.path,
    sha256,
    score: result.verdict === "error" ? null : rounded(earned(task, result) * (file.isLate ? assignment.late : 1)),
    counts: result.counts,
    // Only what the class's reports need: the rest would keep every student's text in memory.
    error: result.error && structuredClone({ ...result.error, picture: undefined, squares: undefined }),
    late: file.isLate,
    length: result.verdict === "solved" ? result.length : null,
  };
  return [mark, evidence];
}

function bestLog(referee: Referee, { rules }: Assignment, task: AssignedLevel, source: Source): Evidence {
  const results = referee.judge(source, {
    board: () => task.board,
    rules,
    maxSteps: LIMITS.gradedSteps,
    maxLogs: LIMITS.gradedLogs,
  });
  const logs = results.map((result, index) => ({ source, result, index }));
  const rank = ({ result }: Evidence) => VERDICTS.indexOf(result.verdict);
  return logs.reduce((best, log) => {
    const lead =
      earned(task, log.result) - earned(task, best.result) ||
      rank(best) - rank(log) ||
      best.result.length - log.result.length;
    return lead > 0 ? log : best;
  });
}
