import { LIMITS, tooMany } from "../limits.js";
import { indented, type Line, lineAt, type Span } from "../text/lines.js";
import { type Grammar, isMoves, type LogLine } from "./Grammar.js";
import { endOfNumberedLines } from "./labels.js";
import { type SortedLine, sortLine } from "./sortLine.js";

/** How many sorted lines are remembered. Logs and collections repeat a few lines many times. */
const KNOWN_LINES = 1000;

/** Sorts the lines of one file. */
export class LineReader {
  readonly #known = new Map<string, SortedLine>();
  readonly #knownNumbered = new Map<string, SortedLine>();
  #total = 0;
  #numberedUntil = 0;
  /** Whether an item of a list has had several moves, so that `2: R` and `3: L` are a log each. */
  #listsLogs = false;

  constructor(readonly grammar: Grammar) {}

  /** The lines of a span that are not blank. Throws `too-large`. */
  read({ start, end }: Span): LogLine[] {
    const { grammar } = this;
    const lines: { -readonly [Key in keyof LogLine]: LogLine[Key] }[] = [];
    let blanks = 0;
    let canGrow = false;
    for (let at = start; at < end; ) {
      const line = lineAt(grammar.text, at);
      const text = line.text.trimStart();
      at = line.end;
      if (text === "" || text === ";") {
        blanks++;
        continue;
      }
      const last = lines.at(-1);
      const offset = indented(line);
      const plainEnd = grammar.endOfPlainMoves?.(line, lines);
      if (plainEnd) at = lineAt(grammar.text, plainEnd).end;
      const sorted = plainEnd ? plainMoves(plainEnd - offset) : this.#inList(this.#sort(line, text), last);
      const { label, role, from, to, count } = sorted;

      // `L (shape)` may be a title, but it is a step and a remark if it touches other moves.
      const touchesMoves = blanks === 0 && last && isStepOrMoves(last) && isStepOrMoves(sorted);
      if (touchesMoves && isRemarked(last)) last.kind = "moves";
      const kind = touchesMoves ? "moves" : sorted.kind;

      // A full stop may follow only the last move. Elsewhere it may be a mistyped one.
      if (last && kind === "moves" && role !== "heading" && isMoves(last) && grammar.text[last.end] === ".") last.end++;
      const isReadable = kind === "moves" && count > 0;
      if (last && canGrow && isReadable && blanks === 0 && from === 0 && !role) {
        last.end = offset + to;
      } else {
        lines.push(this.counted({ kind, text, offset, blanks, label, role, start: offset + from, end: offset + to }));
      }
      canGrow = isReadable && to >= text.length;
      blanks = 0;
    }
    return lines;
  }

  /** Counts a line toward the file's limit. Throws `too-large`. */
  counted(line: LogLine): LogLine {
    if (++this.#total > LIMITS.lines) throw tooMany("lines that are more than moves", LIMITS.lines);
    return line;
  }

  #sort(line: Line, text: string): SortedLine {
    const { grammar } = this;
    if (line.start >= this.#numberedUntil && /^\[?[01]/.test(text)) {
      this.#numberedUntil = endOfNumberedLines(grammar.text, line) ?? 0;
    }
    const isNumbered = line.start < this.#numberedUntil;
    const known = isNumbered ? this.#knownNumbered : this.#known;
    // Lines such as `Solution 230/97` and `Step 12: R` differ only in their figures, and are sorted once for all.
    const pattern = grammar.hasDigitMoves || known.has(text) ? text : text.replace(/\d\d+/g, hidden);
    const sorted = known.get(pattern) ?? sortLine(text, grammar, isNumbered);
    if (known.size < KNOWN_LINES) known.set(pattern, sorted);
    const { label } = sorted;
    if (!label || pattern === text) return sorted;
    const start = /^\d/.test(label) ? text.search(/\d/) : 0;
    return { ...sorted, label: text.slice(start, start + label.length) };
  }

  /** In a list with one move on each line, the numbers count moves and not logs. */
  #inList(sorted: SortedLine, above: LogLine | undefined): SortedLine {
    this.#listsLogs ||= sorted.count > 1 && /^\d+$/.test(sorted.label ?? "");
    const followsItem = above?.role === "item" || above?.role === "step";
    const isStep = sorted.role === "item" && followsItem && !this.#listsLogs;
    return isStep ? { ...sorted, role: "step", label: undefined } : sorted;
  }
}

function isRemarked({ kind, label }: SortedLine | LogLine): boolean {
  return kind === "maybe" && label === undefined;
}

function isStepOrMoves(line: SortedLine | LogLine): boolean {
  return isMoves(line) || isRemarked(line);
}

/**
 * Stands for some digits in the key under which a line is remembered. It is made of line breaks, as no line has one.
 */
function hidden(digits: string): string {
  return "\n".repeat(digits.length);
}

function plainMoves(length: number): SortedLine {
  return { kind: "moves", from: 0, to: length, count: Number.POSITIVE_INFINITY };
}
