// From a student's judged work and the instructor's decisions to their marks. Nothing here reads a file.

import { sumOf } from "../../../engine/lists.js";
import { rounded } from "../../../engine/text/words.js";
import type { AssignedLevel, Assignment, DaysLate } from "../../assignment/Assignment.js";
import { exactly, knownDays, maxScoreOf } from "../../assignment/Assignment.js";
import type { Hold, HoldCode, Student } from "../../intake/Student.js";
import { hold } from "../../intake/Student.js";
import { markIn } from "../../intake/sites/Site.js";
import type { ExaminedWork, Graded, LevelWork, Mark, Override, Question } from "../Marks.js";
import type { DecidedLevel } from "./decideLevel.js";
import { decideLevel, latenessHold } from "./decideLevel.js";
import { Ledger } from "./Ledger.js";

/** What a student is marked by, besides their work. */
interface Setting {
  readonly rows: readonly Override[];
  /** The open questions about the class on which their total may depend. */
  readonly classHolds: readonly HoldCode[];
  /** False where a student grades their own work. Nobody could answer a question, so the marks stay as computed. */
  readonly isReviewed: boolean;
}

/** Marks one student. There is at most one question for each level, and one for the student. Throws `bad-config`. */
export function decide(assignment: Assignment, student: Student, work: ExaminedWork, setting: Setting): Graded {
  const workOn = new Map(assignment.levels.map((level, at) => [level, work.levels[at] as LevelWork]));
  const ledger = new Ledger(setting.rows, work.allFiles, (level) => (level && workOn.get(level)?.files) ?? work.files);
  const decided = [...workOn].map(([level, its]) => decideLevel(assignment, level, its, work, ledger));
  const isAbsent =
    student.uploads.length === 0 && !ledger.standing.some(({ settles, score }) => settles || score !== undefined);
  const whole = wholeQuestion(assignment, student, work, decided, ledger, isAbsent);

  const isExcused = student.isExcused === true;
  const questions = [whole, ...decided.map(({ question }) => question)]
    .map((question) => (isExcused ? { ...question, holds: [], isOpen: false } : question))
    .filter(({ holds, rows }) => holds.length + rows.length > 0);
  const open = questions.filter(({ isOpen }) => isOpen);
  const mayBeLate = decided.some(
    ({ answer, score, decision, question }) =>
      question.isOpen || (score && !answer.daysLate && decision?.score === undefined),
  );
  const awaited = setting.classHolds.filter((code) => !isExcused && (code === "no-owner" ? isAbsent : mayBeLate));
  const heldBy = [...new Set([...open.flatMap(({ holds }) => holds.map(({ code }) => code)), ...awaited])];

  const withheld = new Set(setting.isReviewed ? open.flatMap(levelsHeldBy) : []);
  const levels = assignment.levels.map((level, at) => markOf(level, decided[at] as DecidedLevel, withheld, ledger));
  const hasTotal = !(setting.isReviewed && heldBy.length > 0) && !(isExcused && isAbsent);
  const daysLate = latenessOf(student, levels, whole.rows);
  const counted = new Set(levels.map(({ file }) => file));
  const release = whole.rows.find(({ settles }) => settles === "accept");
  return {
    marks: {
      id: student.id,
      name: student.name,
      rosterName: student.rosterName,
      late: (daysLate?.least ?? 0) > 0,
      daysLate: knownDays(daysLate),
      score: hasTotal ? totalOf(levels) : null,
      isExcused,
      isAbsent,
      accepted: release && heldBy.length === 0 ? release.reason : null,
      levels,
      unmatched: work.unmatched.filter((file) => !counted.has(file)),
      skipped: work.skipped.filter(({ file }) => !counted.has(file)),
      questions,
      heldBy,
      lapsed: ledger.lapsed,
      folder: work.folder,
    },
    evidence: decided.map(({ answer }) => answer.evidence),
    bestCases: work.levels.map(({ best }, at) =>
      decided[at]?.question.isOpen && best?.evidence?.result?.recording ? best : undefined,
    ),
  };
}

/** The names of the levels that have no score while a question is open. */
export function levelsHeldBy({ level, holds }: Question): string[] {
  return level ? [level.name] : [...new Set(holds.flatMap(({ levels = [] }) => levels))];
}

/** The question about all that concerns no single level. A score for every level leaves nothing to ask. */
function wholeQuestion(
  assignment: Assignment,
  student: Student,
  work: ExaminedWork,
  decided: readonly DecidedLevel[],
  ledger: Ledger,
  isAbsent: boolean,
): Question {
  const isAllScored = decided.every(({ decision }) => decision?.score !== undefined);
  const found = [...student.holds, ...work.holds];
  // A level that is still in question may yet get 0, and all that must be asked is asked now.
  const least = sumOf(decided, ({ score, question }) => (question.isOpen ? 0 : (score ?? 0)));
  const mayLower = !isAbsent || found.length > 0 || decided.some(({ question }) => question.isOpen);
  const total = totalOf(decided);
  const rulings = ledger.on(
    undefined,
    [...found, ...(mayLower ? lowerMark(student, least) : [])],
    total === maxScoreOf(assignment),
  );

  const lacking = assignment.levels.filter((_, at) => decided[at]?.lacksDays).map(({ name }) => name);
  const [vague] = decided.filter(({ lacksDays }) => lacksDays);
  const days = vague ? [{ ...latenessHold(vague.answer), levels: lacking }] : [];
  // A program that could not be run leaves levels with no mark to accept.
  const isUnmarked = decided.some(({ score, lacksDays, question }) => score === null && !lacksDays && !question.isOpen);
  return {
    level: undefined,
    holds: [...rulings.holds, ...days],
    isOpen: !isAllScored && (rulings.open.length > 0 || vague !== undefined || isUnmarked),
    work: rulings.work,
    mark: isUnmarked ? undefined : { status: "solved", outcome: "", file: null, score: total, isPlayed: false },
    rivals: [],
    rows: rulings.rows,
  };
}

function totalOf(levels: readonly { readonly score: number | null }[]): number | null {
  return levels.some(({ score }) => score === null) ? null : rounded(sumOf(levels, ({ score }) => score ?? 0));
}

/** A hold if the upload may replace what is in the gradebook by less. `least` is the total without the held levels. */
function lowerMark({ cell }: Student, least: number): Hold[] {
  if (!cell?.mark || cell.isLocked) return [];
  const now = rounded(least * cell.scale);
  if (now >= (markIn(cell.mark) ?? Infinity)) return [];
  const reason = `the gradebook has the mark ${cell.mark}, and this work is sure of only ${now}`;
  const help = "to replace that mark, accept this one; to keep it, give scores that add up to it";
  return [{ ...hold("lower-mark", reason, help), topic: "a lower mark than the gradebook has", facts: [cell.mark] }];
}

function markOf(
  level: AssignedLevel,
  { answer: { evidence, ...answer }, score, decision }: DecidedLevel,
  withheld: ReadonlySet<string>,
  ledger: Ledger,
): Mark {
  return {
    ...answer,
    name: level.name,
    score: withheld.has(level.name) && decision?.score === undefined ? null : score,
    maxScore: level.points,
    late: (answer.daysLate?.least ?? 0) > 0,
    override: decision,
    work: ledger.bareStamp(level),
    output: (level.isHidden && evidence?.output) || null,
  };
}

/** A student is as late as their latest work that counts, or failing any, as the latest that they handed in. */
function latenessOf(
  { uploads }: Student,
  marks: readonly Mark[],
  wholeRows: readonly Override[],
): DaysLate | undefined {
  const counted = marks.flatMap(({ daysLate }) => daysLate ?? []);
  const set = wholeRows.find(({ late }) => late !== undefined)?.late;
  if (counted.length === 0 && set !== undefined) return exactly(set);
  const all = counted.length > 0 ? counted : uploads.flatMap(({ daysLate }) => daysLate ?? []);
  const later = (a: DaysLate, b: DaysLate) => ({ least: Math.max(a.least, b.least), most: Math.max(a.most, b.most) });
  return all.length > 0 ? all.reduce(later) : undefined;
}
