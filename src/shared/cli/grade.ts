import { GameError } from "../core/GameError.js";
import type { Puzzle } from "../core/Puzzle.js";
import { UsageError } from "../core/UsageError.js";
import { protect, writeOutput } from "../files/writeFile.js";
import { type Assignment, maxScoreOf } from "../grading/assignment/Assignment.js";
import { assignmentFiles, readAssignment } from "../grading/assignment/readAssignment.js";
import { type ClassRequest, gradeClass } from "../grading/gradeClass.js";
import { gradeSingle } from "../grading/gradeSingle.js";
import { reviewList } from "../grading/output/ClassMarks.js";
import { feedbackOf } from "../grading/output/feedback.js";
import { feedbackPage } from "../grading/output/feedbackPage.js";
import { gradescopeFailure, gradescopeResults, singleReport } from "../grading/output/singleReport.js";
import { summaryText } from "../grading/output/summary.js";
import { writeJson } from "../reports/json.js";
import { printable } from "../reports/printable.js";
import { listed, plural } from "../text/words.js";
import type { Command } from "./Command.js";
import { deliver, reportOptions } from "./deliver.js";
import { expectLongRun } from "./expectLongRun.js";
import { printWarnings } from "./openBoard.js";
import { parseArguments, switched, VERSION, valued } from "./parseArguments.js";
import { exitOnSignal, paintFor, showProgress, stdout } from "./terminal.js";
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
      layout: valued("For a class: canvas, moodle, blackboard, gradescope, or a pattern such as '*/{id}'"),
      overrides: valued("For a class: your decisions, as a copy of review.csv that you have filled in"),
      gradebook: valued("For a class: a Canvas, Moodle or Blackboard export to fill in, which is also the roster"),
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
  const forClass = (["out", "layout", "overrides", "gradebook", "column"] as const).find(
    (flag) => flags[flag] !== undefined,
  );
  if (!single && (format !== "text" || output))
    throw new UsageError("--format and --output go with --single", "a class's reports are all written into --out");
  if (single && forClass) throw new UsageError(`--${forClass} is for a class, and does not go with --single`);
  if (flags.column && !flags.gradebook) throw new UsageError("--column needs --gradebook");
  if (submissions === undefined) {
    if (single || forClass)
      throw new UsageError("SUBMISSIONS is missing", "name the folder or the zip to grade, after the assignment");
    return verify(puzzle, readAssignment(puzzle, path, true));
  }
  if (single) return gradeOne(puzzle, path, submissions, flags);
  if (out === undefined)
    throw new UsageError(
      "--out is missing",
      "name a folder for the marks, as in --out marks; or for one student, add --single",
    );
  return gradeAll(readAssignment(puzzle, path, true), { ...flags, download: submissions, out });
};

function verify({ unit }: Puzzle, assignment: Assignment): number {
  const { title, levels } = assignment;
  for (const { board } of levels) printWarnings(board);
  const width = Math.max(...levels.map(({ name }) => name.length));
  const lines = levels.map(({ name, points, par, solution }) => {
    const proof = solution ? `the solution takes ${plural(solution.length, unit)}` : "no solution to check";
    return `  ${name.padEnd(width)}  ${plural(points, "point")}, ${par === null ? "no par" : `par ${par}`}; ${proof}`;
  });
  const heading = `${title}: ${plural(levels.length, "level")}, ${plural(maxScoreOf(assignment), "point")}`;
  stdout.write(`${[heading, ...lines, "The assignment is ready to release."].map(printable).join("\n")}\n`);
  return 0;
}

async function gradeAll(assignment: Assignment, request: ClassRequest): Promise<number> {
  expectLongRun();
  exitOnSignal();
  const { marks, readAs, notices, written } = await gradeClass(assignment, request, {
    version: VERSION,
    writePage: (page) => writePage(assignment.puzzle, page),
    showProgress,
    onExit: (tidy) => process.on("exit", tidy),
  });
  const notes = notices.flatMap((notice) => `Note: ${notice}${notice.includes("\n") ? "" : "."}`.split("\n"));
  const closing = [...notes, `Wrote ${listed(written)} in ${request.out}`].map(printable);
  stdout.write(`${summaryText(marks, readAs, paintFor(stdout))}\n\n${closing.join("\n")}\n`);
  return reviewList(marks).length > 0 ? 1 : 0;
}

async function gradeOne(
  puzzle: Puzzle,
  path: string,
  folder: string,
  flags: { format: string; output: string | undefined },
): Promise<number> {
  const { format, output } = flags;
  const isAutograder = format === "gradescope";
  protect(output, [path, folder]);
  const grade = async () => {
    const assignment = readAssignment(puzzle, path, true);
    return { assignment, graded: await gradeSingle(assignment, { folder, isAutograder }) };
  };
  const { assignment, graded } = await grade().catch((error) => {
    // Without a results file, Gradescope shows the student only that the autograder failed.
    const failure = writeJson(gradescopeFailure(error instanceof GameError ? error.code : "internal"));
    if (isAutograder && output) writeOutput(output, failure);
    else if (isAutograder) stdout.write(failure);
    throw error;
  });
  protect(output, [...assignmentFiles(assignment), ...graded.counted]);
  const feedback = feedbackOf(assignment, graded);
  return deliver(singleReport(assignment, graded.marks, feedback, VERSION), flags, {
    html: () => writePage(puzzle, feedbackPage(feedback)),
    gradescope: () => writeJson(gradescopeResults(graded.marks, feedback)),
  });
}
