import type { Diagnostic } from "../../../shared/core/Diagnostic.js";
import type { Source } from "../../../shared/core/Source.js";
import { lineAt, lineStart, type Span } from "../../../shared/text/lines.js";
import { plural } from "../../../shared/text/words.js";
import type { Board } from "../../Board.js";
import type { Move } from "../../moves/Move.js";
import type { Log, Survey, Visitor } from "../Log.js";
import { readCourseMoves, tallyCourseMoves, writeCourseMoves } from "./courseMoves.js";

/** The line `4 8,8`: how many moves follow, and the board's width and height. */
export interface Header extends Span {
  readonly count: number;
  readonly width: number;
  readonly height: number;
}

const HEADER = /([^\S\r\n]*)(\d+)[^\S\r\n]+(\d+)[^\S\r\n]*,[^\S\r\n]*(\d+)/y;

/** Finds the first line that starts like a header. */
export function findHeader(text: string): Header | undefined {
  // Only a line with a comma can be one, and looking for a comma is far quicker than trying each line.
  let match: RegExpExecArray | null = null;
  for (let from = 0; !match; ) {
    const comma = text.indexOf(",", from);
    if (comma < 0) return undefined;
    HEADER.lastIndex = lineStart(text, comma);
    match = HEADER.exec(text);
    from = lineAt(text, comma).end;
  }
  const [whole, indent = "", count, width, height] = match;
  const start = match.index + indent.length;
  return { start, end: match.index + whole.length, count: Number(count), width: Number(width), height: Number(height) };
}

/** The course's log: a header, then moves such as `W(N;1)`. */
export class CourseLog implements Log {
  readonly notation = "course";
  readonly start: number;
  readonly #source: Source;
  readonly #text: string;
  readonly #header: Header;
  readonly #spans: readonly Span[];

  /** `text` is the source's, with what means nothing blanked. A `board` below the header is stepped over. */
  constructor(source: Source, text: string, header: Header, board?: Span) {
    this.start = header.start;
    this.#source = source;
    this.#text = text;
    this.#header = header;
    const all = { start: header.end, end: text.length };
    this.#spans =
      board && board.start > header.start
        ? [
            { ...all, end: board.start },
            { ...all, start: board.end },
          ]
        : [all];
  }

  survey(): Survey {
    const tally = { entries: 0, steps: 0 };
    for (const span of this.#spans) tallyCourseMoves(this.#source, this.#text, span, tally);
    const { entries, steps } = tally;
    const { start, end, count, width, height } = this.#header;
    const place = this.#source.place(start, end - start);
    const miscount: Diagnostic = {
      code: "move-count",
      message: `the header says ${plural(count, "move")}, but the log has ${entries}`,
      help: `write the header as ${entries} ${width},${height}; an F counts as a move here`,
      place,
    };
    return { steps, warnings: count === entries ? [] : [miscount], size: { width, height, place } };
  }

  read(visit: Visitor): void {
    for (const span of this.#spans) readCourseMoves(this.#source, this.#text, span, visit);
  }

  lengthAt(offset: number): number {
    return /f/i.test(this.#text.charAt(offset)) ? 1 : this.#text.indexOf(")", offset) + 1 - offset;
  }
}

/** Writes a log for a board: its header, its moves as they were made, and F if they solve it. */
export function writeCourseLog(board: Board, moves: Iterable<Move>, isSolved: boolean): string {
  const lines = writeCourseMoves(moves);
  if (isSolved) lines.push("F");
  return [`${lines.length} ${board.width},${board.height}`, ...lines].join("\n");
}
