import type { Diagnostic } from "../../../shared/engine/GameError.js";
import type { Grammar, LogLine, Scan } from "../../../shared/engine/reading/Grammar.js";
import { looksLikeName } from "../../../shared/engine/reading/sortLine.js";
import type { Source } from "../../../shared/engine/Source.js";
import type { Line } from "../../../shared/engine/text/lines.js";
import { plural } from "../../../shared/engine/text/words.js";
import type { Board } from "../../Board.js";
import type { Move } from "../../moves/Move.js";
import { type Log, type Survey, TAKES_BACK, takenBack, type Visitor } from "../Log.js";
import { COURSE_MOVE, notAMove, readCourseMoves, writeCourseMoves } from "./courseMoves.js";

/** The line `4 8,8`: how many moves follow, and the board's width and height. */
export const HEADER = /^(\d+)[ \t]+(\d+)[ \t]*,[ \t]*(\d+)/;
/** A line such as `undo`. */
const TAKING_BACK = new RegExp(`^(?:${TAKES_BACK})(?: x?\\d+)?\\.?$`, "i");

/** The course's log: a header, then moves such as `W(N;1)`. */
class CourseLog implements Log {
  readonly notation = "course";
  readonly start: number;
  readonly end: number;
  readonly #source: Source;
  readonly #text: string;
  readonly #lines: readonly LogLine[];
  #survey: Survey | undefined;

  /** `text` is the source's, with what means nothing blanked. A header is a line whose span is empty. */
  constructor(source: Source, text: string, lines: readonly LogLine[]) {
    this.start = lines[0]?.offset ?? 0;
    this.end = lines.at(-1)?.end ?? 0;
    this.#source = source;
    this.#text = text;
    this.#lines = lines;
  }

  survey(): Survey {
    this.#survey ??= this.#measure();
    return this.#survey;
  }

  #measure(): Survey {
    let [entries, steps] = [0, 0];
    this.read((move) => {
      entries++;
      steps += move.steps;
    });
    const [first] = this.#lines;
    const [header, ...numbers] = (first && first.start === first.end && HEADER.exec(first.text)) || [];
    if (!header) return { entries, steps, warnings: [] };
    const [count = 0, width = 0, height = 0] = numbers.map(Number);
    const place = this.#source.place(this.start, header.length);
    const miscount: Diagnostic = {
      code: "move-count",
      message: `the header says ${plural(count, "move")}, but the log has ${entries}`,
      help: `write the header as ${entries} ${width},${height}; an F counts as a move here`,
      place,
    };
    return { entries, steps, warnings: count === entries ? [] : [miscount], size: { width, height, place } };
  }

  read(visit: Visitor): void {
    const [source, text] = [this.#source, this.#text];
    for (const line of this.#lines) {
      const stop = readCourseMoves(text, line, visit);
      if (!stop) continue;
      const rest = text.slice(stop.start, line.end);
      throw TAKING_BACK.test(rest) ? takenBack(source.place(stop.start, rest.length)) : notAMove(source, text, stop);
    }
  }

  lengthAt(offset: number): number {
    return /f/i.test(this.#text.charAt(offset)) ? 1 : this.#text.indexOf(")", offset) + 1 - offset;
  }
}

/** Writes a log for a board: its header, its moves as they were made, and F if they solve it. */
export function writeCourseLog(board: Board, moves: Iterable<Move>, isSolved: boolean): string {
  const lines = writeCourseMoves(moves);
  if (isSolved) lines.push("F");
  return [`${lines.length} ${board.width},${board.height}`].concat(lines).join("\n");
}

/** Lines of moves and nothing else, none of which starts with F. A long log is all like this. */
const PLAIN_LINES =
  /(?:[ \t]*(?:[WPL]\s*\(\s*[NSEW]\s*[;,]\s*[1-9]\s*\)[ \t,;]*){1,100}(?:F[ \t,;]*)?(?:\r\n?|\n|$)){1,1000}/iy;
/** A semicolon parts moves, unless it is set apart and no move or piece of one follows: `W(N;1) ; halfway`. */
const COMMENT = /#|\/\/|(?<!\S);(?![ ,;]{0,9}(?:f\b|\d ?\)|[wpl] ?\(|[wpl]\W?[nsew]\W?\d|$)|.{0,80}\([nsew]\W)/i;
/** The start or the end of a move, at the start of a text: `P(N;2`, `W[E;1]`, `Q(E;1)`. */
const BROKEN_MOVE = /^[\s,;]*(?:[wpl][([{]|[wpl] [([{] ?\w+ ?[;,]|[a-z]{0,8} ?\W? ?[nsew] ?[;,] ?\d ?\))/i;

/** The grammar of the course's moves: `W(N;1)`, `P(E;2)`, `L(S;1)` and `F`. */
export class CourseGrammar implements Grammar<Log> {
  readonly commentMark = "//";
  readonly joinsAcrossComments = true;
  readonly words = ["f", "ff", ...TAKES_BACK.split("|")];

  constructor(
    readonly source: Source,
    readonly text: string,
  ) {}

  commentAt(line: string): number {
    return COMMENT.exec(line)?.index ?? line.length;
  }

  scan(text: string): Scan {
    if (TAKING_BACK.test(text)) return { count: 0, length: text.length, isWhole: true, continues: true };
    let count = 0;
    const stop = readCourseMoves(text, { start: 0, end: text.length }, () => count++);
    const isWhole = !stop && count > 0;
    let length = stop?.start ?? text.length;
    while (/[\s,;]/.test(text.charAt(length - 1))) length--;
    return { count, length, isWhole, continues: /^[\s,;]*f/i.test(text) };
  }

  hasTypo(text: string): boolean {
    return BROKEN_MOVE.test(text);
  }

  /** A move among other text, one without its brackets such as `P E 3`, or a line of LURD. */
  isNearlyMoves(text: string): boolean {
    const isLurd = /^[lurd]{3,}$/i.test(text) && !looksLikeName(text, []);
    return isLurd || COURSE_MOVE.test(text) || /^[wpl]\W{0,3}[nsew]\W{0,3}\d\b/i.test(text);
  }

  endOfPlainMoves({ start }: Line): number | undefined {
    PLAIN_LINES.lastIndex = start;
    return PLAIN_LINES.test(this.text) ? this.text.slice(0, PLAIN_LINES.lastIndex).trimEnd().length : undefined;
  }

  logOf(lines: readonly LogLine[]): Log {
    return new CourseLog(this.source, this.text, lines);
  }
}
