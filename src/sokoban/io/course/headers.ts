// A header such as `4 8,8` starts a course log, and says how far it goes.

import { GameError } from "../../../shared/engine/GameError.js";
import { isMoves, isNote, type LogLine } from "../../../shared/engine/reading/Grammar.js";
import type { LineReader } from "../../../shared/engine/reading/LineReader.js";
import { announcesMoves, isItem, labelsOf } from "../../../shared/engine/reading/labels.js";
import type { Source } from "../../../shared/engine/Source.js";
import { indented, lineAt, lineStart, type Span } from "../../../shared/engine/text/lines.js";
import { HEADER } from "./CourseLog.js";
import { COURSE_MOVE, readCourseMoves } from "./courseMoves.js";

/** The start of a course move anywhere. `Small (easy)` has none. */
const ANY_MOVE = /(?<![a-z])[wpl]\s{0,9}\(\s{0,9}[nsew](?![a-z])/i;

/** The headers in a span, each as a line of no moves. */
export function* headersIn(text: string, { start, end }: Span): Generator<LogLine> {
  // Only a line with a comma can be one, and looking for a comma is far quicker than trying each line.
  const part = text.slice(0, end);
  for (let comma = part.indexOf(",", start); comma >= 0; ) {
    const line = lineAt(text, lineStart(text, comma));
    const written = line.text.trimStart();
    const from = headerStart(written);
    if (from !== undefined) {
      const [header = ""] = HEADER.exec(written.slice(from)) ?? [];
      const offset = indented(line) + from;
      const after = offset + header.length;
      yield { kind: "moves", role: "heading", text: header, offset, blanks: 0, start: after, end: after };
    }
    comma = part.indexOf(",", line.end);
  }
}

/** Where a line's header starts, if it has one. It may have the label that a log may: `Solution: 4 8,8`, `- 4 8,8`. */
function headerStart(line: string): number | undefined {
  if (HEADER.test(line)) return 0;
  const labels = /\d[ \t]+\d/.test(line) ? labelsOf(line, false) : [];
  return labels.find((label) => (isItem(label) || announcesMoves(label)) && HEADER.test(line.slice(label.length)))
    ?.length;
}

/** Whether a text is a course log. With no course move in it, `12 3,456 players` and `4 1,1,1,1` are no headers. */
export function hasHeader(text: string): boolean {
  const [header] = headersIn(text, { start: 0, end: text.length });
  if (!header) return false;
  return ANY_MOVE.test(text) || /^[\s,;]*(?:$|#|\/\/|f\b)/i.test(lineAt(text, header.end).text);
}

/** The lines of a game file, in the spans that its boards leave. Throws a GameError. */
export function readGameFile(reader: LineReader, spans: readonly Span[]): LogLine[] {
  const { source, text } = reader.grammar;
  const pieces: LogLine[][] = [];
  for (const span of spans) {
    let { start } = span;
    for (const header of headersIn(text, span)) {
      pieces.push(reader.read({ start, end: lineStart(text, header.offset) }), [reader.counted(header)]);
      const rest = lineAt(text, header.end);
      start = rest.text ? rest.start : rest.end;
    }
    pieces.push(reader.read({ start, end: span.end }));
  }
  const lines = pieces.flat();
  const first = lines.find(isMoves);
  if (!lines.some(isHeader)) {
    const start = lines.findIndex((line) => !isNote(line));
    for (const line of [lines[start - 1], lines[start]]) requireNoBrokenHeader(source, line);
  } else if (first && !isHeader(first)) {
    throw new GameError("syntax", "this move stands above the header", {
      place: source.place(first.offset, first.text.length),
      help: "put the header first and every move below it; if this line is a title, start it with #",
    });
  }
  return withPromisedMoves(text, lines);
}

function isHeader(line: LogLine): boolean {
  return isMoves(line) && line.start === line.end;
}

/** Until F, or as many moves as its header says, every line is part of a log. Unmarked text there is unclear. */
function withPromisedMoves(text: string, lines: readonly LogLine[]): LogLine[] {
  let promised = 0;
  // A heading such as `Level 2` above the next header belongs to the next log.
  const nextHeadings = new Set<LogLine>();
  let leadsHeader = false;
  for (const line of lines.toReversed()) {
    if (isMoves(line)) leadsHeader = isHeader(line);
    else if (leadsHeader && line.role === "heading") nextHeadings.add(line);
  }
  // Counting a long log's moves takes time, and is needless if only lines such as F follow, which continue it anyway.
  const lastInDoubt = lines.findLastIndex(({ role }) => role !== "step");
  return lines.map((line, index): LogLine => {
    if (isHeader(line)) promised = Number.parseInt(line.text, 10);
    else if (nextHeadings.has(line)) promised = 0;
    else if (promised > 0 && line.kind === "note") return { ...line, kind: "unclear", role: "part" };
    else if (promised > 0 && line.kind !== "comment") {
      if (line.kind !== "unclear" && index < lastInDoubt) {
        readCourseMoves(text, line, ({ kind }) => {
          promised = kind === "finish" ? 0 : promised - 1;
        });
      }
      return { ...line, role: "part" };
    }
    return line;
  });
}

/** Whether a line that was sorted as steps shows that its file is a course log with no header. */
export function hasCourseMove(line: LogLine): boolean {
  return isMoves(line) && COURSE_MOVE.test(line.text);
}

/** A log needs no header. Throws `syntax` if a line starts with a mistyped one, as `2 8 3` and `2 8x3` are. */
function requireNoBrokenHeader(source: Source, line: LogLine | undefined): void {
  const [, count, width, height] =
    /^(\d+)[\s,;:]+(\d{1,3})[\s,.;:x×]+(\d{1,3})(?:\W?$| [WPL] ?\()/.exec(line?.text ?? "") ?? [];
  if (!line || !count) return;
  throw new GameError("syntax", 'expected a header such as "4 8,8" before the first move', {
    place: source.place(line.offset, line.text.length),
    help: `write ${count} ${width},${height}: a log starts with its number of moves, a space, the board's width, a comma and its height`,
  });
}
