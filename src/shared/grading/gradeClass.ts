import { join } from "node:path";
import { UsageError } from "../engine/GameError.js";
import { LostBudget } from "../engine/LostBudget.js";
import { groupedBy } from "../engine/lists.js";
import { byText, figure } from "../engine/text/words.js";
import type { Assignment } from "./assignment/Assignment.js";
import { listWork } from "./intake/download.js";
import type { Reading } from "./intake/findStudents.js";
import { findStudents, holdStrays } from "./intake/findStudents.js";
import type { Student } from "./intake/Student.js";
import { applyRoster } from "./intake/sites/applyRoster.js";
import { readGradebook } from "./intake/sites/gradebook.js";
import type { Gradebook } from "./intake/sites/Site.js";
import { classQuestions } from "./marking/decisions/classQuestions.js";
import { decide } from "./marking/decisions/decide.js";
import { readOverrides } from "./marking/decisions/readOverrides.js";
import { examine } from "./marking/examine.js";
import { fileExaminer } from "./marking/files/fileExaminer.js";
import type { Marks, Question } from "./marking/Marks.js";
import type { RunOptions } from "./marking/programs/ProgramRunner.js";
import { programExaminer } from "./marking/programs/programExaminer.js";
import type { ClassMarks } from "./output/ClassMarks.js";
import { ClassWriter, type Tool } from "./output/ClassWriter.js";
import { futileRows } from "./output/ledger.js";
import { claimFolder } from "./output/OutFolder.js";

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
  const tidyUps = [await claimFolder(request.out, request.download)];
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
  const given = [request.gradebook ?? [], request.overrides ?? []].flat();
  const strayHolds = holdStrays(roll, assignment, given);
  const students = roll.inOrder();

  // Is the folder ours to write in, and what has the instructor decided?
  const writer = new ClassWriter({ ...request, assignment, students, site, roster }, host);
  atEnd(() => writer.abandon());
  const overrides = readOverrides(request.overrides ?? [], assignment, students, writer.firstUsed);
  const rowsById = groupedBy(overrides.rows, ({ id }) => id);
  const rowsOf = ({ id }: Student) => rowsById.get(id) ?? [];
  const asked = await classQuestions(roll, strayHolds, assignment, rowsById.get("") ?? []);

  // Where do the answers come from? Programs are all run now, and their runs are kept.
  const { download, out } = request;
  const hidden = [download, out, ...given];
  const onNotice = (notice: string) => roll.notices.push(notice);
  const options = { ...request, ...host, hidden, onNotice, keepIn: join(out, ".runs") };
  const examiner = assignment.program
    ? await programExaminer(assignment, LostBudget.forClass(), students, rowsOf, options)
    : fileExaminer(assignment, LostBudget.forClass());

  // Judge each student's work, and then decide. Feedback is written at once, and only the marks are kept.
  const classHolds = asked.flatMap(({ isOpen, holds }) => (isOpen ? holds.map(({ code }) => code) : []));
  const marked: Marks[] = [];
  // Whoever has no file comes last, as work whose owner is still in question may be theirs.
  for (const student of students.toSorted((a, b) => Number(a.uploads.length === 0) - Number(b.uploads.length === 0))) {
    host.showProgress(() => `grading ${figure(marked.length + 1)} of ${figure(students.length)}`);
    const work = await examine(assignment, examiner, student);
    const graded = decide(assignment, student, work, { rows: rowsOf(student), classHolds, isReviewed: true });
    if (mayBeMisfiled(graded.marks, reading, gradebook) && !classHolds.includes("no-owner"))
      classHolds.push("no-owner");
    writer.writeFeedback(student, graded);
    marked.push(graded.marks);
    // Ctrl-C is heard here, between two students.
    await new Promise(setImmediate);
  }

  const isNeeded = ({ isOpen, holds }: Question) =>
    !isOpen || holds[0]?.code === "no-owner" || marked.some(({ heldBy }) => heldBy.includes("unclear-lateness"));
  const marks: ClassMarks = {
    assignment,
    layout,
    students: marked.sort((a, b) => byText(a.id, b.id)),
    strays: roll.strays.map(({ path }) => path),
    skipped: roll.skipped,
    questions: asked.filter(isNeeded),
    rows: overrides.rows,
  };
  const { notices, written } = await writer.finish(marks);
  return {
    marks,
    readAs: site
      ? `a ${site.title} download`
      : layout === "{id}"
        ? "a folder or a zip for each student"
        : `the layout ${layout}`,
    notices: [...roll.notices, ...overrides.notices, ...futileRows(marks), ...notices],
    written,
  };
}

/** Whether a student's work may be that of someone on the roster who seems absent. A site's own ids cannot be mistyped. */
function mayBeMisfiled({ heldBy }: Marks, { site }: Reading, gradebook: Gradebook | undefined): boolean {
  return heldBy.includes("unclear-student") || (heldBy.includes("not-on-roster") && site !== gradebook?.site);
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
