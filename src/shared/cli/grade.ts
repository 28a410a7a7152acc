import { basename, isAbsolute, posix, relative, resolve, sep } from "node:path";
import { GameError } from "../core/GameError.js";
import type { Puzzle } from "../core/Puzzle.js";
import { UsageError } from "../core/UsageError.js";
import { protect, writeOutput } from "../files/writeFile.js";
import { type Assignment, maxScoreOf } from "../grading/assignment/Assignment.js";
import { assignmentFiles, readAssignment } from "../grading/assignment/readAssignment.js";
import { grader } from "../grading/marking/gradeStudent.js";
import { feedbackPager } from "../grading/output/feedback.js";
import { gradescopeFailure, gradescopeResults, singleReport } from "../grading/output/singleReport.js";
import { fileNameOf } from "../grading/submissions/Item.js";
import { listSubmissions } from "../grading/submissions/listSubmissions.js";
import { writeJson } from "../reports/json.js";
import { printable } from "../reports/printable.js";
import { plural } from "../text/words.js";
import type { Command } from "./Command.js";
import { deliver, reportOptions } from "./deliver.js";
import { gradeClass } from "./gradeClass.js";
import { printWarnings } from "./openBoard.js";
import { parseArguments, switched, VERSION, valued } from "./parseArguments.js";
import { stdout } from "./terminal.js";
import { writePage } from "./writePage.js";

/** `grade ASSIGNMENT [SUBMISSIONS]` */
export const run: Command = (puzzle, args) => {
  const { operands, flags } = parseArguments(args, {
    name: `${puzzle.command} grade`,
    operands: ["ASSIGNMENT", "[SUBMISSIONS]"],
    summary: `Grades a folder or a zip of submissions, just as Canvas, Moodle, Blackboard or Gradescope gave it,
or with a folder or a zip for each student. With no submissions, it verifies the assignment.`,
    options: {
      out: valued("For a class: the folder for marks and feedback"),
      overrides: valued("For a class: a CSV of id,level,file,score,reason"),
      gradebook: valued("For a class: a Canvas or Moodle export to fill in, which is also the roster"),
      column: valued("The gradebook's column for the marks"),
      single: switched("Grade one student's folder; --format and --output go with this"),
      ...reportOptions("html", "gradescope"),
    },
    examples: [
      ["assignment.yaml", "Verify the boards and solutions, and print the pars"],
      ["assignment.yaml submissions.zip --out marks", "Grade a class"],
      ["assignment.yaml . --single --format github", "Grade one repository in CI"],
    ],
    epilogue: `Exit status for a class: 0 everyone has a mark, 1 somebody needs review, 2 nothing was graded.
With --single: 0 every level is solved, 1 some level is not, 2 nothing was graded.`,
  });
  const [path, submissions] = operands;
  const { out, single, format, output } = flags;
  const forClass = (["out", "overrides", "gradebook", "column"] as const).find((flag) => flags[flag] !== undefined);
  if (!single && (format !== "text" || output))
    throw new UsageError("--format and --output go with --single", "a class's reports are all written into --out");
  if (single && forClass) throw new UsageError(`--${forClass} is for a class, and does not go with --single`);
  if (flags.column && !flags.gradebook) throw new UsageError("--column needs --gradebook");
  if (submissions === undefined) {
    if (single || forClass)
      throw new UsageError("SUBMISSIONS is missing", "name the folder or the zip to grade, after the assignment");
    return verify(puzzle, readAssignment(puzzle, path, true));
  }
  if (single) return gradeSingle(puzzle, path, submissions, flags);
  if (out === undefined)
    throw new UsageError(
      "--out is missing",
      "name a folder for the marks, as in --out marks; or for one student, add --single",
    );
  return gradeClass(puzzle, readAssignment(puzzle, path, true), submissions, { ...flags, out });
};

function verify({ unit }: Puzzle, assignment: Assignment): number {
  const { title, levels } = assignment;
  for (const { board } of levels) printWarnings(board);
  const width = Math.max(...levels.map(({ name }) => name.length));
  const lines = levels.map(({ name, points, par, solutionLength }) => {
    const proof =
      solutionLength === null ? "no solution to check" : `the solution takes ${plural(solutionLength, unit)}`;
    return `  ${name.padEnd(width)}  ${plural(points, "point")}, ${par === null ? "no par" : `par ${par}`}; ${proof}`;
  });
  const heading = `${title}: ${plural(levels.length, "level")}, ${plural(maxScoreOf(assignment), "point")}`;
  stdout.write(`${[heading, ...lines, "The assignment is ready to release."].map(printable).join("\n")}\n`);
  return 0;
}

async function gradeSingle(
  puzzle: Puzzle,
  path: string,
  folder: string,
  flags: { format: string; output: string | undefined },
): Promise<number> {
  const { format, output } = flags;
  protect(output, [path, folder]);
  let graded: Awaited<ReturnType<typeof gradeFolder>>;
  try {
    graded = await gradeFolder(puzzle, path, folder);
  } catch (error) {
    // Without a results file, Gradescope shows the student only that the autograder failed.
    const failure = writeJson(gradescopeFailure(error instanceof GameError ? error.code : "internal"));
    if (format === "gradescope" && output) writeOutput(output, failure);
    else if (format === "gradescope") stdout.write(failure);
    throw error;
  }
  const { assignment, student } = graded;
  protect(output, [
    ...assignmentFiles(assignment),
    ...student.marks.levels.map(({ file }) => file && resolve(shownAs(folder) ? "" : folder, file)),
  ]);
  return deliver(singleReport(puzzle, assignment, student, VERSION), flags, {
    html: () => writePage(puzzle, feedbackPager(puzzle, assignment)(student)),
    gradescope: () => writeJson(gradescopeResults(puzzle, assignment, student)),
  });
}

async function gradeFolder(puzzle: Puzzle, path: string, folder: string) {
  const assignment = readAssignment(puzzle, path, true);
  const prefix = shownAs(folder);
  const uploads = (await listSubmissions(folder))
    .filter(({ isFolder, error }) => !isFolder || error)
    .map((entry) => ({
      entry: { ...entry, path: posix.join(prefix, entry.path) },
      name: fileNameOf(entry.path),
      attempt: 0,
      isLate: false,
    }));
  const id = basename(resolve(folder));
  return { assignment, student: await grader(puzzle, assignment)({ id, name: "", uploads, doubts: [] }, []) };
}

/** What goes before the paths of a student's files. CI needs them from the working folder, to annotate them. */
function shownAs(folder: string): string {
  const way = relative(".", folder);
  return way.startsWith("..") || isAbsolute(way) ? "" : way.replaceAll(sep, "/");
}
