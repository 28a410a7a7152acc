// A decision has a stamp, in its column `work`, that says what it is about. For example, `c1f0e2d3c4b5-f9a8b7c-q123456` is
// about a level whose files have the digest `c1f0e2d3c4b5`, about another file `f9a8b7c`, and about the hold `q123456`.
// Only the contents of files go into it, so a site may rename them.
import { byText } from "../../../engine/text/words.js";
import type { AssignedLevel } from "../../assignment/Assignment.js";
import { sha256 } from "../../assignment/sha256.js";
import type { Hold } from "../../intake/Hold.js";
import type { KnownFile } from "../Marks.js";

/** A hold, and the level that it is on. */
export interface Asked {
  readonly level: AssignedLevel | undefined;
  readonly hold: Hold;
}

/** More files than this are stamped together, so that a stamp fits in a spreadsheet's cell. */
const MOST_APART = 50;

/** Makes and reads the stamps of one student. */
export class Stamps {
  readonly #shaAt: Map<string, string | null>;
  readonly #present: Set<string>;

  constructor(allFiles: readonly KnownFile[]) {
    this.#shaAt = new Map(allFiles.map(({ item, sha256 }) => [item.path, sha256]));
    this.#present = new Set(allFiles.map(({ sha256 }) => fileMark(sha256)));
  }

  /** The stamp of a decision about some `own` files, which answers these holds. */
  of(own: readonly KnownFile[], asked: readonly Asked[]): string {
    return [contentMark(own), ...new Set(asked.flatMap((one) => this.#marksOf(one)))].join("-");
  }

  /** Whether the `own` files are as they were when a stamp was made, and every other file that it names is still there. */
  isCurrent(stamp: string, own: readonly KnownFile[]): boolean {
    const [content, ...marks] = stamp.split("-");
    return content === contentMark(own) && marks.every((mark) => !mark.startsWith("f") || this.#present.has(mark));
  }

  /** Whether the question that a stamp was made for listed this hold, with all of its files. */
  lists(stamp: string, asked: Asked): boolean {
    return this.#marksOf(asked).every((mark) => stamp.includes(`-${mark}`));
  }

  #marksOf({ level, hold: { code, files, facts = [] } }: Asked): string[] {
    const digests = files.flatMap((path) => (this.#shaAt.has(path) ? [this.#shaAt.get(path) ?? null] : []));
    const marks = [...digests.map(fileMark), ...facts.map((fact) => markOf("q", fact))];
    return [
      markOf("q", `${level?.name} ${code}`),
      ...(marks.length > MOST_APART ? [markOf("q", marks.sort().join())] : marks),
    ];
  }
}

const markOf = (kind: string, text: string, length = 6) => kind + sha256(text).slice(0, length);
const fileMark = (digest: string | null) => `f${digest?.slice(0, 6)}`;
const contentMark = (files: readonly KnownFile[]) =>
  markOf("c", [...new Set(files.map(({ sha256 }) => sha256))].sort().join(), 11);

/** Of the files that a stamp from 0.3.0 may also cover, so many are tried in every combination. */
const MOST_COMBINED = 10;

/**
 * Whether a stamp that 0.3.0 made is about the `own` files as they are now. Such a stamp starts with `w`, and is one digest
 * of a level's name and the names, contents and lateness of some files. It does not say which of the `others` those were.
 */
export function isOldStampCurrent(
  stamp: string,
  level: string | undefined,
  own: readonly OldFacts[],
  others: readonly OldFacts[],
): boolean {
  const combined = others
    .slice(0, MOST_COMBINED)
    .reduce((sets: OldFacts[][], file) => sets.flatMap((set) => [set, [...set, file]]), [[]]);
  // The lateness may have become known since.
  return [...combined, others].some((more) =>
    [true, false].some((isKnown) => {
      const facts = [...own, ...more].map(
        ({ name, sha256, daysLate }) => `${name} ${sha256} ${isKnown ? daysLate?.least : undefined}`,
      );
      return stamp === markOf("w", [level, ...facts.sort(byText)].join("\n"), 11);
    }),
  );
}

type OldFacts = Pick<KnownFile, "name" | "sha256" | "daysLate">;
