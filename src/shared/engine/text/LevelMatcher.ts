import { cached, groupedBy } from "../lists.js";
import { joined, keyOf, stemOf, uncopied, wordsOf } from "./names.js";

/** A level that a file's name stands for. */
export interface Match<T> {
  readonly level: T;
  /** False if more follows the level's name, as in `level1_final.txt`. */
  readonly isExact: boolean;
  /** What else `maze-2.txt` may be, if there is a level `maze` besides `maze2`. */
  readonly otherwise?: Match<T>;
}

/** Where a level's name stands among the words of a file's name. */
interface Mention<T> {
  readonly levels: readonly T[];
  readonly from: number;
  readonly to: number;
}

const isNumber = (word = "") => /^\p{N}/u.test(word);

/** Finds the levels that names stand for, whatever their case, separators, prefix, suffix or doubled extension. */
export class LevelMatcher<T extends { readonly name: string }> {
  /** The level, if there is just one. A log for it needs no particular name. */
  readonly onlyLevel: T | undefined;
  readonly #byName: Map<string, T>;
  readonly #byKey: Map<string, T[]>;
  readonly #longestKey: number;

  constructor(
    levels: readonly T[],
    private readonly extensions: readonly string[],
  ) {
    this.onlyLevel = levels.length === 1 ? levels[0] : undefined;
    this.#byName = new Map(levels.map((level) => [level.name.toLowerCase(), level]));
    this.#byKey = groupedBy(levels, ({ name }) => keyOf(name));
    this.#longestKey = [...this.#byKey.keys()].reduce((most, { length }) => Math.max(most, length), 0);
  }

  /** The levels whose name is all of this text. */
  named(text: string): readonly T[] {
    const key = keyOf(text);
    return (key && this.#byKey.get(key)) || [];
  }

  /** The level that a log's file is named after. A name that fits two levels equally fits none. */
  readonly match = cached((fileName) => this.#match(fileName));

  #match(fileName: string): Match<T> | undefined {
    const stem = stemOf(fileName, this.extensions);
    if (stem === undefined) return undefined;
    // A level may itself be called "Maze (1)".
    const literal = this.#byName.get(fileName.replace(/\.\w+$/, "").toLowerCase());
    const whole = literal ? { level: literal, isExact: true } : this.matchStem(stem);

    // `level1-2` and `level1 2` may be `level1` again. Only the first is how Canvas numbers a resubmission.
    const [, base = "", mark, number] = /^(.+)([- ])(\d{1,3})$/.exec(stem) ?? [];
    const shorter = this.matchStem(stemOf(base, this.extensions) ?? uncopied(base));
    if (!shorter) return whole;
    if (!whole?.isExact || whole.level === shorter.level) return shorter;
    // Where the levels are called 1 and 2, `level1-2` is the first.
    if (keyOf(whole.level.name) === keyOf(number ?? "")) return shorter;
    return mark === "-" ? { ...whole, otherwise: shorter } : whole;
  }

  /** The same for a name that has no extension, such as a folder's. */
  matchStem(stem: string): Match<T> | undefined {
    const words = wordsOf(stem);
    const all = this.#mentionsIn(words);
    // In `lab1_level2`, a bare number is the level's only after that word.
    const announced = all.filter(({ from }) => /^(level|lvl|puzzle|board)$/.test(words[from - 1] ?? ""));
    const mentions = announced.length > 0 && all.every(({ from }) => isNumber(words[from])) ? announced : all;
    const last = mentions.at(-1);
    if (!last || mentions.some(({ levels }) => levels !== last.levels)) return undefined;
    // `maze3` is some other level, and not `maze` with a suffix.
    if (!isNumber(words[last.to - 1]) && /^\d{1,3}$/.test(words[last.to] ?? "")) return undefined;

    const written = stem.toLowerCase();
    const [level, twin] =
      last.levels.length > 1 ? last.levels.filter(({ name }) => written.includes(name.toLowerCase())) : last.levels;
    return level && !twin ? { level, isExact: last.to === words.length } : undefined;
  }

  /** Every level that is named anywhere in a name. */
  mentioned(name: string): T[] {
    return this.#mentionsIn(wordsOf(name.slice(-255))).flatMap(({ levels }) => levels);
  }

  /** A name that is part of a longer one does not count: `big maze` does not mention `maze`. */
  #mentionsIn(words: readonly string[]): Mention<T>[] {
    const mentions: Mention<T>[] = [];
    for (let from = 0; from < words.length; from++) {
      let longest: Mention<T> | undefined;
      for (let to = from + 1, key = ""; to <= words.length && key.length < this.#longestKey; to++) {
        key = joined(words.slice(from, to));
        const levels = this.#byKey.get(key);
        if (levels) longest = { levels, from, to };
      }
      if (longest && longest.to > (mentions.at(-1)?.to ?? 0)) mentions.push(longest);
    }
    return mentions;
  }
}
