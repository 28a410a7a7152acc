import { GameError } from "../../shared/engine/GameError.js";
import { LIMITS } from "../../shared/engine/limits.js";
import type { Source } from "../../shared/engine/Source.js";
import type { Span } from "../../shared/engine/text/lines.js";

/** Run-length text such as `2(3(dr)R)`, in a board or a log. */
export interface Runs<T> extends Span {
  readonly source: Pick<Source, "place">;
  /** The source's text, with what means nothing blanked. */
  readonly text: string;
  /** Characters outside it are skipped, so a count may be split by a line break. */
  readonly alphabet: Alphabet<T>;
}

/** The symbols of a notation. The arrays are by character code. */
export interface Alphabet<T> {
  readonly kinds: Uint8Array;
  readonly values: readonly (T | undefined)[];
  /** Matches symbols in a row, at `lastIndex`. */
  readonly run: RegExp;
}

enum Kind {
  Skipped,
  Symbol,
  Digit,
  Open,
  Close,
}

/** The alphabet of these symbols, each standing for what `meaningOf` gives. */
export function alphabet<T>(symbols: string, meaningOf: (symbol: string) => T): Alphabet<T> {
  const kinds = new Uint8Array(256).fill(Kind.Digit, 48, 58);
  kinds[40] = Kind.Open;
  kinds[41] = Kind.Close;
  const values = new Array<T | undefined>(kinds.length).fill(undefined);
  for (const symbol of symbols) {
    kinds[symbol.charCodeAt(0)] = Kind.Symbol;
    values[symbol.charCodeAt(0)] = meaningOf(symbol);
  }
  return { kinds, values, run: new RegExp(`[${symbols.replace(/[-^]/g, "\\$&")}]*`, "y") };
}

/** Checks the syntax and counts the symbols, without expanding them. Throws a GameError. */
export function measure({ source, text, start, end, alphabet: { kinds, run } }: Runs<unknown>): number {
  const groups: { times: number; before: number; offset: number }[] = [];
  let total = 0;
  let count = 0;
  let countAt = -1;
  const fault = (offset: number, message: string) =>
    new GameError("syntax", message, {
      place: source.place(offset),
      help: "a count of 1 or more repeats the symbol or the (group) after it, as in 3r or 2(dr); if the line is a title, start it with ;",
    });
  const dangling = (offset: number) => fault(offset, "this count has nothing after it to repeat");

  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    const kind = kinds[code];
    if (kind === Kind.Symbol && countAt < 0) {
      run.lastIndex = at;
      run.test(text);
      const stop = Math.min(run.lastIndex, end);
      total += stop - at;
      at = stop - 1;
    } else if (kind === Kind.Digit) {
      if (countAt < 0) countAt = at;
      count = count * 10 + code - 48;
    } else if (kind === Kind.Symbol || kind === Kind.Open) {
      if (countAt >= 0 && count === 0) throw fault(countAt, "a count cannot be zero");
      if (kind === Kind.Symbol) total += count || 1;
      else {
        if (groups.push({ times: count || 1, before: total, offset: at }) > LIMITS.groupDepth) {
          const message = `groups are nested more than ${LIMITS.groupDepth} deep, which is the limit`;
          throw new GameError("too-large", message, { place: source.place(at), help: "write the inner groups out" });
        }
        total = 0;
      }
      count = 0;
      countAt = -1;
    } else if (kind === Kind.Close) {
      if (countAt >= 0) throw dangling(countAt);
      const group = groups.pop();
      if (!group) throw fault(at, 'this ")" closes no group');
      if (total === 0) throw fault(group.offset, "this group is empty");
      total = group.before + group.times * total;
    }
  }
  if (countAt >= 0) throw dangling(countAt);
  const unclosed = groups.pop();
  if (unclosed) throw fault(unclosed.offset, 'this "(" is never closed');
  return total;
}

/**
 * Visits what each symbol stands for, with its offset, as often as it is repeated. The text must have passed `measure`.
 */
export function expand<T>({ text, start, end, alphabet }: Runs<T>, visit: (value: T, offset: number) => void): void {
  const { kinds, values } = alphabet;
  const groups: { times: number; from: number }[] = [];
  // A group repeats from a tape of its first pass, so padding inside it is read once and time stays linear.
  const tape = new Tape();
  let repeating = 0;
  let count = 0;

  for (let at = start; at < end; at++) {
    if (count === 0 && repeating === 0) at = visitPlain(text, at, end, values, visit);
    const code = at < end ? text.charCodeAt(at) : 0;
    const kind = kinds[code];
    if (kind === Kind.Symbol) {
      do {
        if (repeating > 0) tape.push(at);
        visit(values[code] as T, at);
      } while (--count > 0);
      count = 0;
    } else if (kind === Kind.Digit) {
      count = count * 10 + code - 48;
    } else if (kind === Kind.Open) {
      groups.push({ times: count, from: tape.length });
      if (count > 1) repeating++;
      count = 0;
    } else if (kind === Kind.Close) {
      const { times, from } = groups.pop() as (typeof groups)[number];
      if (times <= 1) continue;
      const to = tape.length;
      const pass = tape.offsets.subarray(from, to);
      repeat(text, pass, times - 1, values, visit);
      if (--repeating === 0) tape.length = 0;
      else
        for (let index = 0; index < (times - 1) * pass.length; index++) tape.push(pass[index % pass.length] as number);
    }
  }
}

// The two loops that a long log spends its time in stand alone, so that the compiler can fold the visitor into them.

/** Visits symbols from `start` until something else comes, and gives the offset of that. */
function visitPlain<T>(
  text: string,
  start: number,
  end: number,
  values: Alphabet<T>["values"],
  visit: (value: T, offset: number) => void,
): number {
  let at = start;
  for (; at < end; at++) {
    const value = values[text.charCodeAt(at)];
    if (value === undefined) break;
    visit(value, at);
  }
  return at;
}

function repeat<T>(
  text: string,
  offsets: Int32Array,
  times: number,
  values: Alphabet<T>["values"],
  visit: (value: T, offset: number) => void,
): void {
  for (let pass = 0; pass < times; pass++) {
    for (let index = 0; index < offsets.length; index++) {
      const offset = offsets[index] as number;
      visit(values[text.charCodeAt(offset)] as T, offset);
    }
  }
}

/** A list of offsets at four bytes each. */
class Tape {
  offsets = new Int32Array(0);
  length = 0;

  push(offset: number): void {
    if (this.length === this.offsets.length) {
      const longer = new Int32Array(2 * this.length + 16);
      longer.set(this.offsets);
      this.offsets = longer;
    }
    this.offsets[this.length++] = offset;
  }
}
