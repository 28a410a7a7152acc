import type { Grammar, LogLine, Scan } from "../../../shared/engine/reading/Grammar.js";
import { looksLikeName } from "../../../shared/engine/reading/resemblance.js";
import type { Source } from "../../../shared/engine/Source.js";
import type { Line } from "../../../shared/engine/text/lines.js";
import { type Log, TAKES_BACK } from "../Log.js";
import { CourseLog, TAKING_BACK } from "./CourseLog.js";
import { COURSE_MOVE, readCourseMoves } from "./courseMoves.js";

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
