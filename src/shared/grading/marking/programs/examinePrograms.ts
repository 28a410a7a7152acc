import type { Assignment } from "../../assignment/Assignment.js";
import { ACCEPT, hold } from "../../submissions/Hold.js";
import type { Student } from "../../submissions/Student.js";
import { type AnswerJudge, unplayed } from "../answerJudge.js";
import { holdsOf } from "../Doubt.js";
import type { Answer, Findings } from "../Marks.js";
import type { Examiner } from "../markStudent.js";
import { decisionFor, type Override } from "../overrides.js";
import { type Entrant, ProgramRunner, type RunOptions } from "./ProgramRunner.js";

/** In a class of this many, that nobody solves anything is likelier our fault than theirs. */
const TELLING_CLASS = 5;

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
    const entrants = new Map<Student, Entrant>();
    for (const student of students) entrants.set(student, await programs.enter(student.uploads, overridesOf(student)));
    if (options.fresh) programs.forgetRuns();
    await programs.runReference();
    await programs.run([...entrants.values()]);

    // Calling every level unsolvable is right now and then, and shows nothing about the machine.
    const tells = assignment.levels.map(
      ({ isUnsolvable }, _, all) => !isUnsolvable || all.every((level) => level.isUnsolvable),
    );
    const solvesAny = (entrant: Entrant) =>
      programs.answersOf(entrant).some(({ status }, index) => status === "solved" && tells[index]);
    const isOurFault = students.length >= TELLING_CLASS && ![...entrants.values()].some(solvesAny);
    const everyone = { ...NOBODY_SOLVED, levels: assignment.levels.map(({ name }) => name) };
    return async (student, overrides) => {
      const findings = findingsOf(programs, entrants.get(student) as Entrant, overrides);
      return isOurFault ? { ...findings, holds: [...findings.holds, everyone] } : findings;
    };
  });
}

const NOBODY_SOLVED = hold(
  "nobody-solved",
  "nobody in the class solved anything, so the fault may be the assignment's or the machine's",
  `read some feedback, mend "program" or the machine, and grade again with --fresh; if the marks are right, ${ACCEPT}`,
);

function findingsOf(programs: ProgramRunner, entrant: Entrant, overrides: readonly Override[]): Findings {
  const { levels } = programs.assignment;
  const answers = entrant.digest === null ? levels.map(() => notRun(entrant)) : programs.answersOf(entrant);
  const doubts = levels.flatMap((level, index) => {
    const isSettled = answers[index]?.status === "solved" || decisionFor(level, overrides)?.score !== undefined;
    return isSettled ? [] : entrant.doubts.map((doubt) => ({ ...doubt, level }));
  });
  return { answers, holds: [...entrant.holds, ...holdsOf(doubts)], unmatched: [], skipped: entrant.skipped };
}

function notRun({ doubts: [first] }: Entrant): Answer {
  if (first?.code === "rival-files")
    return unplayed("ambiguous", "there are several programs, and nothing says which counts");
  return first?.code === "unreadable"
    ? unplayed("error", first.files[0]?.[1] ?? "")
    : unplayed("missing", "no program was handed in");
}
