import { listed, plural } from "../../text/words.js";
import { type AssignedLevel, type Assignment, maxScoreOf } from "../assignment/Assignment.js";
import { knownDays } from "../assignment/Deadline.js";
import type { Evidence, Graded, Mark, Marks } from "../marking/Marks.js";
import { NO_DETAILS } from "../marking/Marks.js";
import { arithmeticOf, percent, scoreOf, shareOf } from "../marking/score.js";
import { ONLY_A_BOARD } from "../submissions/fileSorter.js";
import { lateInWords, outOf } from "./inWords.js";

/** What a student is told, for the text and the page alike: their own work, and nothing of anyone else's. */
export interface Feedback {
  readonly heading: string;
  readonly levels: readonly LevelFeedback[];
  /** Sentences on the work as a whole. */
  readonly notes: readonly string[];
  /** Such as `7.5/50`, or `no mark yet`. */
  readonly total: string;
}

/** What a student is told of one level. */
export interface LevelFeedback {
  readonly mark: Mark;
  /** Such as `2.5/20`, or `no mark yet`. */
  readonly score: string;
  /** The file that counted and how it went, then par, lateness, the arithmetic and any override. */
  readonly sentences: readonly string[];
  readonly evidence: Evidence;
}

/** Puts a student's marks into words. */
export function feedbackOf(assignment: Assignment, { marks, evidence: all }: Graded): Feedback {
  const { id, name, rosterName = name, score, isExcused } = marks;
  const levels = assignment.levels.map((level, index): LevelFeedback => {
    const [mark, evidence = {}] = [marks.levels[index] as Mark, all[index]];
    const score = outOf(mark.score, mark.maxScore);
    if (level.isHidden) return { mark: hidden(mark), score, sentences: [HIDDEN, ...decisionOn(mark)], evidence: {} };
    const { file, outcome, error } = mark;
    const sentences = [
      file === null || outcome.includes(file) ? outcome : `${file}: ${outcome}`,
      ...remarksOn(assignment, level, mark, evidence),
    ];
    // A build that fails does so for every level, and is shown once.
    const isRepeat =
      error?.code === "build-failed" && index !== assignment.levels.findIndex(({ isHidden }) => !isHidden);
    return { mark, score, sentences, evidence: isRepeat ? {} : evidence };
  });
  return {
    heading: name ? `${assignment.title}: ${rosterName}${rosterName === id ? "" : ` (${id})`}` : assignment.title,
    levels,
    notes: notesOn(marks),
    total: isExcused ? "excused" : outOf(score, maxScoreOf(assignment)),
  };
}

const HIDDEN = "This level is hidden, so only its status and its score are shown.";

/** A mark with nothing left that could tell of the level, or carry what a program has read of it. */
function hidden(mark: Mark): Mark {
  return { ...mark, ...NO_DETAILS, outcome: HIDDEN };
}

function remarksOn(assignment: Assignment, level: AssignedLevel, mark: Mark, { log }: Evidence): string[] {
  const { length, override, status, seconds } = mark;
  const remarks: string[] = [];
  if (seconds !== null) remarks.push(`It took ${seconds || "less than 0.01"} s of CPU time.`);
  if (length !== null && level.par !== null)
    remarks.push(`Par is ${plural(level.par, assignment.puzzle.unit)}; this took ${length}.`);
  if (override?.file) remarks.push("The instructor chose this file.");

  const computed = scoreOf(assignment.deadline, mark);
  if (override?.score !== undefined) {
    remarks.push(`The instructor set the score to ${override.score}${computed ? `, in place of ${computed}` : ""}.`);
  } else {
    if (status !== "missing") remarks.push(...latenessRemarks(assignment, mark));
    if (mark.score === null) remarks.push("This is not a zero: the level has no mark until it has been reviewed.");
    else if (status !== "missing") remarks.push(arithmeticOf(assignment, level, mark, log?.result));
  }
  return [...remarks, ...decisionOn(mark)];
}

/** Lateness that was set for all levels has no bearing on one that is missing. */
function decisionOn({ override, status }: Mark): string[] {
  const hasBearing = status !== "missing" || override?.score !== undefined;
  return override?.reason && hasBearing ? [`Settled by the instructor: ${override.reason}`] : [];
}

function latenessRemarks({ deadline }: Assignment, mark: Mark): string[] {
  const { late, daysLate, override } = mark;
  const isSet = override?.late !== undefined;
  if (!late) return isSet ? ["The instructor counts this as on time."] : [];
  const when = lateInWords(knownDays(daysLate));
  const share = shareOf(deadline, mark) ?? 1;
  const cost = share < 1 ? `; work so late keeps ${percent(share)} of its mark` : "";
  return [`${isSet ? "The instructor counts this as" : "Handed in"} ${when}${cost}.`];
}

function notesOn({ levels, unmatched, skipped, holds, accepted, isExcused }: Marks): string[] {
  const boards = skipped.filter(({ reason }) => reason === ONLY_A_BOARD).map(({ file }) => file);
  const isMissing = levels.some(({ status }) => status === "missing");
  // A hold on the student as a whole may name another student.
  const reasons = holds.flatMap(({ levels, reason }) => (levels.length > 0 ? `To be looked at: ${reason}.` : []));
  return [
    isMissing && unmatched.length > 0 ? `Matched no level: ${listed(unmatched, 20)}` : [],
    isMissing && boards.length > 0 ? `Held a board and no moves: ${listed(boards, 20)}` : [],
    holds.length > 0 ? ["This mark is being reviewed, so there is no total yet.", ...reasons] : [],
    accepted === null
      ? []
      : `The instructor has reviewed this mark, and released it${accepted ? `: ${accepted}` : "."}`,
    isExcused ? "The gradebook excuses you from this assignment, so these marks do not count." : [],
  ].flat();
}
