import { groupedBy } from "../../core/lists.js";
import { listed } from "../../text/words.js";
import { ACCEPT, BEST, type HeldScore, type Hold, type HoldCode, type Rival } from "../submissions/Hold.js";
import type { Doubt, OpenBestCase } from "./Marks.js";

/** A doubt that still stands, with the scores of its level. */
export interface OpenDoubt extends Doubt {
  readonly heldScore: HeldScore;
}

const HELP: Partial<Record<HoldCode, string>> = {
  "other-reading": `look at that line. To keep the mark, ${ACCEPT}. To give the higher one, ${BEST}`,
  "rival-files": "pick the file that counts on the class page, or write its path in the column file of review.csv",
  "unmatched-file": `open the file. If it should count, give the score that it deserves. If not, ${ACCEPT}`,
  "unclear-level":
    "in review.csv, give that file for the level that it was meant for; give the other level its own file, or a score",
  "possible-copy": `if the student found these moves, ${ACCEPT}; if they came with a clone of the assignment, give a score, or put their folder in "ignore"`,
  "several-students": `grade each download on its own, or give --layout; if it is all one student's, ${ACCEPT}`,
  unreadable: "open it, or get it again and put it in the download; or give a score",
  "nobody-solved": `read some students' feedback, correct "program" or install what is missing, and grade again; if the marks are right, ${ACCEPT}`,
  "missing-tool": `install it, and grade again. If it is installed, the sandbox shows it once "build" names it, as in "command -v TOOL && make". If the student should not have used it, ${ACCEPT}`,
  "busy-machine": "grade again when the machine is less busy, or give a score",
  internal: "please report it, and give a score meanwhile",
};

/** Brings doubts together into one hold for each cause. */
export function holdsOf(doubts: readonly OpenDoubt[]): Hold[] {
  return [...groupedBy(doubts, ({ code }) => code)].map(([code, same]) => {
    const files = same.flatMap((doubt) => doubt.files);
    const problems = [...new Set(files.map(([, problem]) => problem))];
    const shown = problems.length > 4 ? [...problems.slice(0, 3), `and ${problems.length - 3} more`] : problems;
    const scores = mostToGain(same).map(({ heldScore }) => heldScore);
    const gains = scores.flatMap(({ level, mark, best }) =>
      mark === null || best === null ? [] : `${level} gets ${mark} as marked and ${best} at best`,
    );
    return {
      code,
      reason: [...shown, ...(gains.length > 0 ? [listed(gains, 3)] : [])].join("; "),
      help: same.find(({ help }) => help)?.help ?? HELP[code] ?? `look at the new work, and ${ACCEPT} or give a score`,
      levels: scores.map(({ level }) => level),
      files: [...new Set(files.map(([path]) => path).filter(Boolean))],
      rivals: same.flatMap((doubt) => doubt.rivals ?? []),
      scores,
    };
  });
}

/** Of doubts with one code, the one for each level that has the most to gain. */
function mostToGain(doubts: readonly OpenDoubt[]): OpenDoubt[] {
  return [...groupedBy(doubts, ({ heldScore }) => heldScore.level).values()].map((same) =>
    same.reduce((most, doubt) => ((doubt.heldScore.best ?? 0) >= (most.heldScore.best ?? 0) ? doubt : most)),
  );
}

/** What "best" would give, for each level and cause that it can settle. */
export function bestCasesOf(doubts: readonly OpenDoubt[]): OpenBestCase[] {
  return [...groupedBy(doubts, ({ code }) => code)].flatMap(([code, same]) =>
    mostToGain(same).flatMap(({ heldScore: { level }, best }) => {
      const isSettled = same.every((doubt) => doubt.best || doubt.heldScore.level !== level);
      return best && isSettled ? { ...best, level, code } : [];
    }),
  );
}

/** "a.txt (solved, 10) and b.txt (illegal, 0)" */
export function rivalsInWords(rivals: readonly Rival[]): string {
  return listed(
    rivals.map(({ file, status, score }) => `${file} (${status}${score === null ? "" : `, ${score}`})`),
    4,
  );
}
