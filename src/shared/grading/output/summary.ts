import type { Puzzle } from "../../core/Puzzle.js";
import type { ClassPage, LevelSummary } from "../../page/PageData.js";
import type { Paint } from "../../reports/Paint.js";
import { printable } from "../../reports/printable.js";
import { byText, figure, listed, plural } from "../../text/words.js";
import { type Assignment, maxScoreOf } from "../assignment/Assignment.js";
import type { Mark, Marks } from "../marking/Marks.js";
import { type ClassMarks, reviewList, unmatchedFiles } from "./results.js";

/** The terminal shows this many items of a list; `results.json` has them all. */
const SHORT_LIST = 10;

function tally<T>(values: readonly T[]): [T, number][] {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts];
}

function summarize({ levels }: Assignment, students: readonly Marks[]): LevelSummary[] {
  return levels.map(({ name, par }, index) => {
    const marks = students.map((student) => student.levels[index] as Mark);
    const lengths = marks.flatMap(({ length }) => length ?? []);
    // By file, as a group shares one. Logs at par are alike by nature.
    const long = new Map(
      marks.filter(({ length }) => par !== null && (length ?? 0) > par).map((mark) => [mark.file, mark.fingerprint]),
    );
    return {
      name,
      par,
      solved: lengths.length,
      lengths: tally(lengths).sort(([a], [b]) => a - b),
      errors: tally(marks.flatMap(({ error }) => error?.code ?? [])).sort((a, b) => b[1] - a[1] || byText(a[0], b[0])),
      identical: tally([...long.values()]).reduce(
        (sum, [print, count]) => sum + (print !== null && count > 1 ? count : 0),
        0,
      ),
    };
  });
}

/** What the terminal shows of a class. */
export function summaryText(assignment: Assignment, marks: ClassMarks, paint: Paint): string {
  const { students } = marks;
  const late = students.filter((student) => student.late).length;
  const lines = [
    paint.bold(printable(`${assignment.title}: ${plural(students.length, "student")}, ${figure(late)} late`)),
  ];
  const levels = summarize(assignment, students);
  const width = Math.max(...levels.map(({ name }) => printable(name).length));
  for (const { name, solved, errors, identical } of levels) {
    const facts = [`${figure(solved)} solved (${Math.round((100 * solved) / students.length)}%)`];
    if (errors[0]) facts.push(`commonest error ${errors[0][0]} (${figure(errors[0][1])})`);
    if (identical > 0) facts.push(`${figure(identical)} logs longer than par have an identical twin`);
    lines.push(`  ${printable(name).padEnd(width)}  ${facts.join("; ")}`);
  }

  const unmatched = unmatchedFiles(marks);
  if (unmatched.length > 0)
    lines.push("", printable(`${plural(unmatched.length, "file")} matched no level: ${listed(unmatched, 3)}`));
  const review = reviewList(marks);
  if (review.length === 0)
    return [...lines, "", paint.green("Everyone has a mark, and nothing needs review.")].join("\n");
  lines.push(
    "",
    paint.bold(paint.yellow(`To review (${figure(review.length)}); --overrides settles a file or a score:`)),
  );
  for (const { id, reason } of review.slice(0, SHORT_LIST))
    lines.push(`  ${printable(id === null ? reason : `${id}: ${reason}`)}`);
  if (review.length > SHORT_LIST)
    lines.push(`  and ${figure(review.length - SHORT_LIST)} more, in results.json and index.html`);
  return lines.join("\n");
}

/** The class's dashboard. `feedbackNames` has each student's file name, in order. */
export function classPage(
  { unit }: Puzzle,
  assignment: Assignment,
  marks: ClassMarks,
  feedbackNames: readonly string[],
): ClassPage {
  return {
    kind: "class",
    title: assignment.title,
    unit,
    maxScore: maxScoreOf(assignment),
    levels: summarize(assignment, marks.students),
    students: marks.students.map(({ id, name, late, score, levels, review }, index) => ({
      id,
      name,
      late,
      score,
      needsReview: review.length > 0,
      link: `feedback/${encodeURIComponent(feedbackNames[index] ?? "")}.html`,
      levels: levels.map(({ status, score }) => ({ status, score })),
    })),
    review: reviewList(marks),
  };
}
