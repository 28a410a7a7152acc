import { printable, printableLines } from "../../engine/text/printable.js";
import { diagnosticsOf, painted } from "../../reports/checkReport.js";
import { drawDiagnostic, drawLost } from "../../reports/drawDiagnostic.js";
import type { ReplayLog, ReplayPage } from "../../reports/pages/PageData.js";
import { type Paint, PLAIN } from "../../reports/Report.js";
import type { Feedback, LevelFeedback } from "./feedback.js";

/** All that there is to say of one level as text, below its heading. It is safe to print. */
export function levelText({ mark, sentences, evidence: { result, output } }: LevelFeedback, paint: Paint): string {
  const { error, file, status } = mark;
  const [outcome = "", ...remarks] = sentences.map(printable);
  const drawn = [
    result?.verdict === "unfinished" ? (result.board ?? []) : [],
    result ? diagnosticsOf(result, paint) : [],
    !result && error ? drawDiagnostic(error, status === "malformed" ? status : "error", paint) : [],
    result?.lost ? drawLost(result.lost, paint) : [],
    output ? printableLines(output) : [],
  ].flat();
  // An error is drawn in full, in place of the sentence on how it went.
  const parts = error
    ? [printable(file ?? ""), ...drawn, remarks.join("\n")]
    : [[outcome, ...remarks].join("\n"), ...drawn];
  return parts.filter(Boolean).join("\n\n");
}

/** One student's feedback as text. */
export function feedbackText({ heading, levels, notes, total }: Feedback, paint: Paint = PLAIN): string {
  const parts = levels.map((level) => {
    const title = `${paint.bold(printable(level.mark.name))}: ${painted(level.mark.status, paint)}, ${level.score}`;
    return `${title}\n${levelText(level, paint).replace(/^(?=.)/gm, "  ")}`;
  });
  return [paint.bold(printable(heading)), ...parts, notes.map(printable).join("\n"), paint.bold(`Total: ${total}`)]
    .filter(Boolean)
    .join("\n\n");
}

/** Feedback as a page, with a replay of each level, and then of each best case. */
export function feedbackPage({ heading, total, notes, levels, bestCases }: Feedback): ReplayPage {
  const logs = levels.map(
    ({ mark, score, sentences, evidence: { result, output } }): ReplayLog => ({
      name: mark.name,
      status: mark.status,
      score,
      outcome: sentences,
      error: mark.error,
      result,
      output,
    }),
  );
  const others = bestCases.map(
    ({ level, answer: { status, file, outcome, error, evidence } }): ReplayLog => ({
      name: `${level}, best case`,
      status,
      outcome: [`${file}: ${outcome}`, "This counts only if the instructor decides so."],
      error,
      result: evidence?.result,
    }),
  );
  return { kind: "replay", title: heading, total: `Total: ${total}`, notes, logs: [...logs, ...others] };
}
