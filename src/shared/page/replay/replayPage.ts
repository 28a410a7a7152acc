import type { Result } from "../../core/Result.js";
import { nameOf, outcomeOf } from "../../reports/checkReport.js";
import type { ReplayPage } from "../PageData.js";

/** The page for some checked logs. If all are of one file, it is not named again for each. */
export function replayPage(title: string, results: readonly Result[]): ReplayPage {
  const hasOneFile = results.every(({ file }) => file === results[0]?.file);
  const logs = results.map((result) => ({
    name: nameOf(result, !hasOneFile),
    status: result.verdict,
    outcome: [outcomeOf(result)],
    error: result.error,
    result,
  }));
  return { kind: "replay", title, notes: [], logs };
}
