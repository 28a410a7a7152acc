import type { DeclaredSteps } from "../../../shared/core/DeclaredNotation.js";
import { listed } from "../../../shared/text/words.js";

/** What a line comes to, read as steps. */
export interface Scan {
  /** How many are written, a repeated one counted once. */
  readonly steps: number;
  readonly hasWords: boolean;
  /** The index of the first character that cannot be read, if there is one. */
  readonly fault: number | undefined;
}

/** Takes a line's symbols, each with its index: `lurd` letters, digits, brackets and quotes. */
type Emit = (symbol: string, index: number) => void;

/** A letter of a word, as part of a pattern. `\p{L}` takes longer to compile than a small game to check. */
export const LETTER = "a-z\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff";
/** Quotation marks, as part of a pattern. */
export const QUOTES = "\"'`‘’“”";

const WORDS = { up: "u", down: "d", left: "l", right: "r", north: "u", south: "d", west: "l", east: "r" };
/** What may lead a word: `push right`, `MOVE_UP`, `Direction.LEFT`. */
const VERB = "(?:(?:move|push|walk|action|direction|dir)[ ._-]?)?";
const GAP = /[\s,;*]+/y;
const MARK = new RegExp(`[()[\\]${QUOTES}]`);
/** `3r`, `3 right`, `3x right` */
const COUNT_BEFORE = /(\d+)(?: ?[x×] )?/y;
/** `right 3`, `right x3`, `R x3` */
const COUNT_AFTER = /( ?[x×*] ?| +)(\d+)(?![\da-z(])/iy;
/** What stands between all the steps of a line, or else is a slip: `r -> R`, `r-R-R`. */
const JOINER = /[-=]+>|[-|/>→]/;

/** How steps are written: a letter or a word for each direction, with what may stand around them in a list. */
export class Spelling {
  /** The steps in words, for a message: "l, u, r or d". */
  readonly names: string;
  /** False where digits are steps. */
  readonly hasCounts: boolean;
  /** The words that are steps, in lower case. */
  readonly words: readonly string[];
  /** The `lurd` letter for each word, and for each character in either case. */
  readonly #words: Map<string, string>;
  readonly #letters = new Map<string, string>();
  readonly #run: RegExp;
  readonly #word: RegExp;
  readonly #anyWord: RegExp;

  constructor({ left, up, right, down }: DeclaredSteps) {
    const names = [left, up, right, down];
    this.names = listed(names, 4, "or");
    this.hasCounts = !/\d/.test(names.join(""));
    this.#words = new Map(Object.entries(WORDS));
    names.forEach((name, index) => {
      const step = "lurd".charAt(index);
      if (name.length > 1) this.#words.set(name.toLowerCase(), step);
      else this.#letters.set(name.toLowerCase(), step).set(name.toUpperCase(), step);
    });
    const letters = [...this.#letters.keys()].join("").replace(/[-\\^]/g, "\\$&");
    this.words = [...this.#words.keys()].sort((a, b) => b.length - a.length);
    const words = this.words.join("|");
    this.#anyWord = new RegExp(words, "g");
    this.#run = new RegExp(`[${letters}]+(?![${LETTER}])`, "iy");
    this.#word = new RegExp(`${VERB}(${words})(?:\\.$|(?=${words}|[^${LETTER}]|$))`, "iy");
  }

  /** A text in lower case, less the words in it that are steps. */
  withoutWords(text: string): string {
    return text.replace(this.#anyWord, "");
  }

  /** Whether the character is a step. */
  isLetter(character: string): boolean {
    return this.#letters.has(character);
  }

  /** How many characters the step at `offset` takes up. */
  lengthAt(text: string, offset: number): number {
    return matchAt(this.#word, text.slice(offset, offset + 40), 0)?.[0].length ?? 1;
  }

  /** Reads a line that has no label or remark, as far as it can be read. */
  scan(written: string, emit: Emit = () => {}): Scan {
    const line = this.#unjoined(written);
    let steps = 0;
    let hasWords = false;
    let isClosed = false;
    let at = 0;
    while (at < line.length) {
      const run = isClosed ? null : matchAt(this.#run, line, at);
      const word = isClosed || run ? null : matchAt(this.#word, line, at);
      const character = line.charAt(at);
      if (run || word) {
        const end = at + ((run ?? word) as RegExpExecArray)[0].length;
        const count = word || end === at + 1 ? this.#countAfter(line, end, word !== null) : undefined;
        // `right 3 up` may repeat either step.
        if (count === "unclear") return { steps, hasWords, fault: line.indexOf(" ", end) + 1 };
        for (const digit of count?.[2] ?? "") emit(digit, end);
        if (word) emit(this.#words.get((word[1] as string).toLowerCase()) as string, at);
        else for (let index = at; index < end; index++) emit(this.#letters.get(line.charAt(index)) as string, index);
        steps += word ? 1 : end - at;
        hasWords ||= word !== null;
        at = end + (count?.[0].length ?? 0);
      } else if (matchAt(GAP, line, at)) at = GAP.lastIndex;
      else if (MARK.test(character) && !(character === "[" && steps > 0)) {
        isClosed ||= character === "]";
        emit(character, at++);
      } else {
        const count = this.hasCounts && matchAt(COUNT_BEFORE, line, at);
        if (!count) break;
        [...(count[1] as string)].forEach((digit, index) => void emit(digit, at + index));
        at += count[0].length;
        if (line[at] === ",") break;
      }
    }
    if (at === line.length) return { steps, hasWords, fault: undefined };
    while (!isClosed && this.isLetter(line.charAt(at))) at++;
    return { steps, hasWords, fault: at };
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
    // One dash between two letters is more likely a slip for a third.
    const isSure = parts.length > 2 || /[-=]>|→/.test(joiner) || parts.some((part) => part.length > 1);
    return isList && isSure ? line.replaceAll(joiner, " ".repeat(joiner.length)) : line;
  }
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** The spelling that is read unless another is declared. */
export const LURD = new Spelling({ left: "l", up: "u", right: "r", down: "d" });
