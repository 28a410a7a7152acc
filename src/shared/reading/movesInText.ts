import { type Grammar, isMoves, type LogLine } from "./Grammar.js";

/** So many are found at most, by looking at so many characters, so that the time stays small. */
const MOST_FOUND = 32;
const CHARACTERS_TO_SCAN = 1_000_000;

/**
 * Finds moves that stand among other text on a line, as in `Jane Doe RRR`, `|1|RRR|` and `"level2": "DD"`. They are a
 * word, or the rest of a cell of a table, a quotation or a tag. Each is given as a line of its own.
 */
export function movesInText(grammar: Grammar, lines: readonly LogLine[]): LogLine[] {
  const found: LogLine[] = [];
  let left = CHARACTERS_TO_SCAN;
  for (const line of lines) {
    const text =
      line.kind === "comment" ? "" : line.text.slice(0, isMoves(line) ? line.start - line.offset : undefined);
    for (const { 0: cell, index: cellStart } of text.matchAll(/[^|<>"]+/g)) {
      for (const { 0: word, index } of cell.matchAll(/[^\s,:]+/g)) {
        const rest = cell.slice(index).trimEnd();
        left -= rest.length;
        if (left < 0 || found.length === MOST_FOUND) return found;
        const moves = [rest, word].find((text) => {
          const { isWhole, count } = grammar.scan(text);
          return isWhole && count > 1;
        });
        const start = line.offset + cellStart + index;
        if (moves)
          found.push({ kind: "moves", text: moves, offset: start, blanks: 0, start, end: start + moves.length });
        if (moves === rest) break;
      }
    }
  }
  return found;
}
