import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Puzzle } from "../core/Puzzle.js";
import { UsageError } from "../core/UsageError.js";
import { isWithin } from "../files/paths.js";
import { makeFolder, protect, writeWhole } from "../files/writeFile.js";
import type { Assignment } from "../grading/assignment/Assignment.js";
import { fileNamer } from "../grading/assignment/fileNamer.js";
import { matchLevel } from "../grading/assignment/matchLevel.js";
import { grader } from "../grading/marking/gradeStudent.js";
import type { Marks } from "../grading/marking/Marks.js";
import { readOverrides } from "../grading/marking/overrides.js";
import { feedbackPager, feedbackText } from "../grading/output/feedback.js";
import { gradesCsv, resultsJson, reviewList } from "../grading/output/results.js";
import { classPage, summaryText } from "../grading/output/summary.js";
import { findStudents } from "../grading/sites/findStudents.js";
import { readGradebook } from "../grading/sites/Gradebook.js";
import { scoresToEnter, withRoster } from "../grading/sites/roster.js";
import { unwrap } from "../grading/sites/unwrap.js";
import { fileNameOf } from "../grading/submissions/Item.js";
import { listSubmissions } from "../grading/submissions/listSubmissions.js";
import { writeJson } from "../reports/json.js";
import { printable } from "../reports/printable.js";
import { figure, listed } from "../text/words.js";
import { expectLongRun } from "./expectLongRun.js";
import { VERSION } from "./parseArguments.js";
import { exitOnSignal, paintFor, showProgress, stdout } from "./terminal.js";
import { writePage } from "./writePage.js";

/** The flags of grading a class. */
export interface ClassFlags {
  readonly out: string;
  readonly overrides: string | undefined;
  readonly gradebook: string | undefined;
  readonly column: string | undefined;
}

/**
 * Grades a download, writes every report into `out`, and gives the exit status. Nothing is written if an input is at
 * fault.
 */
export async function gradeClass(
  puzzle: Puzzle,
  assignment: Assignment,
  submissions: string,
  flags: ClassFlags,
): Promise<number> {
  const { out } = flags;
  const feedbackFolder = join(out, "feedback");
  if (isWithin(submissions, out) || isWithin(feedbackFolder, submissions)) {
    throw new UsageError(
      `--out ${out} and the submissions overlap, and submissions are never written to`,
      "name a folder elsewhere",
    );
  }
  if (!isWithin(out, feedbackFolder))
    throw new UsageError(`${feedbackFolder} is a link that leads out of ${out}`, "remove it");
  for (const name of ["grades.csv", "gradebook.csv"]) protect(join(out, name), [flags.gradebook, flags.overrides]);

  expectLongRun();
  const isLevel = (name: string) => matchLevel(name, assignment.levels, puzzle.extensions) !== undefined;
  const roll = await findStudents(unwrap(await listSubmissions(submissions), isLevel), assignment.title);
  if (roll.students.length === 0) {
    const help = roll.strays.some(isLevel)
      ? "for one student's files, add --single"
      : "give a course site's download, or a folder with a folder or a zip for each student";
    throw new UsageError(`there are no students in ${submissions}`, help);
  }
  const gradebook =
    flags.gradebook === undefined ? undefined : readGradebook(flags.gradebook, assignment, flags.column);
  const students = gradebook ? withRoster(roll.students, gradebook) : roll.students;
  const overrides =
    flags.overrides === undefined
      ? undefined
      : readOverrides(flags.overrides, assignment, new Set(students.map(({ id }) => id)));
  const grade = grader(puzzle, assignment);
  // A rehearsal, which finds an override that names no file before anything is written.
  for (const student of students) if (overrides?.has(student.id)) await grade(student, overrides.get(student.id) ?? []);

  makeFolder(feedbackFolder);
  // Between two students a signal can end the run, and then no file is open.
  exitOnSignal();
  const stale = feedbackOfLastRun(out);
  const names = students.map(({ id }) => id).map(fileNamer());
  const feedbackPage = feedbackPager(puzzle, assignment);
  const marked: Marks[] = [];
  for (const [index, student] of students.entries()) {
    showProgress(() => `grading ${figure(index + 1)} of ${figure(students.length)}`);
    const graded = await grade(student, overrides?.get(student.id) ?? []);
    writeWhole(join(feedbackFolder, `${names[index]}.txt`), `${feedbackText(puzzle, assignment, graded)}\n`);
    writeWhole(join(feedbackFolder, `${names[index]}.html`), writePage(puzzle, feedbackPage(graded)));
    stale.delete(names[index] as string);
    marked.push(graded.marks);
    await new Promise(setImmediate);
  }
  for (const name of stale)
    for (const extension of [".txt", ".html"]) rmSync(join(feedbackFolder, name + extension), { force: true });

  const ownerless = roll.strays.filter((path) => isLevel(fileNameOf(path)));
  const marks = {
    ...roll,
    students: marked,
    review: ownerless.map((path) => `${path} looks like somebody's work, but nothing says whose`),
  };
  const { scores, kept } = scoresToEnter(marked, roll.students, gradebook);
  const files: Record<string, string | Uint8Array> = {
    "grades.csv": gradesCsv(assignment, marked),
    ...(gradebook && { "gradebook.csv": gradebook.filled(scores) }),
    "index.html": writePage(puzzle, classPage(puzzle, assignment, marks, names)),
    "results.json": writeJson(resultsJson(puzzle, assignment, marks, VERSION)),
  };
  for (const [name, content] of Object.entries(files)) writeWhole(join(out, name), content);

  const isLeftOver = !gradebook && existsSync(join(out, "gradebook.csv"));
  const hasNoLateFlags =
    assignment.late < 1 && !students.some(({ uploads }) => uploads.some(({ serial }) => serial !== undefined));
  const notices = [
    ...(gradebook?.notices ?? []),
    kept.length > 0 ? `gradebook.csv keeps what was entered for ${listed(kept)}, who handed in nothing` : [],
    isLeftOver ? `${join(out, "gradebook.csv")} is from an earlier run; add --gradebook to renew it` : [],
    hasNoLateFlags ? 'only a Canvas download says what is late, so "late" had no effect' : [],
  ].flat();
  const closing = [
    ...notices.map((notice) => `Note: ${notice}.`),
    `Wrote ${listed([...Object.keys(files), "feedback/"])} in ${out}`,
  ];
  stdout.write(`${summaryText(assignment, marks, paintFor(stdout))}\n\n${closing.map(printable).join("\n")}\n`);
  return reviewList(marks).length > 0 ? 1 : 0;
}

/**
 * The names of the feedback that an earlier run wrote here. What is not written again would mislead, and is removed.
 */
function feedbackOfLastRun(out: string): Set<string> {
  try {
    const { students } = JSON.parse(readFileSync(join(out, "results.json"), "utf8")) as { students: { id: string }[] };
    return new Set(students.map(({ id }) => id).map(fileNamer()));
  } catch {
    return new Set();
  }
}
