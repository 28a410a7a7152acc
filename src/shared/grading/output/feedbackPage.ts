import type { ReplayLog, ReplayPage } from "../../page/PageData.js";
import type { Feedback } from "./feedback.js";

/** Feedback as a page, with a replay of each level. */
export function feedbackPage({ heading, total, notes, levels }: Feedback): ReplayPage {
  const logs = levels.map(
    ({ mark, score, sentences, evidence: { log, output } }): ReplayLog => ({
      name: mark.name,
      status: mark.status,
      score,
      outcome: sentences,
      error: mark.error,
      result: log?.result,
      output,
    }),
  );
  return { kind: "replay", title: heading, total: `Total: ${total}`, notes, logs };
}
