import { GameError, internalError } from "../../core/GameError.js";
import { sumOf } from "../../core/lists.js";
import { rounded } from "../../core/rounded.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { type DaysLate, exactly, knownDays } from "../assignment/Deadline.js";
import { type Hold, hold } from "../submissions/Hold.js";
import type { Student } from "../submissions/Student.js";
import { errorAnswer } from "./answerJudge.js";
import type { Answer, ExaminedWork, Graded, Mark } from "./Marks.js";
import { decisionFor, type Override } from "./Override.js";
import { scoreOf, shareOf } from "./score.js";

/**
 * Gets a student's answer to each level, from their files or from their program, and says what is in doubt. It raises
 * no doubt that the overrides settle, and throws `bad-config` for one that names no file of theirs.
 */
export type Examiner = (student: Student, overrides: readonly Override[]) => Promise<ExaminedWork>;

/** Marks one student, from their own work and overrides alone. Any doubt that is left becomes a hold. */
export async function markStudent(
  assignment: Assignment,
  examine: Examiner,
  student: Student,
  overrides: readonly Override[],
): Promise<Graded> {
  const { answers, unmatched, skipped, ...found } = await examine(student, overrides).catch((fault) =>
    ourFault(assignment, fault),
  );
  const computed = assignment.levels.map((level, index) =>
    markOf(assignment, level, answers[index] as Answer, overrides),
  );
  const accepted = overrides.find(({ isAccepted }) => isAccepted)?.reason ?? null;
  const unscored = new Set(computed.flatMap(({ name, score }) => (score === null ? name : [])));
  const isSettled = ({ levels }: Hold) =>
    student.isExcused ||
    computed.every(({ override }) => override?.score !== undefined) ||
    // `accept` releases what was computed, and cannot give a score where there is none.
    (accepted !== null && !levels.some((name) => unscored.has(name)));
  const holds = [...student.holds, ...found.holds, ...latenessHold(assignment, computed)].filter(
    (hold) => !isSettled(hold),
  );

  const inDoubt = new Set(holds.flatMap(({ levels }) => levels));
  const levels = computed.map((mark) => (inDoubt.has(mark.name) ? { ...mark, score: null } : mark));
  const isAbsent = student.uploads.length === 0 && !overrides.some((row) => row.isAccepted || row.score !== undefined);
  const isExcused = student.isExcused === true;
  const hasTotal = holds.length === 0 && levels.every(({ score }) => score !== null) && !(isExcused && isAbsent);
  const daysLate = latenessOf(student, levels, overrides);
  return {
    marks: {
      id: student.id,
      name: student.name,
      rosterName: student.rosterName,
      late: (daysLate?.least ?? 0) > 0,
      daysLate: knownDays(daysLate),
      score: hasTotal ? rounded(sumOf(levels, ({ score }) => score ?? 0)) : null,
      isExcused,
      isAbsent,
      accepted,
      levels,
      unmatched,
      skipped,
      holds,
    },
    evidence: answers.map(({ evidence }) => evidence),
  };
}

function markOf({ deadline }: Assignment, level: AssignedLevel, found: Answer, overrides: readonly Override[]): Mark {
  const override = decisionFor(level, overrides);
  const { evidence: _, ...answer } = found;
  const daysLate =
    override?.late === undefined || answer.status === "missing" ? answer.daysLate : exactly(override.late);
  return {
    ...answer,
    name: level.name,
    daysLate,
    score: override?.score ?? scoreOf(deadline, { ...answer, daysLate }),
    maxScore: level.points,
    late: (daysLate?.least ?? 0) > 0,
    override,
  };
}

/** A hold if the share that some work keeps depends on a day that the site does not give. */
function latenessHold({ deadline }: Assignment, marks: readonly Mark[]): Hold[] {
  const vague = marks.filter((mark) => mark.score === null && shareOf(deadline, mark) === undefined);
  const daysLate = vague[0]?.daysLate;
  if (!daysLate) return [];
  const { least, most } = daysLate;
  const reason = Number.isFinite(most)
    ? `was handed in ${least} or ${most} days late, and the site does not say which`
    : `${least > 0 ? "was" : "may have been"} handed in late, and the site does not say how late`;
  const help = "look up when it came, and override with the days in the column late and a blank level";
  const files = [...new Set(vague.flatMap(({ file }) => file ?? []))];
  return [{ ...hold("unclear-lateness", reason, help, files), levels: vague.map(({ name }) => name) }];
}

/** A student is as late as their latest work that counts, or failing any, as the latest that they handed in. */
function latenessOf(
  { uploads }: Student,
  marks: readonly Mark[],
  overrides: readonly Override[],
): DaysLate | undefined {
  const counted = marks.flatMap(({ daysLate }) => daysLate ?? []);
  const set = overrides.find(({ level, late }) => !level && late !== undefined)?.late;
  if (counted.length === 0 && set !== undefined) return exactly(set);
  const all = counted.length > 0 ? counted : uploads.flatMap(({ daysLate }) => daysLate ?? []);
  const later = (a: DaysLate, b: DaysLate) => ({ least: Math.max(a.least, b.least), most: Math.max(a.most, b.most) });
  return all.length > 0 ? all.reduce(later) : undefined;
}

/** A fault of ours costs one student's row, and never the class's run. */
function ourFault({ levels }: Assignment, fault: unknown): ExaminedWork {
  if (fault instanceof GameError && fault.code === "bad-config") throw fault;
  const error = internalError(fault);
  const internal = hold("internal", error.message, "please report it, and override with scores meanwhile");
  return {
    answers: levels.map(() => errorAnswer("error", error)),
    holds: [{ ...internal, levels: levels.map(({ name }) => name) }],
    unmatched: [],
    skipped: [],
  };
}
