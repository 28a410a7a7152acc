import { rounded } from "../../core/rounded.js";
import { figure, listed, plural } from "../../text/words.js";
import { numberIn, numberText, put, textAt, writeTable } from "../Table.js";
import type { Roster } from "./applyRoster.js";
import { isExcusal } from "./columns.js";

/** What goes into a student's cell. */
interface Total {
  readonly name: string;
  /** Null leaves the cell as it is. */
  readonly score: number | null;
  /** Whether the score is a 0 only for want of anything to mark. */
  readonly isAbsent: boolean;
}

/** The export with the totals filled in and all else as it was, and what the instructor should know of that. */
export function fillGradebook({ gradebook, idOf }: Roster, totals: ReadonlyMap<string, Total>) {
  const { column, hasCommas, table, original } = gradebook;
  const kept: string[] = [];
  const lowered: string[] = [];
  let replaced = 0;
  for (const [{ row, scale }, id] of idOf) {
    const { name, score, isAbsent } = totals.get(id) as Total;
    const cell = textAt(row, column);
    if (score === null || isExcusal(cell)) continue;
    const [before, now] = [numberIn(cell), rounded(score * scale)];
    // Blackboard writes `Needs Grading` where others leave a blank or a dash.
    const wasOther = !/^(-?|needs (grading|marking).*)$/i.test(cell) && before !== now;
    if (wasOther && isAbsent) kept.push(`${name} (${id})`);
    else if (before !== now) {
      put(row, column, numberText(now, hasCommas));
      replaced += Number(wasOther);
      if (before !== undefined && now < before) lowered.push(`${name} (${id}) from ${before} to ${now}`);
    }
  }

  const down =
    lowered.length > 0 ? `${figure(lowered.length)} ${lowered.length === 1 ? "goes" : "go"} down:` : "none goes down";
  const notices = [
    replaced > 0
      ? [`${plural(replaced, "cell")} of the gradebook held another mark, and ${down}`, ...lowered].join("\n  ")
      : [],
    kept.length > 0 ? `gradebook.csv keeps what was entered for ${listed(kept)}, who handed in nothing` : [],
    gradebook.notices,
  ];
  return { bytes: writeTable(table, original), notices: notices.flat() };
}
