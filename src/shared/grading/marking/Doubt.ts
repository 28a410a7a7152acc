import { listed } from "../../text/words.js";
import type { AssignedLevel } from "../assignment/Assignment.js";
import { ACCEPT, type Hold, type Rival } from "../submissions/Hold.js";

const HELP = {
  "rival-files": "override with the file that counts",
  "unmatched-file": `look at it. If it holds work, override with a score, or with that file if it is plain text; if not, ${ACCEPT}, or name it in the assignment's "ignore"`,
  "unclear-level":
    "override the level that it was meant for with that file, and the other with its own file or a score",
  "possible-copy": `if the student found these moves, override with that file; if it came with a clone of the assignment, give a score, or put its folder in "ignore"`,
  "several-students": `grade each download on its own, or give --layout; if it is all one student's, ${ACCEPT}`,
  unreadable: "get the file again and put it in the download, or override with a score",
  internal: "please report it, and override with a score meanwhile",
} satisfies Partial<Record<Hold["code"], string>>;

/** Why one level's mark may be wrong. */
export interface Doubt {
  readonly code: keyof typeof HELP;
  readonly level: AssignedLevel;
  /** For each file at issue, what is wrong with it. The same words on several levels are said once. */
  readonly files: readonly (readonly [path: string, problem: string])[];
  readonly rivals?: readonly Rival[];
}

/** Brings doubts together into one hold for each cause. */
export function holdsOf(doubts: readonly Doubt[]): Hold[] {
  return [...new Set(doubts.map(({ code }) => code))].map((code) => {
    const same = doubts.filter((doubt) => doubt.code === code);
    const levels = [...new Set(same.map(({ level }) => level.name))];
    const files = same.flatMap((doubt) => doubt.files);
    const problems = [...new Set(files.map(([, problem]) => problem))];
    const shown = problems.length > 4 ? [...problems.slice(0, 3), `and ${problems.length - 3} more`] : problems;
    const reason =
      shown.join("; ") + (code === "unmatched-file" ? `; work for ${listed(levels, 4, "or")} may be there` : "");
    const rivals = same.flatMap((doubt) => doubt.rivals ?? []);
    return { code, reason, help: HELP[code], levels, files: [...new Set(files.map(([path]) => path))], rivals };
  });
}

/** "a.txt (solved, 10) and b.txt (illegal, 0)" */
export function rivalsInWords(rivals: readonly Rival[]): string {
  return listed(
    rivals.map(({ file, status, score }) => `${file} (${status}${score === null ? "" : `, ${score}`})`),
    4,
  );
}
