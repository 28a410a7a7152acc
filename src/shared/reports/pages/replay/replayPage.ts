import { groupedBy } from "../../../engine/lists.js";
import type { Result } from "../../../engine/Result.js";
import { commonFolder } from "../../../engine/text/names.js";
import { gapInWords, levelsWithoutLog, nameOf, outcomeOf } from "../../checkReport.js";
import type { ReplayPage } from "../PageData.js";

/** The page for some checked logs. A file or a folder that all of them are in is not named again for each. */
export function replayPage(title: string, results: readonly Result[]): ReplayPage {
  const hasOneFile = results.every(({ file }) => file === results[0]?.file);
  const folder = commonFolder(results.map(({ file }) => ({ path: file.replaceAll("\\", "/") })));
  const names = results.map((result) =>
    nameOf(hasOneFile ? result : { ...result, file: result.file.slice(folder.length) }, !hasOneFile),
  );
  const namesakes = groupedBy(names.keys(), (index) => names[index]);
  const numbers = new Map(
    [...namesakes.values()].flatMap((all) =>
      all.map((index, at) => [index, all.length > 1 ? ` (log ${at + 1} of ${all.length})` : ""]),
    ),
  );
  const gaps = levelsWithoutLog(results);
  const logs = results.map((result, index) => ({
    name: `${names[index]}${numbers.get(index)}`,
    status: result.verdict,
    outcome: [outcomeOf(result)],
    error: result.error,
    result,
  }));
  return { kind: "replay", title, notes: gaps.map((gap) => `${gapInWords(gap, gaps.length > 1, 100)}.`), logs };
}
