import type { Puzzle } from "../../core/Puzzle.js";
import type { JudgeOptions } from "../../core/Referee.js";
import type { Result } from "../../core/Result.js";
import type { Source } from "../../core/Source.js";
import { nameOf, outcomeOf } from "../../reports/checkReport.js";
import type { ReplayLog } from "../PageData.js";
import { recordLogs } from "./recordLogs.js";

/** The logs of a checked file, as a page takes them. A file that `isAlone` on its page is not named again for each. */
export function replayLogs(
  puzzle: Puzzle,
  source: Source | undefined,
  options: JudgeOptions,
  results: readonly Result[],
  isAlone: boolean,
): ReplayLog[] {
  const recordings = source && recordLogs(puzzle, source, options, new Map(results.entries()));
  return results.map((result, index) => ({
    name: nameOf(result, !isAlone),
    status: result.verdict,
    outcome: [outcomeOf(result)],
    error: result.error,
    result,
    recording: recordings?.get(index),
  }));
}
