import type { Source } from "../../../shared/core/Source.js";
import { lineStart } from "../../../shared/text/lines.js";
import type { FoundLog, Outline } from "../Outline.js";
import type { LevelFinder, Paired } from "./LevelFinder.js";
import { LOG_TITLE } from "./lineParts.js";
import { runsOf } from "./settleLogs.js";

/** Pairs the logs of one file with the levels of a collection. How the file names its levels is decided for the whole. */
export class Pairing {
  readonly #byFile: Paired | undefined;
  readonly #hasHeadings: boolean;
  /** Whether a level counts that is named in passing, as in `Now for level 3` but also in `harder than level 1`. */
  readonly #heedsMentions: boolean;
  #previous: Paired | undefined;

  constructor(
    readonly source: Source,
    readonly outline: Outline,
    readonly finder: LevelFinder,
  ) {
    const { logs } = outline;
    this.#hasHeadings = logs.some(({ notes }) => finder.namedIn(notes, false));
    this.#byFile = finder.ofFile(source.name);
    this.#heedsMentions =
      !this.#hasHeadings && (!this.#byFile || logs.filter(({ notes }) => finder.namedIn(notes, true)).length > 1);
  }

  /** Splits pieces into runs that may each be one log. The first of each has the notes that name its level. */
  runs(pieces: readonly FoundLog[]): [FoundLog, ...FoundLog[]][] {
    const runs = runsOf(pieces, ({ joins, board, notes }) => !joins || (!board && this.#isName(notes)));
    const { lastNotes } = this.outline;
    const areBelow = lastNotes && this.#isName(lastNotes) && !this.#isName(pieces[0]?.notes ?? []) && !this.#byFile;
    if (!areBelow) return runs;
    return runs.map(([piece, ...rest], index) => {
      const notes = (runs[index + 1]?.[0].notes ?? lastNotes).toReversed();
      const isLabel = piece.title && piece.title.offset >= lineStart(this.source.text, piece.log.start);
      return [{ ...piece, notes, title: isLabel ? piece.title : null }, ...rest];
    });
  }

  /** The level of the next log, if anything names one. */
  levelOf({ notes }: FoundLog): Paired | undefined {
    const own = this.finder.namedIn(notes, this.#heedsMentions);
    // Among logs with headings, `My solution for level 2` may be one too, and `Again, as in level 2` is not.
    if (!own && this.#hasHeadings && this.finder.namedIn(notes, true)) {
      this.#previous = undefined;
      return undefined;
    }
    // `Solution 2`, with no word of a level, is one more for the level before.
    const isAnother = notes.every((note) => LOG_TITLE.test(note));
    const named = own ?? (isAnother ? this.#previous : undefined);
    // A bare number above a file's only log may as well be its count of steps.
    const byFileFirst = this.outline.logs.length === 1 ? this.#byFile : undefined;
    this.#previous = named ?? byFileFirst ?? this.finder.numberedIn(notes) ?? this.#byFile;
    return this.#previous;
  }

  #isName(notes: readonly string[]): boolean {
    return (this.finder.namedIn(notes, this.#heedsMentions) ?? this.finder.numberedIn(notes)) !== undefined;
  }
}
