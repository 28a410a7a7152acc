import type { ReplayLog, ReplayPage } from "../../page/PageData.js";
import { recordLogs } from "../../page/replay/recordLogs.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import type { Feedback } from "./feedback.js";

/** Feedback as a page, with a replay of each level. */
export function feedbackPage({ puzzle, levels, rules }: Assignment, feedback: Feedback): ReplayPage {
  const logs = feedback.levels.map(({ mark, score, sentences, evidence: { log } }, index): ReplayLog => {
    const options = { board: () => (levels[index] as AssignedLevel).board, rules };
    return {
      name: mark.name,
      status: mark.status,
      score,
      outcome: sentences,
      error: mark.error,
      warnings: log?.result.warnings ?? [],
      recording: log && recordLogs(puzzle, log.source, options, new Map([[log.index, log.result]])).get(log.index),
    };
  });
  return { kind: "replay", title: feedback.heading, total: `Total: ${feedback.total}`, notes: feedback.notes, logs };
}
