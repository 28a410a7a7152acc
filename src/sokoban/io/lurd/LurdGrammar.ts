import { type Grammar, isMoves, type LogLine, type Scan } from "../../../shared/engine/reading/Grammar.js";
import { LONGEST_LABEL } from "../../../shared/engine/reading/labels.js";
import { fewWordsOf, isTypoOf, looksLikeName } from "../../../shared/engine/reading/sortLine.js";
import type { Source } from "../../../shared/engine/Source.js";
import type { Line } from "../../../shared/engine/text/lines.js";
import { COURSE_MOVE } from "../course/courseMoves.js";
import { type Log, TAKES_BACK } from "../Log.js";
import { LEADING_NUMBER, LurdLog, REVERSE } from "./LurdLog.js";
import { LETTER, LURD, QUOTES, Spelling, VERBS } from "./Spelling.js";

/** Lines of several letters with any run lengths, and nothing else. Most of a collection is this. */
const PLAIN_LINES = /(?:[ \t]*[\d(]*[lurd][\d()]*[lurd][lurd\d()]*[ \t]*(?:\r\n?|\n|$)){1,1000}/iy;
/** The start of a line that goes on with the count of the line above, as `0R` does after `r1`. */
const REST_OF_COUNT = /\s*\d+[lurd(][lurd\d() ]*$/imy;
/** A line with no step that opens or closes a group or a list: `2(`, `]`, and the `[]` of a reverse log. */
const BRACKET = new RegExp(`^[)\\]]|[([]$|^\\[\\s*\\]$|^[${QUOTES}]$`);
/**
 * A comment mark, or brackets or quotes that hold one without starting a comment. The `#` of `Level #3` starts none.
 */
const COMMENT_MARK = /\([^()]*\)|["'][#;]["']|\/\/|^#|#(?!\d)|;/g;
/** `(halfway)`, `[4 moves]` */
const REMARK = /\s[([]([^()[\]]*)[)\]]\.?$/;
/** `(x3)` and `(3 times)` repeat steps, and so does `(3 squares)` after one step. They are no remarks. */
const REPEATS = /^(?:[x×] ?\d+|\d+ ?(?:[x×]|times)|twice)$/i;
const DISTANCE = /^(?!1 )\d+ (?:step|square|cell|tile|space)s?$/i;
/** What may stand around steps, and so does not count as a typo. */
const NEUTRAL = new RegExp(`[\\s()[\\]{}*,${QUOTES}]`);
/** Steps in letters that were not declared: `ddsa`, `EEEN`, `rRRR`, `^^<v`, `→→↑`. */
const OTHER_LETTERS = /^(?:[wasd]+|[WASD]+|[nsew]+|[NSEW]+|[lurdLURD]+|[\^v<>]+|[←-↓]+)$/;
const LETTER_OR_ID = new RegExp(`[${LETTER}]|\\d{4,}|\\b\\d+\\b`, "gi");
const TAKES_BACK_FIRST = new RegExp(`^(?:${TAKES_BACK})`, "i");

/** The grammar of single steps: LURD, or any other spelling or list of them. */
export class LurdGrammar implements Grammar<Log> {
  readonly commentMark = ";";
  readonly joinsAcrossComments = false;
  readonly words: readonly string[];
  readonly hasDigitMoves: boolean;
  #hasWords: boolean | undefined;

  constructor(
    readonly source: Source,
    readonly text: string,
    readonly spelling: Spelling,
  ) {
    this.words = spelling.vocabulary;
    this.hasDigitMoves = !spelling.hasCounts;
  }

  commentAt(line: string): number {
    let isList: boolean | undefined;
    for (const { 0: mark, index } of line.matchAll(COMMENT_MARK)) {
      if (mark === ";") isList ??= index > 0 && this.#partsSteps(line, index);
      if (mark === ";" ? !isList : /^[#/]/.test(mark)) return index;
    }
    return line.length;
  }

  /** Whether semicolons part steps, as in `r;R` and `r ; R ; R`, and start no comment, as in `r ; right`. */
  #partsSteps(line: string, first: number): boolean {
    const pieces = line.slice(first + 1, first + LONGEST_LABEL).split(";");
    const isTight = /\S/.test(line.charAt(first - 1));
    return (pieces.length > 1 || isTight) && pieces.some((piece) => this.#countIn(piece.trim()) > 0);
  }

  scan(written: string): Scan {
    const text = this.#withoutRemark(written);
    let steps = "";
    const read = this.spelling.scan(text, (symbol) => {
      if (steps.length < 5 && "lurd".includes(symbol)) steps += symbol;
    });
    // A number that cannot repeat the first step may still count them all: `4, R, R, R, R`.
    const afterNumber = () => (LEADING_NUMBER.test(text) ? this.#countIn(text.replace(LEADING_NUMBER, "")) : 0);
    const count = read.fault === undefined ? read.count : afterNumber();
    // An id such as `u1234567` starts with a step only by chance.
    const isId = this.spelling.hasCounts && read.count === 1 && /^[a-z]\d+(?![\w(])/i.test(text);
    if (isId || (count === 0 && (read.fault !== undefined || !BRACKET.test(text)))) {
      return { count: 0, length: isId ? 0 : read.end, isWhole: false };
    }
    // In `UdLr`, capitals are pushes.
    const listsKeys = /^(?:(?:ud|du)(?:lr|rl)|(?:lr|rl)(?:ud|du)|lurd)$/.test(steps) && !/[a-z][A-Z]/.test(text);
    return { count, length: text.length, isWhole: true, listsKeys, continues: TAKES_BACK_FIRST.test(text) };
  }

  #withoutRemark(text: string): string {
    const [remark, words = ""] = REMARK.exec(text.slice(-LONGEST_LABEL)) ?? [];
    if (!remark || !/[a-z]/i.test(words) || REPEATS.test(words)) return text;
    const before = text.slice(0, -remark.length).trimEnd();
    const isSteps =
      this.#countIn(words) > 0 || this.hasTypo(words) || (DISTANCE.test(words) && this.#countIn(before) === 1);
    // `Dull (easy)` is more likely a title than steps and a remark.
    return isSteps || looksLikeName(before, this.words) ? text : before;
  }

  /** How many steps a text has, if that is all that it has. */
  #countIn(text: string): number {
    const { count, fault } = this.spelling.scan(text);
    return fault === undefined ? count : 0;
  }

  /**
   * A text is steps with a typo if it has at least five steps and few other characters, if it has a direction beside a
   * mistyped one, or if it is a log in another notation.
   */
  hasTypo(text: string): boolean {
    const { spelling } = this;
    let [steps, others] = [0, 0];
    for (const character of text) {
      if (spelling.isLetter(character)) steps++;
      else if (!NEUTRAL.test(character) && !(spelling.hasCounts && /\d/.test(character))) others++;
    }
    // `Dudley Ruddle` and `Wes North` are names.
    const hasName = /(?<![a-zA-Z])[A-Z][a-z]{2,9}(?: |$)/.test(text);
    const words = fewWordsOf(text);
    const hasMistypedWord = words.some((word) => this.#isMistyped(word)) && words.some((word) => this.#isWord(word));
    const isMistyped = (steps >= 5 && steps >= 4 * others) || hasMistypedWord;
    return (isMistyped && !hasName) || COURSE_MOVE.test(text) || REVERSE.test(text);
  }

  /**
   * At least three letters, of which two thirds are steps; a direction among a few words; or steps in other letters.
   */
  isNearlyMoves(text: string): boolean {
    // The digits of a date or an id count as letters that are no steps.
    const letters = [...(text.match(LETTER_OR_ID) ?? []).join("")];
    const steps = letters.filter((letter) => this.spelling.isLetter(letter)).length;
    if (letters.length >= 3 && 3 * steps >= 2 * letters.length) return true;
    const joined = text.replace(/[\s,'"[\]]/g, "");
    if (joined.length > 1 && OTHER_LETTERS.test(joined)) return true;
    return fewWordsOf(text).some((word) => this.#isWord(word) || this.#isMistyped(word));
  }

  #isWord(word: string): boolean {
    return this.words.includes(word) && !VERBS.includes(word);
  }

  /** `Easy` is a mistyped `east` only in a file that has a line which starts with a direction. */
  #isMistyped(word: string): boolean {
    const { words } = this.spelling;
    if (word.length < 3 || this.#isWord(word) || !words.some((right) => isTypoOf(word, right))) return false;
    this.#hasWords ??= new RegExp(`^[^a-z\\r\\n]{0,20}(?:${words.join("|")})\\b`, "im").test(this.text);
    return this.#hasWords;
  }

  endOfPlainMoves(line: Line, above: readonly LogLine[]): number | undefined {
    const { text } = this;
    if (this.spelling !== LURD) return undefined;
    PLAIN_LINES.lastIndex = line.start;
    if (PLAIN_LINES.test(text)) return text.slice(0, PLAIN_LINES.lastIndex).trimEnd().length;

    // A line such as `r1` or `1` is no id if the next goes on with its count, unless numbers are the titles of logs.
    const [isCount, letter] = /^([lurd]?)\d+$/i.exec(line.text) ?? [];
    const followsMoves = above.at(-1)?.kind === "moves" && !/^\d+$/.test(above.at(-2)?.text ?? "");
    REST_OF_COUNT.lastIndex = line.end;
    return isCount && (letter || followsMoves) && REST_OF_COUNT.test(text) ? line.start + line.text.length : undefined;
  }

  otherLetters(lines: readonly LogLine[]): [string, Grammar<Log>][] {
    const hasOwnLetters = (line: LogLine) => isMoves(line) && /[lur]/i.test(this.text.slice(line.start, line.end));
    if (this.spelling !== LURD || lines.some(hasOwnLetters)) return [];
    const spelled = ([up = "", left = "", down = "", right = ""]: string) =>
      new LurdGrammar(this.source, this.text, new Spelling({ up, left, down, right }));
    return [
      ["WASD", spelled("wasd")],
      ["NSEW", spelled("nwse")],
    ];
  }

  logOf(lines: readonly LogLine[]): Log {
    return new LurdLog(this.source, this.text, lines, this.spelling);
  }
}
