/** A stretch of a text, from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** One line. Its `end` is where the next one starts. */
export interface Line extends Span {
  /** Without trailing white space. */
  readonly text: string;
}

const LINE = /[^\r\n]*/y;

/** The line that starts at `start`, whatever ends it. Past the end of the text it is empty. */
export function lineAt(text: string, start: number): Line {
  LINE.lastIndex = start;
  const stop = LINE.test(text) ? LINE.lastIndex : start;

  return {
    start,
    end: stop + (text.charCodeAt(stop) === 13 && text.charCodeAt(stop + 1) === 10 ? 2 : 1),
    text: text.slice(start, stop).trimEnd(),
  };
}

/** Where the line that holds `offset` starts. */
export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text.charCodeAt(start - 1) !== 10 && text.charCodeAt(start - 1) !== 13) start--;
  return start;
}

/** The line above the one that starts at `start`, if there is one. */
export function lineBefore(text: string, start: number): Line | undefined {
  if (start === 0) return undefined;
  return lineAt(text, lineStart(text, start - (text.startsWith("\r\n", start - 2) ? 2 : 1)));
}

/** The lines that are not blank, in order. */
export function* linesOf(text: string, span: Span = { start: 0, end: text.length }): Generator<Line> {
  for (let line = lineAt(text, span.start); line.start < span.end; line = lineAt(text, line.end)) {
    if (line.text) yield line;
  }
}

/** The offset of a line's first visible character. */
export function indented(line: Line): number {
  return line.start + line.text.length - line.text.trimStart().length;
}

/**
 * What word processors and web pages end a line with: U+2028, U+2029, a next-line mark, a vertical tab, a form feed.
 */
const ODD_BREAKS = ["\u2028", "\u2029", "\u0085", "\v", "\f"];

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const TERMINAL_CODES = /\x1b\[[\d;:?]{0,40}[A-Za-z]|\x1b\(B|\x1a/g;

/** A text without the colours and other codes that a program prints for a terminal. */
export function withoutTerminalCodes(text: string): string {
  return text.includes("\x1b") ? text.replace(TERMINAL_CODES, "") : text;
}

/**
 * A log's text as `tidied` gives it, with a line feed for each odd line break, and with spaces for the colours that a
 * program printed and for DOS's end-of-file mark. Offsets stay as they were.
 */
export function tidiedLog(text: string): string {
  const plain = replaced(text, ODD_BREAKS, "\n");
  return tidied(plain.includes("\x1b") || plain.includes("\x1a") ? blanked(plain, TERMINAL_CODES, " ") : plain);
}

function replaced(text: string, characters: readonly string[], plain: string): string {
  let result = text;
  for (const character of characters.filter((character) => text.includes(character))) {
    // A piece at a time, as millions of them at once would fill memory.
    result = result.replace(/.{1,65536}/gs, (piece) => piece.split(character).join(plain));
  }
  return result;
}

/** A no-break space, and two characters that a regular expression, unlike the readers, takes for the end of a line. */
const ODD_SPACES = ["\u00a0", "\u2028", "\u2029"];

/**
 * The text as readers want it: with plain spaces, and Markdown's code fences blank. Offsets stay as they
 * were.
 */
export function tidied(text: string): string {
  const plain = replaced(text, ODD_SPACES, " ");
  if (!plain.includes("```") && !plain.includes("~~~")) return plain;
  return blanked(plain, /^[^\S\r\n]*(?:```+|~~~+) ?[\w-]*(?=[^\S\r\n]*$)|```+/gm, " ");
}

/** Overwrites the `>` marks that mail puts before quoted lines with `filler`. Every offset stays as it was. */
export function unquoted(text: string, filler: string): string {
  const first = text.indexOf(">");
  // A single `>` with no space after it, as in `>rRR`, is more likely a typo.
  if (first < 0 || (first === text.lastIndexOf(">") && text[first + 1] !== " ")) return text;
  return blanked(text, /^[ \t]*>(?:[ >]*>)?/gm, filler);
}

/** Overwrites each match, which must lie within a line, with `filler`. Every offset stays as it was. */
export function blanked(text: string, pattern: RegExp, filler: string): string {
  const parts: string[] = [];
  // Some lines at a time, as `replace` keeps all its matches in memory.
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = lineAt(text, start + 65536).end;
    parts.push(text.slice(start, end).replace(pattern, (match) => filler.repeat(match.length)));
  }
  return parts.join("");
}
