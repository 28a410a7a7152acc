/** A stretch of a text, from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** One line. Its `end` is where the next one starts. */
export interface Line extends Span {
  /** Without trailing white space, and with no-break spaces made plain. */
  readonly text: string;
}

const LINE = /[^\r\n]*/y;

/** The line that starts at `start`, whatever ends it. Past the end of the text it is empty. */
export function lineAt(text: string, start: number): Line {
  LINE.lastIndex = start;
  const stop = LINE.test(text) ? LINE.lastIndex : start;
  const line = text.slice(start, stop).trimEnd();
  return {
    start,
    end: stop + (text.charCodeAt(stop) === 13 && text.charCodeAt(stop + 1) === 10 ? 2 : 1),
    text: line.includes("\u00a0") ? line.replaceAll("\u00a0", " ") : line,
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

/** Blanks the lines that open and close a Markdown code fence. Every offset stays as it was. */
export function unfenced(text: string): string {
  // To a regular expression these two also end a line. To the readers they are white space.
  const plain = text.replace(/[\u2028\u2029]/g, " ");
  if (!plain.includes("```") && !plain.includes("~~~")) return plain;
  return plain.replace(/^[^\S\r\n]*(?:```+|~~~+) ?[\w-]*(?=[^\S\r\n]*$)/gm, (fence) => " ".repeat(fence.length));
}
