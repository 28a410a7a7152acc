import { GameError, UsageError } from "../engine/GameError.js";
import type { Puzzle } from "../engine/Puzzle.js";
import { printable, printableLines } from "../engine/text/printable.js";
import { listed } from "../engine/text/words.js";
import type { Assignment } from "../grading/assignment/Assignment.js";
import { readAssignment } from "../grading/assignment/readAssignment.js";
import { type ClassRequest, gradeClass } from "../grading/gradeClass.js";
import { gradeSingle, type SingleRequest } from "../grading/gradeSingle.js";
import type { RunOptions } from "../grading/marking/programs/ProgramRunner.js";
import { openQuestions } from "../grading/output/ClassMarks.js";
import { feedbackOf } from "../grading/output/feedback.js";
import { gradescopeFailure, gradescopeResults, singleReport } from "../grading/output/singleReport.js";
import { summaryText } from "../grading/output/summary.js";
import { feedbackPage } from "../grading/output/writeFeedback.js";
import { verifyAssignment } from "../grading/verifyAssignment.js";
import { writeJson } from "../reports/json.js";
import { writeOutput } from "../system/files/writeFile.js";
import { SANDBOXES, type Sandbox } from "../system/process/Runner.js";
import { deliver, reportOptions } from "./deliver.js";
import { expectLongRun } from "./expectLongRun.js";
import { printWarnings } from "./flags.js";
import { isStudentsCopy, writePage } from "./installed.js";
import type { Command } from "./main.js";
import { parseArguments, positive, switched, VERSION, valued, whole } from "./parseArguments.js";
import { exitOnSignal, paintFor, showProgress, stderr, stdout } from "./terminal.js";

const FOR_A_CLASS = {
  out: valued("For a class: the folder for marks and feedback"),
  layout: valued("For a class: canvas, moodle, blackboard, gradescope, or a pattern such as '*/{id}'"),
  overrides: {
    ...valued(
      "For a class: your decisions, as saved by the class page or filled into a copy of review.csv; may be given again",
    ),
    array: true,
  },
  gradebook: valued("For a class: a Canvas, Moodle or Blackboard export to fill in, which is also the roster"),
  column: valued("The gradebook's column for the marks"),
  "out-of": positive("out-of", undefined, "What full marks are in the gradebook; each total is scaled to it"),
  fresh: switched("For a class's programs: run them all again, though --out has their runs"),
} as const;

/** `grade ASSIGNMENT [SUBMISSIONS]` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    name: `${puzzle.command} grade`,
    operands: ["ASSIGNMENT", "[SUBMISSIONS]", "[LEVEL]..."],
    summary: `Grades a folder or a zip of submissions, just as Canvas, Moodle, Blackboard or Gradescope gave it,
or with a folder or a zip for each student. With no submissions, it verifies the assignment.`,
    options: {
      ...FOR_A_CLASS,
      single: switched("Grade one student's folder, or only the levels or files after it; takes --format and --output"),
      ...reportOptions("html", "gradescope"),
      sandbox: {
        ...valued("For programs: isolate them with bubblewrap, or run them with your own rights"),
        choices: SANDBOXES,
        default: "bwrap" as Sandbox,
      },
      jobs: {
        ...whole("jobs", undefined, "For programs: how many run at once"),
        defaultDescription: "the cores, or 1 with clock: wall",
      },
    },
    examples: [
      ["assignment.yaml", "Verify that each level can be solved, and print the pars"],
      ["assignment.yaml submissions.zip --out marks", "Grade a class"],
      ["assignment.yaml . --single --format github", "Grade one repository in CI"],
    ],
    epilogue: `Exit status for a class: 0 everyone has a mark, 1 somebody needs review, 2 nothing was graded.
With --single: 0 every level is solved and earns something, 1 not so, 2 nothing was graded.`,
  });
  const [path, submissions, ...only] = operands;
  const { out, single, format, output, sandbox, jobs } = flags;
  const forClass = (Object.keys(FOR_A_CLASS) as (keyof typeof FOR_A_CLASS)[]).find((flag) => flags[flag] !== undefined);
  if (!single && (format !== "text" || output))
    throw new UsageError("--format and --output go with --single", "a class's reports are all written into --out");
  if (single && forClass) throw new UsageError(`--${forClass} is for a class, and does not go with --single`);
  if (!single && only.length > 0)
    throw new UsageError(
      `"${only[0]}" is one argument too many`,
      "a class is one folder or one zip; quote a --layout that has a *",
    );
  const forGradebook = (["column", "out-of"] as const).find((flag) => flags[flag] !== undefined);
  if (forGradebook && !flags.gradebook) throw new UsageError(`--${forGradebook} needs --gradebook`);

  const running = { sandbox, jobs, showProgress };
  if (submissions === undefined) {
    if (single || forClass)
      throw new UsageError("SUBMISSIONS is missing", "name the folder or the zip to grade, after the assignment");
    return verify(open(puzzle, path), { ...running, hidden: [] });
  }
  if (single)
    return gradeOne(
      puzzle,
      path,
      { ...running, folder: submissions, only, output, isAutograder: format === "gradescope" },
      flags,
    );
  if (out === undefined)
    throw new UsageError(
      "--out is missing",
      "name a folder for the marks, as in --out marks; or for one student, add --single",
    );
  return gradeAll(open(puzzle, path), { ...flags, download: submissions, out, outOf: flags["out-of"] });
};

/**
 * Reads the assignment. Ctrl-C ends that at once, though it may be searching for pars. Afterwards Ctrl-C ends the run
 * in order, as there may be programs and unfinished files to tidy up.
 */
function open(puzzle: Puzzle, path: string, isAutograder = false): Assignment {
  const assignment = readAssignment(puzzle, path, true);
  // A pack's cases were checked when it was made. It lacks the reference program that may have excused this one.
  if (assignment.disputedCase && !isAutograder && !isStudentsCopy()) throw assignment.disputedCase;
  exitOnSignal();
  return assignment;
}

async function verify(assignment: Assignment, options: RunOptions): Promise<number> {
  for (const { board } of assignment.levels) if (board) printWarnings(board);
  const { lines, faults, doubts } = await verifyAssignment(assignment, options);
  stdout.write(`${lines.map(printable).join("\n")}\n`);
  if (faults.length > 0)
    throw new GameError("bad-config", `${assignment.file} cannot be released`, {
      help: faults.map(printable).join("\n"),
    });
  stdout.write(
    doubts.length > 0
      ? `No level is known to be wrong, but read the remark on ${printable(listed(doubts))} before you release the assignment.\n`
      : "The assignment is ready to release.\n",
  );
  return 0;
}

async function gradeAll(assignment: Assignment, request: ClassRequest): Promise<number> {
  expectLongRun();
  const { marks, readAs, notices, written } = await gradeClass(assignment, request, {
    version: VERSION,
    writePage: (page) => writePage(assignment.puzzle, page),
    showProgress,
    onExit: (tidy) => process.on("exit", tidy),
  });
  const notes = notices.flatMap((notice) => `Note: ${notice}${notice.includes("\n") ? "" : "."}`.split("\n"));
  const closing = [...notes, `Wrote ${listed(written)} in ${request.out}`].map(printable);
  stdout.write(`${summaryText(marks, readAs, paintFor(stdout))}\n\n${closing.join("\n")}\n`);
  return openQuestions(marks).length > 0 ? 1 : 0;
}

async function gradeOne(
  puzzle: Puzzle,
  path: string,
  request: SingleRequest,
  flags: { format: string; output: string | undefined },
): Promise<number> {
  const { output } = flags;
  const grade = async () => gradeSingle(open(puzzle, path, request.isAutograder), request);
  const { assignment, ...graded } = await grade().catch((error) => {
    // Without a results file, Gradescope shows the student only that the autograder failed.
    const cause = error instanceof GameError ? error.code : error instanceof UsageError ? "its set-up" : "internal";
    const failure = writeJson(gradescopeFailure(cause));
    if (request.isAutograder && output) writeOutput(output, failure);
    else if (request.isAutograder) stdout.write(failure);
    throw error;
  });
  const feedback = feedbackOf(assignment, graded, { isReviewed: false });
  // Gradescope shows what the autograder prints to the instructor alone.
  for (const { name, output } of request.isAutograder ? graded.marks.levels : [])
    if (output) stderr.write(`${printableLines(`${name} is hidden. ${output}`)}\n`);
  return deliver(singleReport(assignment, graded.marks, feedback, VERSION), flags, {
    html: () => writePage(puzzle, feedbackPage(feedback)),
    gradescope: () => writeJson(gradescopeResults(graded.marks, feedback)),
  });
}
