import type { Result, Tally } from "../Result.js";
import { lineStart } from "../text/lines.js";
import type { FoundLog } from "./findLogs.js";
import type { Grammar } from "./Grammar.js";
import { isMoves } from "./Grammar.js";

/** The word in `Best solution`, `solution_2` and `mySolution`, but not in `Resolution`. */
const SOLUTION = /(?<![a-zA-Z])solution|Solution|(?<![A-Z])SOLUTION/;
const SAVED_GAME = /^\W*(?:snapshot|save ?game)/i;

/**
 * The result of a log, with a `falseClaim` if it is unfinished though its title, a heading or a label calls it a
 * solution.
 */
export function withClaimChecked<Counts extends Tally>(
  result: Result<Counts>,
  { source, text }: Grammar,
  { title, above, lines }: Pick<FoundLog<unknown>, "title" | "above" | "lines">,
): Result<Counts> {
  if (result.verdict !== "unfinished" || SAVED_GAME.test(title?.text ?? "")) return result;
  const headings = above.filter(({ role }) => role === "heading");
  const labels = lines.filter(isMoves).map(({ offset, start }) => {
    return { offset, text: text.slice(lineStart(text, offset), start) };
  });
  const claim = [title ?? [], headings, labels].flat().find(({ text }) => SOLUTION.test(text));
  return claim ? { ...result, falseClaim: source.lineAt(claim.offset) } : result;
}
