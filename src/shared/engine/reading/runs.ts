import { LIMITS, tooMany } from "../limits.js";
import { isMoves, isNote, type LogLine } from "./Grammar.js";
import { KEY } from "./labels.js";

/** Lines of moves that are surely of one log, with the text around them. Each line is in just one run. */
export interface MoveRun {
  /** What parts it from the run above: a `heading`, a `title` below a blank line, or any other `note` or label. */
  readonly after: "heading" | "title" | "note";
  /** All the lines between its first moves and the moves above. */
  readonly above: readonly LogLine[];
  readonly title: Title | null;
  readonly lines: LogLine[];
}

/** Splits lines into runs of moves. A run ends at a note or a label, and not at a blank line. Throws `too-large`. */
export function runsOf(lines: readonly LogLine[]): MoveRun[] {
  const runs: MoveRun[] = [];
  let gap: LogLine[] = [];
  const addToLast = (more: readonly LogLine[]) => {
    for (const line of more) runs.at(-1)?.lines.push(line);
  };
  for (const line of lines) {
    if (!isMoves(line)) {
      gap.push(line);
      continue;
    }
    const after = runs.length === 0 ? "heading" : whatParts(gap, line);
    const own = after && runs.length > 0 ? startOfOwnText(gap, line) : 0;
    addToLast(gap.slice(0, own));
    if (after) runs.push({ after, above: gap, title: titleOf(gap, line), lines: [] });
    if (runs.length > LIMITS.entries) throw tooMany("logs, or parts of logs", LIMITS.entries);
    addToLast(gap.slice(own).concat(line));
    gap = [];
  }
  addToLast(gap);
  return runs;
}

/** What parts a line of moves from the moves above it, given the lines between. It is undefined if nothing does. */
function whatParts(gap: readonly LogLine[], line: LogLine): MoveRun["after"] | undefined {
  const { role } = [...gap, line].findLast(({ role }) => role === "heading" || role === "part") ?? line;
  if (role === "heading") return "heading";
  if (role === "part" || role === "step") return undefined;
  const title = titleLine(gap);
  if ((title && isNote(title) && title.blanks > 0) || (line.label && line.blanks > 0 && !role)) return "title";
  const isParted = gap.some((other) => isNote(other) || other.blanks > 0 || line.blanks > 0);
  return isParted || line.label !== undefined ? "note" : undefined;
}

/**
 * Where the lower of two runs starts, in the text between them: at its heading, or else at the text that touches it.
 */
function startOfOwnText(gap: readonly LogLine[], line: LogLine): number {
  const heading = gap.findIndex(({ role }) => role === "heading");
  if (heading >= 0) return heading;
  if (line.blanks > 0) return gap.length;
  return Math.max(
    0,
    gap.findLastIndex(({ blanks }) => blanks > 0),
  );
}

function titleOf(gap: readonly LogLine[], { label, role, offset }: LogLine): Title | null {
  if (label && role !== "item" && role !== "step") return { text: label, offset };
  const last = gap.at(-1);
  const line = last?.role === "heading" && last.kind === "note" ? last : titleLine(gap);
  return line ? titleIn(line) : null;
}

/** A title, and its offset in the text. */
export interface Title {
  readonly text: string;
  readonly offset: number;
}

/** A comment that says nothing. It stands in for a board or a block of comments, and is no title. */
export const EMPTY_COMMENT = "//";

/** What a line says as a title: `; One` and `Title: One` both say One. */
export function titleIn({ text, offset }: LogLine): Title {
  return { text: text.replace(/^;\s*/, "").replace(/^title\s*:\s*(?=\S)/i, ""), offset };
}

/** Whether a line is a key and its value, with or without a `;` before it. */
export function isKeyLine({ text }: LogLine): boolean {
  return KEY.test(text.replace(/^;\s*/, ""));
}

/** Whether a line is like `Title: One`. */
export function isTitleKey({ text }: LogLine): boolean {
  return /^(?:;\s*)?title\s*:\s*\S/i.test(text);
}

/**
 * Which of some lines of text is the title of the board or the log below them. It is the last one, if that stands alone
 * or has a blank line above it. Keys such as `Author:` may come after it.
 */
export function titleLine(lines: readonly LogLine[]): LogLine | undefined {
  const index = lines.findLastIndex((line, at) => at === 0 || line.blanks > 0 || !isKeyLine(line) || isTitleKey(line));
  const line = lines[index];
  if (!line || isTitleKey(line)) return line;
  const isApart = index === 0 || line.blanks > 0;
  return isApart && line.text !== EMPTY_COMMENT && !(isKeyLine(line) && index < lines.length - 1) ? line : undefined;
}
