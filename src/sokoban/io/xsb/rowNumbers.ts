import { GameError } from "../../../shared/engine/GameError.js";
import type { Source } from "../../../shared/engine/Source.js";
import { indented, type Line } from "../../../shared/engine/text/lines.js";

/** A number, and what parts it from its row: `2|`, `2:`, `2.`, `2)`, a tab, a space or nothing. */
const ROW_NUMBER = /^\s*(\d+)( ?\|| ?:|[.)](?=[ _-]*#)|\t| |)/;

/**
 * A board's lines without the numbers that count its rows, as in `1|#####`. They would otherwise be read as run
 * lengths, and stretch the board. Throws `bad-board` where numbers seem to count rows, but cannot safely be dropped.
 */
export function withoutRowNumbers(source: Source, lines: readonly Line[]): readonly Line[] {
  const numbers = lines.map(({ text }) => ROW_NUMBER.exec(text));
  const values = numbers.map((number) => Number(number?.[1]));
  const step = (values[1] ?? Number.NaN) - (values[0] as number);
  const runsOn = Math.abs(step) === 1 && values.every((value, row) => value === (values[0] as number) + step * row);
  const marked = lines.find((_, row) => /[^ ]/.test(numbers[row]?.[2] ?? ""));
  // Rows with run lengths, such as `3#`, `4#@#` and `5#`, may also count up. But nobody writes a run of 0 or 1.
  const isApart = numbers.every((number) => number?.[2]);
  const isCounted = runsOn && (isApart || values.some((value) => value <= 1));
  if (!isCounted && !marked) return lines;

  // With only spaces after `9` and `10`, where the rows start is known only if the numbers end in one column.
  const widths = numbers.map((number) =>
    number ? number[0].length - (isApart ? 0 : (number[2] as string).length) : 0,
  );
  const isAligned = numbers.every((number) => /[^ ]/.test(number?.[2] ?? "")) || new Set(widths).size === 1;
  if (isCounted && isAligned) {
    return lines.map(({ text, start, end }, row) => {
      const width = widths[row] as number;
      return { text: text.slice(width), start: start + width, end };
    });
  }
  const line = marked ?? (lines[0] as Line);
  const problem = isCounted ? "do not end in one column" : "do not count its rows one by one";
  throw new GameError("bad-board", `the numbers before the rows of this board ${problem}`, {
    place: source.place(indented(line), ROW_NUMBER.exec(line.text)?.[1]?.length),
    help: "remove the row numbers, or write each as in 1|#####",
  });
}
