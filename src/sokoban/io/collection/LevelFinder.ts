import { GameError, orError } from "../../../shared/core/GameError.js";
import { listed, plural, quoted } from "../../../shared/text/words.js";
import type { Board } from "../../Board.js";
import type { Level } from "../Level.js";
import type { LevelFile } from "../LevelFile.js";
import { unclearTitle } from "../levelWarnings.js";
import { LETTER } from "../lurd/Spelling.js";
import type { FoundBoard } from "../Outline.js";
import { writeXsbBoard } from "../xsb/xsbBoard.js";
import { LEVEL_WORD, LOG_WORD } from "./lineParts.js";

/** A level of the collection, or `no-level` for a name that fits none or several, or the fault of its board. */
export type Paired = Level | GameError;

/** `Level 12`, `level_012` and `Puzzle #12`, as `keyOf` leaves them. */
const LEVEL_NUMBER = `(?:${LEVEL_WORD}|lvl|no) (\\d+)(?: |$)`;
const MENTION = new RegExp(`(?:^| )${LEVEL_NUMBER}`);
/** `Level 12: solved`, `Solving level 12`, `Solution to level 12`; but not `Log level: 2`. */
const HEADING = new RegExp(`^(?:(?:solving|solved|best|${LOG_WORD}|to|for|of) )*${LEVEL_NUMBER}`);
/** `hw1`, `attempt 2`, `v3`: numbers in a file's name that count no levels. */
const OTHER_NUMBER = /(?<![a-z])(?:hw|homework|assignment|lab|week|attempt|try|draft|run|v|version)[ _-]?\d+/gi;
/** The words around a title in `Solution to Corridor` and `Corridor, best solution`. */
const AROUND_TITLE = new RegExp(
  `^(?:best )?(?:${LOG_WORD}|${LEVEL_WORD})(?: to| for| of)? | (?:best )?(?:${LOG_WORD})\\b.*`,
  "g",
);
const WORDS = new RegExp(`\\d+|[${LETTER}\\u3040-\\ud7ff]+`, "g");

/** Finds the level of a collection that a log is for. */
export class LevelFinder {
  readonly #byTitle = new Map<string, number[]>();
  #byBoard: Map<string, number[]> | undefined;
  readonly #opened = new Map<number, Paired>();

  constructor(readonly file: LevelFile) {
    for (const { number, title } of file.outline.boards) if (title) add(this.#byTitle, keyOf(title), number);
  }

  /** The level with this board. Of several, the one that has the same title, or else the same position. */
  withBoard({ board, name }: Level): Paired | undefined {
    if (!this.#byBoard) {
      this.#byBoard = new Map();
      for (const { number, read } of this.file.outline.boards) {
        const each = orError(read);
        if (!(each instanceof GameError)) add(this.#byBoard, keyOfBoard(each), number);
      }
    }
    const numbers = this.#byBoard.get(keyOfBoard(board)) ?? [];
    const [titled] = this.#byTitle.get(keyOf(name?.title ?? "")) ?? [];
    const number = [titled, name?.number].find((number) => number && numbers.includes(number)) ?? numbers[0];
    return number === undefined ? undefined : this.#open(number);
  }

  /** The level that the nearest of a log's notes names, by its title, as `Level 12`, or as `Microban 12`. */
  namedIn(notes: readonly string[], heedsMentions: boolean): Paired | undefined {
    for (const note of notes.toReversed()) {
      const level = /^\W*\d+\W*$/.test(note) ? undefined : this.#named(note, heedsMentions ? MENTION : HEADING);
      if (level) return level;
    }
    return undefined;
  }

  /** The level that the nearest note that is a bare number names. */
  numberedIn(notes: readonly string[]): Paired | undefined {
    const note = notes.findLast((note) => /^\W*\d+\W*$/.test(note));
    return note === undefined ? undefined : this.#numbered(keyOf(note));
  }

  /** The level that a file is named after: `Corridor.sol`, `level12.txt`, `12.sol`, `microban01_012.txt`. */
  ofFile(path: string): Paired | undefined {
    const stem = stemOf(path);
    const rest = stem.replace(OTHER_NUMBER, "");
    const named = /^\d+$/.test(stem) ? undefined : this.#named(stem, MENTION);
    // A number after a title, as in `Corridor 2`, counts tries.
    const titled = named ?? this.#withTitle(rest.replace(/\d+$/, ""));
    if (titled) return titled;
    const apart = rest.match(/(?<![a-z\d])\d+(?![a-z\d])/gi) ?? rest.match(/\d+/g) ?? [];
    const [number, another] = apart.map(keyOf);
    return number && !another ? this.#numbered(number) : undefined;
  }

  #named(text: string, numbered: RegExp): Paired | undefined {
    const titled = this.#withTitle(text);
    if (titled) return titled;
    const key = keyOf(text);
    const [, words, last] = /^(.+) (\d+)$/.exec(key.replace(AROUND_TITLE, "")) ?? [];
    const number = numbered.exec(key)?.[1] ?? (words === keyOf(stemOf(this.file.source.name)) ? last : undefined);
    return number === undefined ? undefined : this.#numbered(number);
  }

  #withTitle(text: string): Paired | undefined {
    const key = keyOf(text);
    const bare = key.replace(AROUND_TITLE, "");
    // `Solution 2` is a second solution, and not one to the level that is titled 2.
    const numbers = this.#byTitle.get(key) ?? (/^\d*$/.test(bare) ? undefined : this.#byTitle.get(bare));
    return numbers && this.#titled(text, numbers);
  }

  /** A collection that numbers its levels in their titles, perhaps from 0, is taken at its word. */
  #numbered(digits: string): Paired {
    const titled = this.#byTitle.get(digits) ?? this.#byTitle.get(`level ${digits}`);
    if (titled?.length === 1) return this.#titled(digits, titled);
    const { count, source } = this.file;
    if (Number(digits) >= 1 && Number(digits) <= count) return this.#open(Number(digits));
    return new GameError(
      "no-level",
      `this log is for level ${digits}, but ${source.name} holds ${plural(count, "level")}`,
      {
        help: "correct the log's title or its file's name, or use the right collection",
      },
    );
  }

  #titled(title: string, numbers: readonly number[]): Paired {
    if (numbers.length === 1) {
      const level = this.#open(numbers[0] as number);
      const { outline } = this.file;
      if (level instanceof GameError || !outline.hasUnclearTitles) return level;
      const entry = outline.boards[(numbers[0] as number) - 1] as FoundBoard;
      return { ...level, warnings: [unclearTitle(entry), ...level.warnings] };
    }
    const which = listed(numbers.slice(0, 9).map(String));
    return new GameError(
      "no-level",
      `levels ${which} of ${this.file.source.name} all have the title ${quoted(title)}`,
      {
        help: `title the log by its level's position, as in Level ${numbers[0]}`,
      },
    );
  }

  #open(number: number): Paired {
    const level = this.#opened.get(number) ?? orError(() => this.file.board(number));
    this.#opened.set(number, level);
    return level;
  }
}

/** A text that is equal for equal boards. */
export function keyOfBoard(board: Board): string {
  return `${board.width}\n${writeXsbBoard(board)}`;
}

/** A name in lower case, as its words and its numbers without leading zeros. */
function keyOf(name: string): string {
  const words = name.slice(0, 200).normalize("NFC").toLowerCase().match(WORDS) ?? [];
  return words.map((word) => word.replace(/^0+(?=\d)/, "")).join(" ");
}

/** A file's name without its folder, its extensions and the `(1)` of a copy. */
function stemOf(path: string): string {
  return path.replace(/^.*[\\/]/, "").replace(/(?: ?\(\d+\))?(?:\.[a-z]{1,4})+$/i, "");
}

function add(map: Map<string, number[]>, key: string, number: number): void {
  if (key && !map.get(key)?.push(number)) map.set(key, [number]);
}
