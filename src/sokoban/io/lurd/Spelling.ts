import type { DeclaredSteps } from "../../../shared/engine/Referee.js";
import { firstOf } from "../../../shared/engine/Referee.js";
import { listed } from "../../../shared/engine/text/words.js";
import { TAKES_BACK } from "../Log.js";

/** What a line comes to, read as steps. */
interface Steps {
  /** How many are written, a repeated one counted once. */
  readonly count: number;
  /** Where the last of them ends, with any brackets and quotes that close there. */
  readonly end: number;
  /** The index of the first character that cannot be read, if there is one. */
  readonly fault: number | undefined;
}

/** Takes a line's symbols, each with its index: `lurd` letters, `PULLS`, `TAKE_BACK`, digits, brackets and quotes. */
type Emit = (symbol: string, index: number) => void;

/** The symbols for pulling left, up, right and down. */
export const PULLS = "<^>v";
/** The symbol for a word such as `undo`. */
export const TAKE_BACK = "!";

/** A letter of a word, as part of a pattern. `\p{L}` takes longer to compile than a small game to check. */
export const LETTER = "a-z\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff";
/** Quotation marks, as part of a pattern. */
export const QUOTES = "\"'`‘’“”";

const WORDS = { up: "u", down: "d", left: "l", right: "r", north: "u", south: "d", west: "l", east: "r" };
/** What may lead a word: `push right`, `pull left`, `MOVE_UP`, `Direction.LEFT`. */
export const VERBS = ["move", "push", "pull", "walk", "action", "direction", "dir"];
const VERB = `(?:(?:${VERBS.join("|")})[ ._-]?)?`;
const TAKING_BACK = new RegExp(`(?:${TAKES_BACK})(?![${LETTER}])(?: x?\\d+)?\\.?`, "iy");
const GAP = /[\s,;*]+/y;
const MARK = new RegExp(`[()[\\]${QUOTES}]`);
/** `3r`, `3 right`, `3x right` */
const COUNT_BEFORE = /(\d+)(?: ?[x×] )?/y;
/** `right 3`, `right x3`, `R x3` */
const COUNT_AFTER = /( ?[x×*] ?| +)(\d+)(?![\da-z(])/iy;
/** What stands between all the steps of a line, or else is a slip: `r -> R`, `r-R-R`, `Up || Left`. */
const JOINER = /[-=]{1,3}>|\|\||[-|/>→]/;

/** How steps are written: a letter or a word for each direction, with what may stand around them in a list. */
export class Spelling {
  /** The steps in words, for a message: "l, u, r or d". */
  readonly names: string;
  /** False where digits are steps. */
  readonly hasCounts: boolean;
  /** The words that are steps, in lower case. */
  readonly words: readonly string[];
  /** Those, and the other words that a log may have. */
  readonly vocabulary: readonly string[];
  /** The `lurd` letter for each word, and for each character in either case. */
  readonly #words: Map<string, string>;
  readonly #letters = new Map<string, string>();
  readonly #run: RegExp;
  readonly #word: RegExp;

  constructor({ left, up, right, down }: DeclaredSteps) {
    const names = [left, up, right, down];
    this.names = listed(names.map(firstOf), 4, "or");
    this.hasCounts = !/\d/.test(names.join(""));
    this.#words = new Map(Object.entries(WORDS));
    names.forEach((spellings, index) => {
      const step = "lurd".charAt(index);
      for (const name of [spellings].flat()) {
        if (name.length > 1) this.#words.set(name.toLowerCase(), step);
        else this.#letters.set(name.toLowerCase(), step).set(name.toUpperCase(), step);
      }
    });
    const letters = [...this.#letters.keys()].join("").replace(/[-\\^]/g, "\\$&");
    this.words = [...this.#words.keys()].sort((a, b) => b.length - a.length);
    this.vocabulary = [...this.words, ...TAKES_BACK.split("|"), ...VERBS];
    const words = this.words.join("|");
    this.#run = new RegExp(`[${letters}]+(?![${LETTER}])`, "iy");
    this.#word = new RegExp(`${VERB}(${words})(?:\\.$|(?=${words}|[^${LETTER}]|$))`, "iy");
  }

  /** Whether the character is a step. */
  isLetter(character: string): boolean {
    return this.#letters.has(character);
  }

  /** Whether a text is one letter or one word for a step, and nothing else. */
  isStep(text: string): boolean {
    return this.isLetter(text) || matchAt(this.#word, text, 0)?.[0].replace(/\.$/, "") === text;
  }

  /** How many characters the step at `offset` takes up. */
  lengthAt(text: string, offset: number): number {
    const start = text.slice(offset, offset + 40);
    return (matchAt(this.#word, start, 0) ?? matchAt(TAKING_BACK, start, 0))?.[0].length ?? 1;
  }

  /** Reads a line that has no label or comment, as far as it can be read. */
  scan(written: string, emit: Emit = () => {}): Steps {
    const line = this.#unjoined(written);
    let [count, end, at] = [0, 0, 0];
    let isClosed = false;
    while (at < line.length) {
      GAP.lastIndex = at;
      if (GAP.test(line)) at = GAP.lastIndex;
      if (at === line.length) break;
      const step = isClosed ? undefined : this.#step(line, at, emit);
      const character = line.charAt(at);
      if (step === "unclear") return { count, end, fault: at + line.slice(at).search(/\d/) };
      if (step) {
        count += step.count;
        at = end = step.end;
      } else if (MARK.test(character) && !(character === "[" && count > 0)) {
        isClosed ||= character === "]";
        if (at === end && count > 0) end++;
        emit(character, at++);
      } else {
        const times = this.hasCounts && matchAt(COUNT_BEFORE, line, at);
        if (!times) break;
        [...(times[1] as string)].forEach((digit, index) => void emit(digit, at + index));
        at += times[0].length;
        if (line[at] === ",") break;
      }
    }
    if (at === line.length) return { count, end, fault: undefined };
    while (!isClosed && this.isLetter(line.charAt(at))) at++;
    return { count, end, fault: at };
  }

  /** Reads a run of letters or one word, with any count after it. In `right 3 up`, it is unclear whose the count is. */
  #step(line: string, at: number, emit: Emit): { count: number; end: number } | "unclear" | undefined {
    // Most words stand alone between commas, and need no pattern.
    let end = at;
    while (end < line.length && end < at + 8 && line.charCodeAt(end) !== 44) end++;
    const plain = end < at + 8 && this.#words.get(line.slice(at, end).toLowerCase());
    if (plain) emit(plain, at);
    return plain ? { count: 1, end } : this.#anyStep(line, at, emit);
  }

  #anyStep(line: string, at: number, emit: Emit): { count: number; end: number } | "unclear" | undefined {
    const run = matchAt(this.#run, line, at);
    const word = run ? null : matchAt(this.#word, line, at);
    const written = (run ?? word ?? matchAt(TAKING_BACK, line, at))?.[0];
    if (!written) return undefined;
    const end = at + written.length;
    const times = word || written.length === 1 ? this.#countAfter(line, end, word !== null) : undefined;
    if (times === "unclear") return times;
    for (const digit of times?.[2] ?? "") emit(digit, end);
    if (word) {
      const letter = this.#words.get((word[1] as string).toLowerCase()) as string;
      emit(/^pull/i.test(written) ? PULLS.charAt("lurd".indexOf(letter)) : letter, at);
    } else if (!run) emit(TAKE_BACK, at);
    else for (let index = at; index < end; index++) emit(this.#letters.get(line.charAt(index)) as string, index);
    return { count: run ? written.length : 1, end: end + (times?.[0].length ?? 0) };
  }

  /** The count that follows a step, if it belongs to that step and not to the next. */
  #countAfter(line: string, end: number, isWord: boolean): RegExpExecArray | "unclear" | undefined {
    const count = this.hasCounts && matchAt(COUNT_AFTER, line, end);
    if (!count) return undefined;
    if (/^ ?[x×]/i.test(count[0])) return isWord || count[0].startsWith(" ") ? count : undefined;
    if (!isWord) return undefined;
    const isBetween = /^ +[a-z]/i.test(line.slice(end + count[0].length, end + count[0].length + 9));
    if (!isBetween || /\d/.test(line.slice(-1))) return count;
    return /^\s*\d/.test(line) ? undefined : "unclear";
  }

  /** The line with spaces for a `JOINER` that is used throughout. */
  #unjoined(line: string): string {
    const [joiner] = JOINER.exec(line) ?? [];
    if (!joiner || this.isLetter(joiner)) return line;
    const parts = line.split(joiner).map((part) => part.trim());
    if (parts.at(-1) === "") parts.pop();
    const isList = parts.every((part) => this.isLetter(part) || this.#words.has(part.toLowerCase()));
    // A single dash between two letters, as in `r-R`, is more likely a mistyped step.
    const isSure = parts.length > 2 || /[-=]>|→/.test(joiner) || parts.some((part) => part.length > 1);
    // Nobody types `||` by accident, so it parts steps even where some of them cannot be read.
    return (isList && isSure) || (joiner === "||" && parts[0] !== "")
      ? line.replaceAll(joiner, " ".repeat(joiner.length))
      : line;
  }
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** The spelling that is read unless another is declared. */
export const LURD = new Spelling({ left: "l", up: "u", right: "r", down: "d" });
