import type { ReplayLog, ReplayPage } from "../../reports/pages/PageData.js";
import type { Feedback } from "./feedback.js";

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
