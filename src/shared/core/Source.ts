import type { Place } from "./Diagnostic.js";
import { GameError } from "./GameError.js";

const LF = 10;
const CR = 13;
/** How much of a line an excerpt keeps on each side of the text that is meant. */
const WINDOW = 36;
/** How many characters lie between two checkpoints. */
const STRIDE = 256;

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
    const checkpoint = Math.max(0, Math.floor(offset / STRIDE));
    for (let known = this.#lines.length; known <= checkpoint; known++) {
      const { line, start } = this.#lineOf(known * STRIDE, known - 1);
      this.#lines.push(line);
      this.#starts.push(start);
    }
    const { line, start } = this.#lineOf(offset, checkpoint);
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

  /** Throws `empty-file` if there is nothing but white space. */
  requireContent(): void {
    if (/\S/.test(this.text)) return;
    throw new GameError("empty-file", `${this.name} is empty`, {
      help: "check that you saved it, as plain text, and that this is the right file",
    });
  }

  /** The number and the start of the line that holds `offset`, counting on from a checkpoint before it. */
  #lineOf(offset: number, checkpoint: number): { line: number; start: number } {
    const { text } = this;
    let line = this.#lines[checkpoint] as number;
    let start = this.#starts[checkpoint] as number;
    for (let at = checkpoint * STRIDE; at < offset; at++) {
      const code = text.charCodeAt(at);
      if (code !== LF && (code !== CR || text.charCodeAt(at + 1) === LF)) continue;
      line++;
      start = at + 1;
    }
    return { line, start };
  }
}
