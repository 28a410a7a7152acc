import { join } from "node:path";
import { LostBudget } from "../core/LostBudget.js";
import { UsageError } from "../core/UsageError.js";
import { figure } from "../text/words.js";
import type { Assignment } from "./assignment/Assignment.js";
import { answerJudge } from "./marking/answerJudge.js";
import { classQuestions } from "./marking/classQuestions.js";
import { decide } from "./marking/decide.js";
import { examine } from "./marking/examine.js";
import { fileExaminer } from "./marking/files/fileExaminer.js";
import type { Marks } from "./marking/Marks.js";
import type { RunOptions } from "./marking/programs/ProgramRunner.js";
import { programExaminer } from "./marking/programs/programExaminer.js";
import { readOverrides } from "./marking/readOverrides.js";
import type { ClassMarks } from "./output/ClassMarks.js";
import { ClassWriter, type Tool } from "./output/ClassWriter.js";
import { claimFolder } from "./output/claimFolder.js";
import { applyRoster } from "./sites/applyRoster.js";
import { findStudents } from "./sites/findStudents.js";
import { holdStrays } from "./sites/holdStrays.js";
import { readGradebook } from "./sites/readGradebook.js";
import type { Hold } from "./submissions/Hold.js";
import { listWork } from "./submissions/listSubmissions.js";
import type { Student } from "./submissions/Student.js";

/** What to grade, and where to. The names are those of the flags. */
export interface ClassRequest extends Pick<RunOptions, "sandbox" | "jobs" | "fresh"> {
  readonly download: string;
  readonly out: string;
  readonly layout?: string;
  readonly overrides?: readonly string[];
  readonly gradebook?: string;
  readonly column?: string;
  readonly outOf?: number;
}

/** What grading needs from the command that runs it. */
interface Host extends Tool {
  showProgress(describe: () => string): void;
  /** Calls back if the run is cut short, as by Ctrl-C. */
  onExit(tidy: () => void): void;
}

/** A class that has been graded. */
interface GradedClass {
  readonly marks: ClassMarks;
  /** How the download was read, in words. */
  readonly readAs: string;
  /** What the instructor should know, though it holds nobody. */
  readonly notices: readonly string[];
  readonly written: readonly string[];
}

/** Grades a download, and writes every report into `out`. If any input is at fault, it throws and writes nothing. */
export async function gradeClass(assignment: Assignment, request: ClassRequest, host: Host): Promise<GradedClass> {
  const tidyUps = [claimFolder(request.out, request.download)];
  const tidy = () => {
    for (const tidyUp of tidyUps.splice(0).reverse()) tidyUp();
  };
  host.onExit(tidy);
  try {
    return await gradeInto(assignment, request, host, (tidyUp) => tidyUps.push(tidyUp));
  } finally {
    tidy();
  }
}

async function gradeInto(
  assignment: Assignment,
  request: ClassRequest,
  host: Host,
  atEnd: (tidyUp: () => void) => void,
): Promise<GradedClass> {
  // Who is in the class, and whose is each file?
  const gradebook = request.gradebook === undefined ? undefined : readGradebook(request.gradebook, assignment, request);
  const reading = await findStudents(
    await listWork(request.download, assignment),
    { assignment, gradebook },
    request.layout,
  );
  const { roll, site, layout } = reading;
  if (roll.students.size === 0) throw noStudents(request);
  const roster = gradebook && applyRoster(reading, gradebook);
  const strayHolds = holdStrays(roll, assignment);
  const students = roll.inOrder();

  // What has the instructor decided, and is the folder ours to write in?
  const ids = students.map(({ id }) => id);
  const overrides = readOverrides(request.overrides ?? [], assignment, ids);
  const writer = new ClassWriter({ ...request, assignment, students, site, roster }, host);
  atEnd(() => writer.abandon());
  const overridesOf = ({ id }: Student) => overrides.byStudent.get(id) ?? [];
  const questions = await classQuestions(roll, strayHolds, assignment, overrides.byStudent.get("") ?? []);
  const lateness = questions.holds.find(({ code }) => code === "unclear-lateness");
  for (const { holds } of lateness ? students : []) holds.push({ ...(lateness as Hold), isForClass: true });

  // Where do the answers come from? Programs are all run now, and their runs are kept.
  const judge = answerJudge(assignment, LostBudget.forClass());
  const { download, out } = request;
  const hidden = [download, out, request.gradebook ?? [], request.overrides ?? []].flat();
  const onNotice = (notice: string) => roll.notices.push(notice);
  const options = { ...request, ...host, hidden, onNotice, keepIn: join(out, ".runs") };
  const examiner = assignment.program
    ? await programExaminer(assignment, judge, students, overridesOf, options)
    : fileExaminer(assignment, judge);

  // Judge each student's work, and then decide. Feedback is written at once, and only the marks are kept.
  const marked: Marks[] = [];
  for (const student of students) {
    host.showProgress(() => `grading ${figure(marked.length + 1)} of ${figure(students.length)}`);
    const graded = decide(
      assignment,
      student,
      await examine(examiner, student, overridesOf(student)),
      overridesOf(student),
    );
    writer.writeFeedback(student, graded);
    marked.push(graded.marks);
    // Ctrl-C is heard here, between two students.
    await new Promise(setImmediate);
  }

  const isAwaited = marked.some(({ holds }) => holds.some(({ isForClass }) => isForClass));
  const unowned = { ...questions, holds: questions.holds.filter((hold) => hold !== lateness || isAwaited) };
  const [strays, skipped] = [roll.strays.map(({ path }) => path), roll.skipped];
  const marks = { assignment, layout, students: marked, strays, skipped, unowned };
  const { notices, written } = await writer.finish(marks);
  return {
    marks,
    readAs: site
      ? `a ${site.title} download`
      : layout === "{id}"
        ? "a folder or a zip for each student"
        : `the layout ${layout}`,
    notices: [...roll.notices, ...overrides.notices, ...marked.flatMap(({ remarks }) => remarks), ...notices],
    written,
  };
}

function noStudents({ download, layout }: ClassRequest): UsageError {
  return layout === undefined
    ? new UsageError(
        `there are no students in ${download}`,
        "give a course site's download, or a folder with a folder or a zip for each student; for one student's files, add --single",
      )
    : new UsageError(
        `no path in ${download} fits --layout ${layout}`,
        "leave out --layout, and you will be shown the layouts that fit",
      );
}
