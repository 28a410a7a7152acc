import { UsageError } from "../../../core/UsageError.js";
import type { Assignment } from "../../assignment/Assignment.js";
import { ACCEPT } from "../../submissions/Hold.js";
import type { Student } from "../../submissions/Student.js";
import { type AnswerJudge, blankAnswer, readingDoubt } from "../answerJudge.js";
import type { Examiner } from "../examine.js";
import type { Answer, Doubt, ExaminedWork, Override } from "../Marks.js";
import { type JudgedRun, ProgramRunner, type RunOptions, type SubmittedProgram } from "./ProgramRunner.js";

/** In a class of this many, that nobody solves anything is likelier our fault than theirs, even if they print logs. */
const LARGE_ENOUGH_CLASS = 5;

/**
 * Whether the class's results show that the assignment and the machine work. A student who grades their own work needs
 * no such proof, as they can try again.
 */
type SetUp = "proved" | "unproved" | "suspect" | "student's own";

/**
 * Runs the reference and then every student's program, and gives the examiner that judges what they printed.
 * `overridesOf` is undefined where nobody reviews. Throws a UsageError if the fault is ours.
 */
export function programExaminer(
  assignment: Assignment,
  judge: AnswerJudge,
  students: readonly Student[],
  overridesOf: ((student: Student) => readonly Override[]) | undefined,
  options: RunOptions,
): Promise<Examiner> {
  return ProgramRunner.using(assignment, judge, options, async (programs) => {
    const submissions = new Map<Student, SubmittedProgram>();
    for (const student of students)
      submissions.set(student, await programs.submit(student.uploads, overridesOf?.(student) ?? []));
    if (options.fresh) programs.forgetRuns();
    const reference = await programs.runReference();
    const all = [...submissions.values()];
    await programs.run(all);

    if (!overridesOf) requireWorkingMachine(all.flatMap((one) => programs.answersOf(one)));
    // Calling every level unsolvable is right now and then, and shows nothing about the machine.
    const areAllUnsolvable = assignment.levels.every(({ isUnsolvable }) => isUnsolvable);
    const isEvidence = assignment.levels.map(({ isUnsolvable }) => areAllUnsolvable || !isUnsolvable);
    const solvesAny = (submitted: SubmittedProgram) =>
      programs.answersOf(submitted).some(({ answer }, index) => answer.status === "solved" && isEvidence[index]);
    const doubted = students.length >= LARGE_ENOUGH_CLASS ? "suspect" : "unproved";
    const setUp = overridesOf ? (reference || all.some(solvesAny) ? "proved" : doubted) : "student's own";
    return async (student) => examinedWork(programs, submissions.get(student) as SubmittedProgram, setUp);
  });
}

/** Where nobody reviews, a fault of the machine's cannot be held, so it stops the grading. */
function requireWorkingMachine(runs: readonly JudgedRun[]): void {
  const tool = runs.find(({ missingTool }) => missingTool)?.missingTool;
  if (tool) throw new UsageError(needs(tool), "install it, or ask your instructor to; until then there is no mark");
  const starved = runs.find(({ isStarved }) => isStarved);
  if (starved)
    throw new UsageError(starved.answer.outcome, "there is no mark; try again when the machine is less busy");
}

function examinedWork(programs: ProgramRunner, submitted: SubmittedProgram, setUp: SetUp): ExaminedWork {
  const { levels } = programs.assignment;
  const runs = programs.answersOf(submitted);
  const shared = [...submitted.doubts, ...noLogDoubts(submitted, runs, setUp)];
  return {
    levelWork(level) {
      const run = runs[levels.indexOf(level)];
      const answer = run?.answer ?? notRun(submitted);
      const own = run ? [...readingDoubt(run, "the program's output"), ...machineDoubt(run)] : [];
      // The output is no file of the student's.
      const doubts = own.map((doubt) => ({ ...doubt, files: doubt.files.map(([, why]) => ["", why] as const) }));
      return { answer, doubts: answer.status === "solved" ? doubts : [...shared, ...doubts], passedOver: [] };
    },
    digestOf: () => submitted.work,
    choices: undefined,
    folder: submitted.folder,
    holds: submitted.holds,
    unmatched: [],
    skipped: submitted.skipped,
  };
}

/**
 * The doubts about a program that gives no log. There are none if the set-up is known to work, and we did not have to
 * guess which program to run.
 */
function noLogDoubts(submitted: SubmittedProgram, runs: readonly JudgedRun[], setUp: SetUp): Doubt[] {
  const codes = runs.map(({ answer }) =>
    ["failed", "malformed"].includes(answer.status) ? answer.error?.code : undefined,
  );
  const gaveNoLog = runs.length > 0 && codes.every((code) => code && code !== "wrong-claim");
  if (setUp === "suspect" || (setUp === "unproved" && gaveNoLog)) {
    const problem = "nobody in the class solved anything, so the fault may be the assignment's or the machine's";
    return [{ code: "nobody-solved", files: [["", problem]], advice: "" }];
  }
  // A program that only ever ran out of time or memory was plainly started.
  const failure = runs.find((_, index) => codes[index] !== "timeout" && codes[index] !== "out-of-memory");
  const isDoubted = submitted.doubts.some(({ code }) => code === "rival-files" || code === "unmatched-file");
  if (setUp !== "proved" || !gaveNoLog || !failure || failure.missingTool || !submitted.wasGuessed || isDoubted)
    return [];
  const problem = `${failure.answer.outcome} in the folder ${submitted.folder}, which is only our guess at the right one`;
  const help = `read the output in their feedback. If the folder is wrong, name the files in the assignment's "requires"; if the fault is theirs, ${ACCEPT}`;
  return [{ code: "unmatched-file", files: [["", problem]], advice: "", help }];
}

function machineDoubt({ missingTool, isStarved, answer }: JudgedRun): Doubt[] {
  if (isStarved) return [{ code: "busy-machine", files: [["", answer.outcome]], advice: "" }];
  return missingTool ? [{ code: "missing-tool", files: [["", needs(missingTool)]], advice: "" }] : [];
}

function needs(tool: string): string {
  return `the program needs ${tool}, which is not on the PATH that programs get`;
}

function notRun({ doubts: [first] }: SubmittedProgram): Answer {
  if (first?.code === "rival-files")
    return blankAnswer("ambiguous", "there are several programs, and nothing says which counts");
  if (first?.code === "unreadable") return blankAnswer("error", first.files[0]?.[1] ?? "");
  return blankAnswer("missing", first?.help ? (first.files[0]?.[1] ?? "") : "no program was handed in");
}
