/** A level that a file's name stands for. */
export interface Match<T> {
  readonly level: T;
  /** The number in a name such as `level1-2.txt`, or 0. */
  readonly resubmission: number;
}

/** What file managers add to the name of a copy. */
const COPY = /(\s*\(\d+\)|[\s_-]+copy(\s\d+)?)$/;

/** The runs of letters and the runs of digits in a name. */
function wordsOf(name: string): string[] {
  return (
    name
      .normalize("NFC")
      .toLowerCase()
      .match(/\p{N}+|[\p{L}\p{M}]+/gu) ?? []
  );
}

/** Words run together, except that two numbers stay two: `level1-2` is not `level12`. */
function joined(words: readonly string[]): string {
  return words.join(" ").replace(/(?<!\p{N}) | (?!\p{N})/gu, "");
}

/** A name without its case and separators. */
export function keyOf(name: string): string {
  return joined(wordsOf(name));
}

/** Whether a file's name has a level's name anywhere in it, as whole words. */
export function mentions(fileName: string, levelName: string): boolean {
  return ` ${wordsOf(fileName).join(" ")} `.includes(` ${wordsOf(levelName).join(" ")} `);
}

/** A file's name in lower case without its extensions, or undefined if the last is none of these. */
export function stemOf(fileName: string, extensions: readonly string[]): string | undefined {
  let stem = fileName.normalize("NFC").toLowerCase();
  if (!extensions.some((extension) => stem.endsWith(extension))) return undefined;
  for (let before = ""; stem !== before; ) {
    before = stem;
    const extension = extensions.find((extension) => stem.endsWith(extension)) ?? "";
    stem = stem
      .slice(0, stem.length - extension.length)
      .trimEnd()
      .replace(COPY, "");
  }
  return stem;
}

/**
 * Finds the level that a file is named after, whatever its case, separators, prefix, doubled extension or copy suffix.
 * A whole name beats one with a prefix, and a longer name a shorter. A tie is no match.
 */
export function matchLevel<T extends { readonly name: string }>(
  fileName: string,
  levels: readonly T[],
  extensions: readonly string[],
): Match<T> | undefined {
  const stem = stemOf(fileName.slice(-255), extensions);
  if (stem === undefined) return undefined;
  // A level may itself be called "Maze (1)".
  const literal = levels.find(({ name }) => fileName.replace(/\.\w+$/, "").toLowerCase() === name.toLowerCase());
  if (literal) return { level: literal, resubmission: 0 };
  const readings = [{ stem, resubmission: 0 }];
  const [, base, mark, number] = /^(.+)([- ])(\d{1,3})$/.exec(stem) ?? [];
  if (base)
    readings.push({
      stem: stemOf(base + extensions[0], extensions) ?? base,
      resubmission: mark === "-" ? Number(number) : 0,
    });

  const keys = levels.map(({ name }) => keyOf(name));
  for (const allowsPrefix of [false, true]) {
    for (const { stem, resubmission } of readings) {
      const words = wordsOf(stem);
      for (let skipped = 0; skipped < (allowsPrefix ? words.length : 1); skipped++) {
        // `level1-2` is not the level 2 with a prefix.
        if (base && stem !== base && skipped === words.length - 1 && /^\d/.test(words[skipped - 1] ?? "")) continue;
        const key = joined(words.slice(skipped));
        const fits = levels.filter((_, index) => keys[index] === key);
        if (fits.length === 0) continue;
        const [level, twin] = fits.length === 1 ? fits : fits.filter(({ name }) => stem.endsWith(name.toLowerCase()));
        return level && !twin ? { level, resubmission } : undefined;
      }
    }
  }
  return undefined;
}
