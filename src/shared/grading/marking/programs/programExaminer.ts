import type { Assignment } from "../../assignment/Assignment.js";
import { ACCEPT, hold } from "../../submissions/Hold.js";
import type { Student } from "../../submissions/Student.js";
import { type AnswerJudge, blankAnswer } from "../answerJudge.js";
import { holdsOf } from "../Doubt.js";
import type { Answer, ExaminedWork } from "../Marks.js";
import type { Examiner } from "../markStudent.js";
import { decisionFor, type Override } from "../Override.js";
import { ProgramRunner, type RunOptions, type SubmittedProgram } from "./ProgramRunner.js";

/** In a class of this many, that nobody solves anything is likelier our fault than theirs. */
const LARGE_ENOUGH_CLASS = 5;

/**
 * Runs the reference and then every student's program, and gives the examiner that judges what they printed. Throws a
 * UsageError if the fault is ours.
 */
export function programExaminer(
  assignment: Assignment,
  judge: AnswerJudge,
  students: readonly Student[],
  overridesOf: (student: Student) => readonly Override[],
  options: RunOptions,
): Promise<Examiner> {
  return ProgramRunner.using(assignment, judge, options, async (programs) => {
    const submissions = new Map<Student, SubmittedProgram>();
    for (const student of students)
      submissions.set(student, await programs.submit(student.uploads, overridesOf(student)));
    if (options.fresh) programs.forgetRuns();
    await programs.runReference();
    await programs.run([...submissions.values()]);

    // Calling every level unsolvable is right now and then, and shows nothing about the machine.
    const areAllUnsolvable = assignment.levels.every(({ isUnsolvable }) => isUnsolvable);
    const isEvidence = assignment.levels.map(({ isUnsolvable }) => areAllUnsolvable || !isUnsolvable);
    const solvesAny = (submitted: SubmittedProgram) =>
      programs.answersOf(submitted).some(({ status }, index) => status === "solved" && isEvidence[index]);
    const isOurFault = students.length >= LARGE_ENOUGH_CLASS && ![...submissions.values()].some(solvesAny);
    const everyone = { ...NOBODY_SOLVED, levels: assignment.levels.map(({ name }) => name) };
    return async (student, overrides) => {
      const findings = examinedWork(programs, submissions.get(student) as SubmittedProgram, overrides);
      return isOurFault ? { ...findings, holds: [...findings.holds, everyone] } : findings;
    };
  });
}

const NOBODY_SOLVED = hold(
  "nobody-solved",
  "nobody in the class solved anything, so the fault may be the assignment's or the machine's",
  `read some feedback, mend "program" or the machine, and grade again with --fresh; if the marks are right, ${ACCEPT}`,
);

function examinedWork(
  programs: ProgramRunner,
  submitted: SubmittedProgram,
  overrides: readonly Override[],
): ExaminedWork {
  const { levels } = programs.assignment;
  const answers = submitted.digest === null ? levels.map(() => notRun(submitted)) : programs.answersOf(submitted);
  const doubts = levels.flatMap((level, index) => {
    const isSettled = answers[index]?.status === "solved" || decisionFor(level, overrides)?.score !== undefined;
    return isSettled ? [] : submitted.doubts.map((doubt) => ({ ...doubt, level }));
  });
  return { answers, holds: [...submitted.holds, ...holdsOf(doubts)], unmatched: [], skipped: submitted.skipped };
}

function notRun({ doubts: [first] }: SubmittedProgram): Answer {
  if (first?.code === "rival-files")
    return blankAnswer("ambiguous", "there are several programs, and nothing says which counts");
  return first?.code === "unreadable"
    ? blankAnswer("error", first.files[0]?.[1] ?? "")
    : blankAnswer("missing", "no program was handed in");
}
