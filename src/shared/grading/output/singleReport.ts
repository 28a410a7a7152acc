import { PLAIN } from "../../reports/Paint.js";
import type { Case, Report } from "../../reports/Report.js";
import type { Assignment } from "../assignment/Assignment.js";
import type { Marks } from "../marking/Marks.js";
import { type Feedback, hasPassed } from "./feedback.js";
import { feedbackText, levelText } from "./feedbackText.js";
import { resultsJson } from "./results.js";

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
  };
}
