// A log that stands within other text, such as a model's reply or what a program prints, is found by a pattern.

import { GameError } from "../GameError.js";
import type { JudgeOptions, Referee, StartingBoard } from "../Referee.js";
import { type Result, type Tally, unplayed } from "../Result.js";
import { Source } from "../Source.js";
import { type Span, withoutTerminalCodes } from "../text/lines.js";

/** What keeps a text from being the pattern of an answer, in words that follow its name, if anything does. */
export function patternFault(pattern: string): string | undefined {
  try {
    // With an empty alternative a pattern matches anything, and so shows how many groups it has.
    const groups = Number(new RegExp(`${pattern}|`).exec("")?.length) - 1;
    return groups > 0 ? undefined : "needs a group in brackets around the log, as in ^Solution: (.*)$";
  } catch (error) {
    return `must be a regular expression: ${(error as Error).message.replace(/.*: /, "")}`;
  }
}

/** One piece of a pattern: an escape, a class, the start of a group, or a character. */
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?<?[=!:]|\(\?<\w+>|./gs;
/** What ends a pattern's opening text: a bracket that catches, or something that matches any character. */
const ENDS_OPENING = /^(?:\((?:\?<\w+>)?|\.|\[(?:\^|\\s\\S|\\S\\s)\])$/;

/** Finds the answer in a text. */
export class AnswerPattern {
  /** Finds where an answer may start, as at `<answer>`. A pattern that begins with its bracket has no such text. */
  readonly #opening: RegExp | undefined;
  readonly #whole: RegExp;
  readonly #endsWithLine: boolean;

  /** A dot matches a line break only if `dotMatchesAll`. Throws `bad-config`. */
  constructor(
    readonly source: string,
    dotMatchesAll = true,
  ) {
    const fault = patternFault(source);
    if (fault) throw new GameError("bad-config", `the pattern of the answer ${fault}`);
    const flags = dotMatchesAll ? "ms" : "m";
    const tokens = source.match(TOKEN) ?? [];
    const opening = new RegExp(openingOf(tokens.values()).text, `g${flags}`);
    const matchesNothing = [..."a a\n".matchAll(opening)].some(([text]) => text === "");
    this.#opening = matchesNothing ? undefined : opening;
    this.#whole = new RegExp(source, `d${matchesNothing ? "g" : "y"}${flags}`);
    this.#endsWithLine = tokens.some(
      (token, at) => token === "$" && /^\)*(?:\||$)/.test(tokens.slice(at + 1).join("")),
    );
  }

  /**
   * The answer whose opening text comes last, or else the last match. What stands before it is blanked, so that an
   * error has its line in the whole text. Gives `no-answer` if there is none.
   */
  in({ name, text: coloured }: Source): Source | GameError {
    const text = withoutTerminalCodes(coloured);
    const match = this.#opening ? this.#lastOpened(text, this.#opening) : this.#lastMatch(text);
    const [start = 0, end = 0] = match?.indices?.find((span, group) => group > 0 && span !== undefined) ?? [];
    const log = text.slice(start, end);
    if (log.trim() === "") {
      const problem = match ? `the answer in ${name} is empty` : `nothing in ${name} matches the pattern of an answer`;
      return new GameError("no-answer", problem, { help: `put the moves where the brackets are in ${this.source}` });
    }
    return new Source(name, text.slice(0, start).replace(/[^\r\n]+/g, ({ length }) => " ".repeat(length)) + log);
  }

  #lastOpened(text: string, opening: RegExp): RegExpExecArray | null {
    const openings = Array.from(text.matchAll(opening), ({ 0: found, index }) => ({
      start: index,
      end: index + found.length,
    }));
    for (let at = openings.length - 1; at >= 0; at--) {
      const opened = openings[at] as Span;
      // Later openings were never closed, so this one is closed before them or not at all. That keeps the time linear.
      const limit = openings[at + 2]?.end;
      const match = (limit === undefined || this.#matchIn(text, opened.start, limit)) && this.#matchFrom(text, opened);
      if (match) return match;
    }
    return null;
  }

  #lastMatch(text: string): RegExpExecArray | null {
    let last: RegExpExecArray | null = null;
    for (let start = 0; start <= text.length; ) {
      const match = this.#matchFrom(text, { start, end: start });
      if (!match) break;
      if (match[0] !== "") last = match;
      start = match.index + Math.max(1, match[0].length);
    }
    return last;
  }

  /** The match from an opening text on. If the pattern ends in `$`, it stops at the first line end that it can. */
  #matchFrom(text: string, { start, end }: Span): RegExpExecArray | null {
    if (!this.#endsWithLine) return this.#matchIn(text, start, text.length);
    const upTo = (offset: number) =>
      this.#matchIn(text, start, text.length > offset ? endOfLine(text, offset) : offset);
    // It doubles the text until that holds a match, and then halves the difference.
    let [short, long] = [end - 1, end];
    for (; !upTo(long); [short, long] = [long, 2 * long - end + 1]) if (long >= text.length) return null;
    while (long - short > 1) {
      const middle = (short + long) >> 1;
      [short, long] = upTo(middle) ? [short, middle] : [middle, long];
    }
    return upTo(long);
  }

  #matchIn(text: string, start: number, end: number): RegExpExecArray | null {
    this.#whole.lastIndex = start;
    return this.#whole.exec(text.slice(0, end));
  }
}

const REST_OF_LINE = /.*/y;

function endOfLine(text: string, offset: number): number {
  REST_OF_LINE.lastIndex = offset;
  REST_OF_LINE.test(text);
  return REST_OF_LINE.lastIndex;
}

/** Reads a group's tokens up to its end, and gives its pattern with each alternative cut where its opening text ends. */
function openingOf(tokens: Iterator<string>): { text: string; isCut: boolean } {
  let [text, isCut, isAnyCut] = ["", false, false];
  for (let { value: token } = tokens.next(); token !== undefined && token !== ")"; { value: token } = tokens.next()) {
    const inner = token.startsWith("(") ? openingOf(tokens) : undefined;
    if (token === "|") isCut = false;
    isCut ||= ENDS_OPENING.test(token);
    if (!isCut) text += inner ? `${token}${inner.text})` : token;
    isCut ||= inner?.isCut === true;
    isAnyCut ||= isCut;
  }
  return { text, isCut: isAnyCut };
}

/** Judges a text or, with a pattern, the answer in it, which is moves and nothing else. */
export function judgeAnswer<L extends StartingBoard, G, M, Counts extends Tally>(
  referee: Referee<L, G, M, Counts>,
  source: Source,
  options: JudgeOptions<L, G, M>,
  pattern: AnswerPattern | undefined,
): Result<Counts>[] {
  const log = pattern ? pattern.in(source) : source;
  const results =
    log instanceof GameError
      ? [unplayed(source.name, "malformed", log, referee.noCounts)]
      : referee.judge(log, pattern ? { ...options, bare: "text" } : options);
  const lacksCount = (result: Result) => options.rules?.skipBlocked && result.skipped === undefined;
  return results.map((result) => (lacksCount(result) ? { ...result, skipped: 0 } : result));
}
