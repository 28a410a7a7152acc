/** A whole number with thousands separators. `Intl` would cost more to load than a small game takes to check. */
export function figure(n: number): string {
  return n < 1000 ? String(n) : String(n).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 crate", "2 crates". */
export function plural(n: number, noun: string): string {
  return `${figure(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/**
 * "3 moves, 4 steps, 1 push". Counts of 0 are left out, but for the first. So are the moves of a game in which each
 * was one step, as in LURD: they would say the same thing twice.
 */
export function countsInWords(counts: Readonly<Record<string, number>>): string {
  let words = "";
  for (const name in counts) {
    const count = counts[name] as number;
    if ((name === "moves" && count === counts.steps) || (words && count === 0)) continue;
    words += `${words && ", "}${figure(count)} ${count === 1 ? name.replace(/(?<=sh)es$|s$/, "") : name}`;
  }
  return words;
}

/** "a, b and c", or with more than `most` items "a, b and 7 more". */
export function listed(items: readonly string[], most = 8, conjunction = "and"): string {
  const shown = items.length > most ? [...items.slice(0, most), `${figure(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

/** A user's text in quotes, cut if it is long. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 57)}...` : text}"`;
}

/** Names the character at `offset` for a message. Look-alikes of ASCII are told apart by their code point. */
export function found(text: string, offset: number): string {
  const code = text.codePointAt(offset);
  if (code === undefined) return "the end of the file";
  if (code === 10 || code === 13) return "the end of the line";
  if (code === 9) return "a tab";
  const name = `"${String.fromCodePoint(code)}"`;
  return code < 127 ? name : `${name} (U+${code.toString(16).toUpperCase().padStart(4, "0")})`;
}

/** Orders texts the same way on every machine, whatever its locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** A mark rounded to 2 decimals, half up. The error of binary fractions is dropped first, so that 1.005 gives 1.01. */
export function rounded(value: number): number {
  return Math.round(Number((100 * value).toPrecision(13))) / 100;
}
