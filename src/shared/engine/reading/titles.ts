import type { LogLine } from "./Grammar.js";
import { KEY } from "./labels.js";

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
