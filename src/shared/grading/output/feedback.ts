import { listed, plural } from "../../engine/text/words.js";
import { type AssignedLevel, type Assignment, knownDays, maxScoreOf } from "../assignment/Assignment.js";
import { NO_WORK } from "../intake/fileKinds.js";
import { arithmeticOf, percent, scoreOf, shareOf } from "../marking/answers.js";
import type { Answer, Evidence, Graded, Mark, Marks, Question } from "../marking/Marks.js";
import { NO_DETAILS } from "../marking/Marks.js";
import { ADVICE } from "../marking/programs/answerOfRun.js";
import { lateInWords, outOf } from "./inWords.js";

/** What a student is told, for the text and the page alike: their own work, and nothing of anyone else's. */
export interface Feedback {
  readonly heading: string;
  readonly levels: readonly LevelFeedback[];
  /** While the mark is being reviewed, the best cases that can be replayed. */
  readonly bestCases: readonly { readonly level: string; readonly answer: Answer }[];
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

/** Who reads the marks besides the student. */
interface Setting {
  /** False for a student who grades their own work, and must mend what is held. */
  readonly isReviewed: boolean;
  /** Why the gradebook has another number than the total, if it does. */
  readonly gradebookNote?: string | undefined;
}

/** Puts a student's marks into words. */
export function feedbackOf(
  assignment: Assignment,
  { marks, evidence: all, bestCases }: Graded,
  setting: Setting,
): Feedback {
  const { id, name, rosterName = name, score, isExcused } = marks;
  const levels = assignment.levels.map((level, index): LevelFeedback => {
    const whole = marks.levels[index] as Mark;
    const mark = level.isHidden ? hidden(whole) : whole;
    // A build never sees a level, so its output tells nothing of one. If it fails, it does so for all, and is shown once.
    const isBuild = mark.error?.code === "build-failed";
    const evidence = (isBuild ? index === 0 : !level.isHidden) ? (all[index] ?? {}) : {};
    const { file, outcome } = mark;
    const sentences = [
      file === null || outcome.includes(file) ? outcome : `${file}: ${outcome}`,
      ...(level.isHidden && outcome !== HIDDEN ? [HIDDEN] : []),
      ...remarksOn(assignment, level, mark, evidence),
      ...heldRemarks(
        marks.questions.find((question) => question.level === level && question.isOpen),
        setting,
      ),
    ];
    return { mark, score: outOf(mark.score, mark.maxScore), sentences, evidence };
  });
  return {
    heading: name ? `${assignment.title}: ${rosterName}${rosterName === id ? "" : ` (${id})`}` : assignment.title,
    levels,
    bestCases: bestCases.flatMap((answer, at) =>
      answer && setting.isReviewed ? { level: marks.levels[at]?.name ?? "", answer } : [],
    ),
    notes: notesOn(marks, setting),
    total: isExcused ? "excused" : outOf(score, maxScoreOf(assignment)),
  };
}

/** Whether CI should be green on a level. A solution that earns nothing, as one past a strict par may, is not. */
export function hasPassed({ status, score, maxScore }: Mark): boolean {
  return status === "solved" && score !== null && (score > 0 || maxScore === 0);
}

const HIDDEN = "This is hidden, so what your program was given and what it printed are not shown.";

/** A mark with nothing left that could tell of the level, or carry what a program has read of it. */
function hidden(mark: Mark): Mark {
  const { status, error } = mark;
  const blank = { ...mark, ...NO_DETAILS, output: null };
  if (status === "missing" || status === "ambiguous") return blank;
  if (status !== "failed" || !error) return { ...blank, outcome: HIDDEN };
  // A program chooses its own exit status, and could use it to leak the hidden level.
  const message = error.message.replace(/^the program (?:exited|was killed).*/, "the program crashed");
  return { ...blank, outcome: message, error: { code: error.code, message, help: ADVICE[error.code] } };
}

/** Why a level or a student is held; or where nobody reviews, why they would be, and what to change. */
function heldRemarks(question: Question | undefined, { isReviewed }: Setting): string[] {
  return (question?.holds ?? []).map(({ reason, advice }) =>
    isReviewed
      ? `To be looked at: ${reason}.`
      : `Your instructor's run would hold this for review, because ${reason}.${advice ? ` What to change: ${advice}.` : ""}`,
  );
}

function remarksOn(assignment: Assignment, level: AssignedLevel, mark: Mark, { result }: Evidence): string[] {
  const { length, override, status, seconds, wallSeconds } = mark;
  const remarks: string[] = [];
  const [time, clock] = assignment.program?.clock === "wall" ? [wallSeconds, "by the clock"] : [seconds, "of CPU time"];
  if (time !== null && level.board) remarks.push(`It took ${time || "less than 0.01"} s ${clock}.`);
  if (length !== null && level.par !== null)
    remarks.push(`Par is ${plural(level.par, assignment.puzzle.unit)}; this took ${length}.`);
  if (override?.file && !assignment.program) remarks.push("The instructor chose this file.");

  const computed = scoreOf(assignment.deadline, mark);
  if (override?.score !== undefined) {
    remarks.push(`The instructor set the score to ${override.score}${computed ? `, in place of ${computed}` : ""}.`);
  } else {
    if (status !== "missing") remarks.push(...latenessRemarks(assignment, mark));
    if (mark.score === null) remarks.push("This is not a zero: the level has no mark yet.");
    else if (status !== "missing" && mark.score === computed)
      remarks.push(arithmeticOf(assignment, level, mark, result));
    if (override?.settles === "best") remarks.push("The instructor reviewed this level, and gave it the higher mark.");
    if (override?.settles === "accept") remarks.push("The instructor reviewed this level, and kept its mark.");
  }
  return [...remarks, ...decisionOn(mark)];
}

/** Lateness that was set for all levels has no bearing on one that is missing. */
function decisionOn({ override, status }: Mark): string[] {
  const hasBearing = status !== "missing" || (override?.score ?? override?.settles) !== undefined;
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

function notesOn(marks: Marks, setting: Setting): string[] {
  const { levels, unmatched, skipped, questions, heldBy, accepted, isExcused, folder } = marks;
  const { isReviewed, gradebookNote } = setting;
  const program = folder === null ? undefined : questions.flatMap(({ rows }) => rows).find(({ file }) => file)?.file;
  const boards = skipped.filter(({ reason }) => reason === NO_WORK.board).map(({ file }) => file);
  const isMissing = levels.some(({ status }) => status === "missing");
  // In a class, the reason for a hold on the student as a whole is left out, as it may name another student.
  const held = isReviewed
    ? ["This mark is being reviewed, so there is no total yet."]
    : heldRemarks(
        questions.find(({ level }) => !level),
        setting,
      );
  return [
    program ? `The instructor chose the program that has ${program}.` : [],
    folder === null
      ? []
      : `Your program was built and run in ${folder === "./" ? "the top folder of your files" : `your folder ${folder}`}.`,
    isMissing && unmatched.length > 0 ? `Matched no level: ${listed(unmatched, 20)}` : [],
    isMissing && boards.length > 0 ? `Held a board and no moves: ${listed(boards, 20)}` : [],
    heldBy.length > 0 ? held : [],
    accepted === null
      ? []
      : `The instructor has reviewed this mark, and released it${accepted ? `: ${accepted}` : "."}`,
    isExcused ? "The gradebook excuses you from this assignment, so these marks do not count." : [],
    gradebookNote ?? [],
  ].flat();
}
