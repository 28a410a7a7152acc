import type { Puzzle } from "../../core/Puzzle.js";
import { PLAIN } from "../../reports/Paint.js";
import type { Case, Report } from "../../reports/Report.js";
import { type Assignment, maxScoreOf } from "../assignment/Assignment.js";
import type { Graded } from "../marking/Marks.js";
import { feedbackText, levelDetails, outOf } from "./feedback.js";
import { resultsJson } from "./results.js";

/** The report on one student, for CI on their repository. It passes only if every level is solved. */
export function singleReport(puzzle: Puzzle, assignment: Assignment, graded: Graded, toolVersion: string): Report {
  const { marks } = graded;
  return {
    title: assignment.title,
    exitStatus: marks.levels.every(({ status }) => status === "solved") ? 0 : 1,
    text: (paint) => [{ to: "stdout", text: feedbackText(puzzle, assignment, graded, paint) }],
    json: () =>
      resultsJson(puzzle, assignment, { students: [marks], strays: [], skipped: [], review: [] }, toolVersion),
    cases: () =>
      marks.levels.map(
        ({ name, status, score, maxScore, outcome, error, file }, index): Case => ({
          group: assignment.title,
          name,
          status: status === "solved" ? "passed" : status === "error" ? "error" : "failed",
          code: error?.code ?? status,
          message: `${status}, ${outOf(score, maxScore)}: ${outcome}`,
          details: levelDetails(puzzle, assignment, graded, index, PLAIN),
          place: error?.place ?? (file === null ? undefined : { file }),
        }),
      ),
  };
}

/** Gradescope shows output as HTML unless it is told otherwise. */
const AS_TEXT = { output_format: "text", test_output_format: "text", test_name_format: "text" };

/** Gradescope's `results.json` for one student. It has no way to say "no mark", so that is a 0 that says what it is. */
export function gradescopeResults(puzzle: Puzzle, assignment: Assignment, graded: Graded): unknown {
  const { levels, score } = graded.marks;
  const unsettled = "Some levels have no mark yet, and show 0 for now. Hand them in again, or ask your instructor.";
  return {
    ...AS_TEXT,
    ...(score === null ? {} : { score }),
    output: score === null ? unsettled : `Total: ${outOf(score, maxScoreOf(assignment))}`,
    tests: levels.map(({ name, status, score, maxScore }, index) => ({
      name,
      name_format: "text",
      score: score ?? 0,
      max_score: maxScore,
      status: status === "solved" ? "passed" : "failed",
      output: `${status}\n${levelDetails(puzzle, assignment, graded, index, PLAIN)}`,
      output_format: "text",
    })),
    leaderboard: levels.flatMap(({ name, length }) => (length === null ? [] : { name, value: length, order: "asc" })),
  };
}

/** Gradescope's `results.json` when nothing could be graded. It quotes no file, as that could be a solution. */
export function gradescopeFailure(code: string): unknown {
  const output = `The autograder could not run (${code}). The fault is not yours, and this 0 is not your mark: please tell your instructor.`;
  return { ...AS_TEXT, score: 0, output, tests: [], leaderboard: [] };
}
