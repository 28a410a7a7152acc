import { UsageError } from "../../../engine/GameError.js";
import type { LostBudget } from "../../../engine/LostBudget.js";
import type { Assignment } from "../../assignment/Assignment.js";
import { maxScoreOf } from "../../assignment/Assignment.js";
import type { Hold, Student } from "../../intake/Student.js";
import { excerptOf, hold } from "../../intake/Student.js";
import { blankAnswer } from "../answers.js";
import type { Examiner } from "../examine.js";
import type { Answer, ExaminedWork, Override } from "../Marks.js";
import { requireListedTests } from "./answersOfParts.js";
import type { JudgedRun, RunOptions, SubmittedProgram } from "./ProgramRunner.js";
import { ProgramRunner } from "./ProgramRunner.js";

/**
 * Runs the reference and then every student's program, and gives the examiner that judges what they printed.
 * `rowsOf` gives a student's decisions, and is undefined where nobody reviews. Throws a UsageError if the fault is ours.
 */
export function programExaminer(
  assignment: Assignment,
  lostBudget: LostBudget,
  students: readonly Student[],
  rowsOf: ((student: Student) => readonly Override[]) | undefined,
  options: RunOptions,
): Promise<Examiner> {
  return ProgramRunner.using(assignment, options, async (programs) => {
    const submissions = new Map<Student, SubmittedProgram>();
    for (const student of students)
      submissions.set(student, await programs.submit(student.uploads, rowsOf?.(student) ?? []));
    if (options.fresh) programs.forgetRuns();
    await programs.runReference();
    const all = [...submissions.values()];
    await programs.run(all);
    if (rowsOf && assignment.program?.report) requireListedTests(assignment, programs.firstRunsOf(all));

    // Where nobody reviews, a fault of the machine's cannot be held, so it stops the grading.
    const [fault] = rowsOf ? [] : all.flatMap((one) => machineHolds(assignment, programs.answersOf(one)));
    if (fault) throw new UsageError(fault.reason, `there is no mark; ${fault.advice}`);
    return async (student) => {
      const submitted = submissions.get(student) as SubmittedProgram;
      return examinedWork(assignment, student, submitted, programs.answersOf(submitted, lostBudget));
    };
  });
}

function examinedWork(
  assignment: Assignment,
  { uploads }: Student,
  submitted: SubmittedProgram,
  runs: readonly JudgedRun[],
): ExaminedWork {
  const { known: files, folder, skipped } = submitted;
  const answers = assignment.levels.map((_, at) => runs[at]?.answer ?? notRun(submitted));
  const isAllSolved = answers.every(({ status }) => status === "solved");
  const levels = assignment.levels.filter((_, at) => answers[at]?.status !== "solved").map(({ name }) => name);
  const doubts = submitted.holds.filter(({ code }) => code !== "unreadable" || !isAllSolved);
  const isExplained = runs.length === 0 && doubts.length > 0;
  const holds = [...doubts, ...(uploads.length > 0 && !isExplained ? earnsSomething(assignment, answers) : [])];
  return {
    levels: answers.map((answer) => ({ answer, files, holds: [] })),
    holds: [...holds.map((hold) => ({ ...hold, levels })), ...machineHolds(assignment, runs)],
    allFiles: files,
    files,
    folder,
    unmatched: [],
    skipped,
  };
}

/** Rule 5. A program that earns 0 in all is held, whatever the cause: we may have built or run the wrong thing. */
function earnsSomething(assignment: Assignment, answers: readonly Answer[]): Hold[] {
  if (maxScoreOf(assignment) === 0 || answers.some(({ earned }) => earned !== 0)) return [];
  // The student may read the reason, so it tells nothing of a hidden level.
  const shown = answers.find((_, at) => !assignment.levels[at]?.isHidden);
  const output = (shown ?? answers[0])?.evidence?.output;
  return [
    {
      ...hold(
        "earned-nothing",
        `it earns nothing${shown ? `: ${shown.outcome}` : ""}`,
        'read its output. If the fault is not theirs, correct "program" and grade again',
      ),
      topic: `a program that earns nothing${shown ? `: ${shown.error?.code ?? shown.status}` : ""}`,
      advice: "make it solve something",
      excerpt: output ? excerptOf({ name: "the output", text: output }) : undefined,
    },
  ];
}

/** The holds for what this machine did not give to a program: time, or a command. */
function machineHolds({ levels }: Assignment, runs: readonly JudgedRun[]): Hold[] {
  const levelsWith = (test: (run: JudgedRun) => unknown) =>
    levels.filter((_, at) => runs[at] && test(runs[at])).map(({ name }) => name);
  const starved = runs.find(({ isStarved }) => isStarved);
  const tool = runs.find(({ missingTool }) => missingTool)?.missingTool;
  const again = "try again when the machine is less busy";
  const toolHelp = `install it, and grade again. If it is installed, the sandbox shows it once "build" names it, as in "command -v TOOL && make"`;
  const holds: Hold[] = [];
  if (starved)
    holds.push({
      ...hold("busy-machine", starved.answer.outcome, again),
      advice: again,
      levels: levelsWith((run) => run.isStarved),
    });
  if (tool) {
    const found = hold(
      "missing-tool",
      `the program needs ${tool}, which is not on the PATH that programs get`,
      toolHelp,
    );
    holds.push({
      ...found,
      advice: "install it, or ask your instructor to",
      levels: levelsWith((run) => run.missingTool),
    });
  }
  return holds;
}

function notRun({ holds: [first] }: SubmittedProgram): Answer {
  if (first?.code === "rival-files")
    return blankAnswer("ambiguous", "there are several programs, and nothing says which counts");
  return blankAnswer("missing", first?.reason ?? "no program was handed in");
}
