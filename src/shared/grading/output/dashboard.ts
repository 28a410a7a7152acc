import type { ClassPage, LevelSummary } from "../../page/PageData.js";
import { maxScoreOf } from "../assignment/Assignment.js";
import type { Mark } from "../marking/Marks.js";
import { type ClassMarks, countedIn, identicalLogs, reviewList, tally } from "./ClassMarks.js";

/** The class's dashboard. `feedbackNames` has the name of each student's feedback, by id. */
export function dashboard(marks: ClassMarks, feedbackNames: ReadonlyMap<string, string>): ClassPage {
  const { assignment } = marks;
  const students = countedIn(marks);
  const identical = identicalLogs(marks);
  const summarize = (name: string, par: number | null, level: readonly Mark[]): LevelSummary => ({
    name,
    par,
    solved: level.filter(({ status }) => status === "solved").length,
    lengths: tally(level.flatMap(({ length }) => length ?? [])).sort(([a], [b]) => a - b),
    errors: tally(level.flatMap(({ error }) => error?.code ?? [])),
    identical: identical.flatMap((group) => (group.level === name ? group.ids : [])).length,
  });
  return {
    kind: "class",
    title: assignment.title,
    unit: assignment.puzzle.unit,
    maxScore: maxScoreOf(assignment),
    levels: assignment.levels.map(({ name, par }, index) =>
      summarize(
        name,
        par,
        students.map(({ levels }) => levels[index] as Mark),
      ),
    ),
    students: students.map(({ id, name, late, score, levels, holds }) => ({
      id,
      name,
      late,
      score,
      needsReview: holds.length > 0,
      link: `feedback/${encodeURIComponent(feedbackNames.get(id) ?? "")}.html`,
      levels: levels.map(({ status, score }) => ({ status, score })),
    })),
    review: reviewList(marks),
  };
}
