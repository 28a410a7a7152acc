import type { Place } from "./GameError.js";
import { GameError } from "./GameError.js";

const LINE_END = /\r\n?|\n/g;
/** How much of a line an excerpt keeps on each side of the text that is meant. */
const WINDOW = 36;
/** How many characters lie between two checkpoints. */
const STRIDE = 256;

/** Zero-width spaces, soft hyphens and marks of direction. A joiner stays after letters and emoji that may need it. */
const INVISIBLE =
  /[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff](?<![\u0600-\u1fff\u2600-\ufe0f][\u200c-\u200d])/g;

/** Where the NULs start with which a crash or a C program has padded a text, or else its length. */
export function paddingAt(text: string): number {
  const first = text.indexOf("\0");
  return first > 0 && !/[^\0\s]/.test(text.slice(first)) ? first : text.length;
}

/** A named text, which turns offsets into places. */
export class Source {
  readonly name: string;
  readonly text: string;
  // The line, and where that starts, at every `STRIDE`th character so far. So a place is cheap in any order.
  readonly #lines = [1];
  readonly #starts = [0];

  constructor(name: string, text: string) {
    this.name = name;
    this.text = text.startsWith("\ufeff") ? text.slice(1) : text;
  }

  /** The place of the `length` characters at `offset`. */
  place(offset: number, length = 1): Place {
    const { text } = this;
    const { line, start } = this.#find(offset);
    const before = offset - start > WINDOW ? `...${text.slice(offset - WINDOW, offset)}` : text.slice(start, offset);

    const kept = Math.min(length, 2 * WINDOW);
    const [rest = ""] = text.slice(offset, offset + kept + WINDOW + 1).split(/[\r\n]/, 1);
    const after = rest.length > kept + WINDOW ? `${rest.slice(kept, -1)}...` : rest.slice(kept).trimEnd();
    return {
      file: this.name,
      line,
      column: offset - start + 1,
      offset,
      excerpt: [before, rest.slice(0, kept), after],
    };
  }

  /** The number of the line that holds `offset`, from 1. */
  lineAt(offset: number): number {
    return this.#find(offset).line;
  }

  /** The source as its author sees it: without characters that have no width, or NULs that pad its end. */
  visible(): Source {
    const shown = this.text.replace(INVISIBLE, "");
    const text = shown.slice(0, paddingAt(shown));
    return text === this.text ? this : new Source(this.name, text);
  }

  /** Throws `empty-file` if there is nothing but white space. */
  requireContent(): void {
    if (/\S/.test(this.text)) return;
    throw new GameError("empty-file", `${this.name} is empty`, {
      help: "check that you saved it, as plain text, and that this is the right file",
    });
  }

  #find(offset: number): { line: number; start: number } {
    const checkpoint = Math.max(0, Math.floor(offset / STRIDE));
    for (let known = this.#lines.length; known <= checkpoint; known++) {
      const { line, start } = this.#lineOf(known * STRIDE, known - 1);
      this.#lines.push(line);
      this.#starts.push(start);
    }
    return this.#lineOf(offset, checkpoint);
  }

  /** The number and the start of the line that holds `offset`, counting on from a checkpoint before it. */
  #lineOf(offset: number, checkpoint: number): { line: number; start: number } {
    const { text } = this;
    let line = this.#lines[checkpoint] as number;
    let start = this.#starts[checkpoint] as number;
    const from = checkpoint * STRIDE;
    const stretch = text.slice(from, offset + 1);
    LINE_END.lastIndex = 0;
    while (LINE_END.test(stretch) && from + LINE_END.lastIndex <= offset) {
      line++;
      start = from + LINE_END.lastIndex;
    }
    return { line, start };
  }
}
