import { printableLines } from "../../engine/text/printable.js";
import { type Case, PLAIN, type Report } from "../../reports/Report.js";
import type { Assignment } from "../assignment/Assignment.js";
import { maxScoreOf } from "../assignment/Assignment.js";
import type { Marks } from "../marking/Marks.js";
import { type Feedback, hasPassed } from "./feedback.js";
import { resultsJson } from "./results.js";
import { feedbackText, levelText } from "./writeFeedback.js";

/**
 * The report on one student, for CI on their repository. It passes only if every level is solved, and earns something.
 */
export function singleReport(assignment: Assignment, marks: Marks, feedback: Feedback, toolVersion: string): Report {
  const { title } = assignment;
  // The student reads this report, in any format, so it has no more of a hidden level than their feedback.
  const shown = { ...marks, levels: feedback.levels.map(({ mark }) => mark) };
  const cases = () =>
    feedback.levels.map((level): Case => {
      const { name, status, outcome, error, file } = level.mark;
      return {
        group: title,
        name,
        status: hasPassed(level.mark) ? "passed" : status === "error" ? "error" : "failed",
        code: error?.code ?? status,
        message: `${status}, ${level.score}: ${outcome}`,
        details: levelText(level, PLAIN),
        place: error?.place ?? (file === null ? undefined : { file }),
      };
    });
  return {
    title,
    exitStatus: cases().every(({ status }) => status === "passed") ? 0 : 1,
    text: (paint) => [{ to: "stdout", text: feedbackText(feedback, paint) }],
    json: () =>
      resultsJson(
        { assignment, layout: null, students: [shown], strays: [], skipped: [], questions: [], rows: [] },
        toolVersion,
      ),
    cases,
    outputs: { score: marks.score, "max-score": maxScoreOf(assignment) },
  };
}

/** Gradescope shows output as HTML unless it is told otherwise. */
const AS_TEXT = { output_format: "text", test_output_format: "text", test_name_format: "text" };

/** Gradescope's `results.json` for one student. It has no way to say "no mark", so that is a 0 that says what it is. */
export function gradescopeResults({ score }: Marks, feedback: Feedback): unknown {
  const unsettled = "Levels with no mark yet show 0 for now. Hand them in again, or ask your instructor.";
  return {
    ...AS_TEXT,
    // What the autograder prints has the output on hidden levels.
    stdout_visibility: "hidden",
    ...(score === null ? {} : { score }),
    output: printableLines([...feedback.notes, score === null ? unsettled : `Total: ${feedback.total}`].join("\n")),
    tests: feedback.levels.map((level) => ({
      name: level.mark.name,
      name_format: "text",
      score: level.mark.score ?? 0,
      max_score: level.mark.maxScore,
      status: hasPassed(level.mark) ? "passed" : "failed",
      output: `${level.mark.status}\n${levelText(level, PLAIN)}`,
      output_format: "text",
    })),
    leaderboard: feedback.levels.flatMap(({ mark: { name, length } }) =>
      length === null ? [] : { name, value: length, order: "asc" },
    ),
  };
}

/** Gradescope's `results.json` when nothing could be graded. It quotes no file, as that could be a solution. */
export function gradescopeFailure(code: string): unknown {
  const output = `The autograder could not run (${code}). The fault is not yours, and this 0 is not your mark: please tell your instructor.`;
  return { ...AS_TEXT, score: 0, output, tests: [], leaderboard: [] };
}
