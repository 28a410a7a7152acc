import { lineStart } from "../text/lines.js";
import type { Place } from "./Diagnostic.js";
import { GameError } from "./GameError.js";

const LF = 10;
const CR = 13;
/** How much of a line an excerpt keeps on each side of the text that is meant. */
const WINDOW = 36;

/** A named text, which turns offsets into places. */
export class Source {
  readonly name: string;
  readonly text: string;
  // Places are mostly asked for in order, so counting on from the last one needs no index of lines.
  #offset = 0;
  #line = 1;

  constructor(name: string, text: string) {
    this.name = name;
    this.text = text.startsWith("\ufeff") ? text.slice(1) : text;
  }

  /** The place of the `length` characters at `offset`. */
  place(offset: number, length = 1): Place {
    const { text } = this;
    while (this.#offset < offset) if (this.#endsLine(this.#offset++)) this.#line++;
    while (this.#offset > offset) if (this.#endsLine(--this.#offset)) this.#line--;

    const start = lineStart(text, offset);
    const before = offset - start > WINDOW ? `...${text.slice(offset - WINDOW, offset)}` : text.slice(start, offset);

    const kept = Math.min(length, 2 * WINDOW);
    const [rest = ""] = text.slice(offset, offset + kept + WINDOW + 1).split(/[\r\n]/, 1);
    const after = rest.length > kept + WINDOW ? `${rest.slice(kept, -1)}...` : rest.slice(kept).trimEnd();
    return {
      file: this.name,
      line: this.#line,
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

  #endsLine(offset: number): boolean {
    const code = this.text.charCodeAt(offset);
    return code === LF || (code === CR && this.text.charCodeAt(offset + 1) !== LF);
  }
}
