import { type Line, lineAt } from "../../../shared/text/lines.js";
import { COMMENT } from "./lineParts.js";

/** The `2 ` of `2 R`, and the same in `2,R`, `[2] R` and `2 - R`. */
export const LINE_NUMBER = /^\s*\[?(\d+)(?:\] *| - |[ \t,]+)(?=[^\s\d])/;

/** `1 right`, `2 up` and `3 left` may well be counts. One line more is no accident. */
const FEWEST = 4;

/**
 * Where the lines end that are numbered from this one on, if they are: the numbers start at 0 or 1 and go up by one,
 * though a list of logs may skip some. Read as run lengths, they would make another log in silence.
 */
export function endOfNumberedLines(text: string, first: Line): number | undefined {
  const start = Number(LINE_NUMBER.exec(first.text)?.[1]);
  if (!(start <= 1)) return undefined;
  let last = start;
  let count = 1;
  let end = first.end;
  for (let line = lineAt(text, end); line.start < text.length; line = lineAt(text, line.end)) {
    if (!line.text || COMMENT.test(line.text)) continue;
    const number = Number(LINE_NUMBER.exec(line.text)?.[1]);
    if (Number.isNaN(number)) break;
    if (number <= last || (count === 1 && number !== last + 1)) return undefined;
    last = number;
    count++;
    end = line.end;
  }
  // Nobody writes a count of 0, or sets one apart from a run of letters, as in `1 rRRR`.
  const isNoCount = start === 0 || /^\W*\d+\W+[lurd]{2,}$/i.test(first.text);
  return (isNoCount ? count > 1 : count >= FEWEST && last - start + 1 === count) ? end : undefined;
}
