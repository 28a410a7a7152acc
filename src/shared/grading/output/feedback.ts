import type { Puzzle } from "../../core/Puzzle.js";
import type { ReplayPage } from "../../page/PageData.js";
import { recordLogs } from "../../page/replay/recordLogs.js";
import { diagnosticsOf, painted } from "../../reports/checkReport.js";
import { drawDiagnostic } from "../../reports/drawDiagnostic.js";
import { type Paint, PLAIN } from "../../reports/Paint.js";
import { printable } from "../../reports/printable.js";
import { listed, plural } from "../../text/words.js";
import { type AssignedLevel, type Assignment, maxScoreOf } from "../assignment/Assignment.js";
import type { Evidence, Graded, Mark } from "../marking/Marks.js";

import { ONLY_A_BOARD } from "../submissions/sortFiles.js";

/** A score as every report writes it. */
export function outOf(score: number | null, maxScore: number): string {
  return score === null ? "no mark yet" : `${score}/${maxScore}`;
}

/** What the student is told about one level besides its outcome: par, lateness, overrides. */
function remarksOn({ unit }: Puzzle, assignment: Assignment, task: AssignedLevel, mark: Mark): string[] {
  const remarks: string[] = [];
  if (mark.length !== null && task.par !== null)
    remarks.push(`Par is ${plural(task.par, unit)}; this took ${mark.length}.`);
  if (mark.late)
    remarks.push(
      `Handed in late${assignment.late < 1 ? `; late work keeps ${+(100 * assignment.late).toFixed(2)}% of its mark` : ""}.`,
    );
  if (mark.override !== null) remarks.push(`Settled by the instructor${mark.override ? `: ${mark.override}` : "."}`);
  if (mark.score === null) remarks.push("This is not a zero: the level has no mark until this is settled.");
  return remarks;
}

/** All that there is to say of one level, below its heading. It is safe to print. */
export function levelDetails(
  puzzle: Puzzle,
  assignment: Assignment,
  { marks, evidence }: Graded,
  index: number,
  paint: Paint,
): string {
  const mark = marks.levels[index] as Mark;
  const lines = [
    ...(mark.error ? [] : [mark.file ? `${mark.file}: ${mark.outcome}` : mark.outcome]),
    ...remarksOn(puzzle, assignment, assignment.levels[index] as AssignedLevel, mark),
  ];
  return [lines.map(printable).join("\n"), ...diagnosticsFor(mark, evidence[index], paint)]
    .filter(Boolean)
    .join("\n\n");
}

function diagnosticsFor({ error, status }: Mark, evidence: Evidence | undefined, paint: Paint): string[] {
  if (!evidence) return error ? [drawDiagnostic(error, status === "error" ? "error" : "malformed", paint)] : [];
  const result = ownResult(evidence);
  return [...(result.verdict === "unfinished" ? [result.board ?? ""] : []), ...diagnosticsOf(result, paint)];
}

/** The result without its board's warnings, which quote the instructor's file. */
function ownResult({ result }: Evidence) {
  return { ...result, warnings: result.warnings.filter(({ place }) => place?.file === result.file) };
}

/** The files of the student's that earned nothing, if that may be why a level is missing. */
function fileNotes({ marks }: Graded): string[] {
  if (!marks.levels.some(({ status }) => status === "missing")) return [];
  const boards = marks.skipped.filter(({ reason }) => reason === ONLY_A_BOARD).map(({ file }) => file);
  return [
    ...(marks.unmatched.length > 0 ? [`Matched no level: ${listed(marks.unmatched, 20)}`] : []),
    ...(boards.length > 0 ? [`Held a board and no moves: ${listed(boards, 20)}`] : []),
  ];
}

function headingOf({ title }: Assignment, { marks: { id, name } }: Graded): string {
  return name ? `${title}: ${name}${name === id ? "" : ` (${id})`}` : title;
}

/** One student's feedback as text: their own diagnostics, and nothing of anyone else's or of the solutions. */
export function feedbackText(puzzle: Puzzle, assignment: Assignment, graded: Graded, paint: Paint = PLAIN): string {
  const levels = graded.marks.levels.map(({ name, status, score, maxScore }, index) => {
    const heading = `${paint.bold(printable(name))}: ${painted(status, paint)}, ${outOf(score, maxScore)}`;
    return `${heading}\n${levelDetails(puzzle, assignment, graded, index, paint).replace(/^(?=.)/gm, "  ")}`;
  });
  const total = paint.bold(`Total: ${outOf(graded.marks.score, maxScoreOf(assignment))}`);
  return [
    paint.bold(printable(headingOf(assignment, graded))),
    ...levels,
    ...fileNotes(graded).map(printable),
    total,
  ].join("\n\n");
}

/** Makes the function that gives the same feedback as a page, with a replay of each level. */
export function feedbackPager(puzzle: Puzzle, assignment: Assignment): (graded: Graded) => ReplayPage {
  return (graded) => ({
    kind: "replay",
    title: headingOf(assignment, graded),
    total: `Total: ${outOf(graded.marks.score, maxScoreOf(assignment))}`,
    notes: fileNotes(graded),
    logs: graded.marks.levels.map((mark, index) => {
      const evidence = graded.evidence[index];
      const level = assignment.levels[index] as AssignedLevel;
      const options = { board: () => level.board, rules: assignment.rules };
      const recordings =
        evidence && recordLogs(puzzle, evidence.source, options, new Map([[evidence.index, evidence.result]]));
      return {
        name: mark.name,
        status: mark.status,
        score: outOf(mark.score, mark.maxScore),
        outcome: [mark.outcome, ...remarksOn(puzzle, assignment, level, mark)],
        error: mark.error,
        warnings: evidence ? ownResult(evidence).warnings : [],
        recording: evidence && recordings?.get(evidence.index),
      };
    }),
  });
}
