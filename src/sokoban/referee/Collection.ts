import { GameError, orError } from "../../shared/engine/GameError.js";
import { groupedBy } from "../../shared/engine/lists.js";
import { LEVEL_WORD, LOG_WORD, LONGEST_LABEL } from "../../shared/engine/reading/labels.js";
import { LevelMatcher } from "../../shared/engine/text/LevelMatcher.js";
import { keyOf, uncopied, wordsOf } from "../../shared/engine/text/names.js";
import { listed, plural, quoted } from "../../shared/engine/text/words.js";
import { Board } from "../Board.js";
import type { FoundBoard } from "../io/FoundBoard.js";
import { type Boards, type Level, openLevel, requireClearTitle } from "../io/Level.js";
import { writeXsbBoard } from "../io/xsb/xsbBoard.js";

/** What a line or a file's name says about a level. */
export interface LevelNamed {
  /** The title or the number that it gives. */
  readonly text: string;
  /** The levels that have that title. If none has, the number is a position. */
  readonly titled: readonly FoundBoard[];
}

/** `Level 12`, `level_012` and `Puzzle #12`, once they are words with one space between them. */
const LEVEL_NUMBER = `(?:${LEVEL_WORD}|stage|lvl|no) (\\d+)(?: |$)`;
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

/** The levels of a file that was given as the board, to be found by their boards, titles and numbers. */
export class Collection {
  readonly #titles: LevelMatcher<{ name: string; found: FoundBoard }>;
  #byBoard: Map<string | undefined, FoundBoard[]> | undefined;
  readonly #opened = new Map<FoundBoard, Level>();

  constructor(readonly file: Boards) {
    const titled = file.boards.flatMap((found) => (found.title ? { name: found.title, found } : []));
    this.#titles = new LevelMatcher(titled, []);
  }

  /** The level with this board. Of several, the one that has the same title, or else the same position. */
  withBoard({ board, name }: Level): Level | undefined {
    this.#byBoard ??= groupedBy(this.file.boards, ({ read }) => {
      const each = orError(read);
      return each instanceof Board ? keyOfBoard(each) : undefined;
    });
    const same = this.#byBoard.get(keyOfBoard(board)) ?? [];
    const [titled] = this.#withTitle(name?.title ?? "");
    const likely = [titled, this.file.boards[(name?.number ?? 0) - 1]].find((found) => found && same.includes(found));
    const found = likely ?? same[0];
    return found && this.#open(found);
  }

  /** The level that a line names by its title, as `Level 12` or as `Microban 12`, or else mentions if `anywhere`. */
  namedIn(line: string, anywhere: boolean): LevelNamed | undefined {
    const words = wordsOf(line.slice(0, LONGEST_LABEL)).join(" ");
    const bare = words.replace(AROUND_TITLE, "");
    // `Solution 2` is a second solution, and not one to the level that is titled 2.
    const [titled] = [words, bare]
      .map((text) => (/^\d*$/.test(text) ? [] : this.#withTitle(text)))
      .filter((all) => all[0]);
    if (titled) return { text: line, titled };
    const [, before = "", last] = /^(.+) (\d+)$/.exec(bare) ?? [];
    const followsName = last && keyOf(before) === keyOf(stemOf(this.file.source.name));
    const number = (anywhere ? MENTION : HEADING).exec(words)?.[1] ?? (followsName ? last : undefined);
    return number === undefined ? undefined : this.numbered(number);
  }

  /**
   * The level that a number stands for. A collection that has numbers for titles, perhaps from 0, is taken at its word.
   */
  numbered(digits: string): LevelNamed {
    const [titled = []] = [digits, `level ${digits}`].map((text) => this.#withTitle(text)).filter((all) => all[0]);
    return { text: keyOf(digits), titled: titled.length === 1 ? titled : [] };
  }

  /** The level that a file is named after: `Corridor.sol`, `level12.txt`, `12.sol`, `microban01_012.txt`. */
  ofFile(path: string): LevelNamed | undefined {
    const stem = stemOf(path);
    const rest = stem.replace(OTHER_NUMBER, "");
    // A number after a title, as in `Corridor 2`, counts tries.
    const { name = "", found } = this.#titles.matchStem(rest.replace(/(?<!\d)\d+$/, ""))?.level ?? {};
    const titled = found && /[a-z]{2}/i.test(name) ? { text: name, titled: this.#withTitle(name) } : undefined;
    const [number, another] = rest.match(/(?<![a-z\d])\d+(?![a-z\d])/gi) ?? rest.match(/\d+/g) ?? [];
    return this.namedIn(stem, true) ?? titled ?? (number && !another ? this.numbered(number) : undefined);
  }

  /** Reads the level that was named. Throws a GameError. */
  open({ text, titled }: LevelNamed): Level {
    const { source, boards } = this.file;
    const [found = boards[Number(text) - 1], another] = titled;
    if (!found) {
      const message = `this log is for level ${text}, but ${source.name} holds ${plural(boards.length, "level")}`;
      const help = "correct the log's title or its file's name, or use the right collection";
      throw new GameError("no-level", message, { help });
    }
    if (another) {
      const numbers = listed(titled.slice(0, 9).map(({ number }) => String(number)));
      throw new GameError("no-level", `levels ${numbers} of ${source.name} all have the title ${quoted(text)}`, {
        help: `title the log by its level's position, as in Level ${found.number}`,
      });
    }
    if (titled[0]) requireClearTitle(this.file, found);
    return this.#open(found);
  }

  #withTitle(text: string): FoundBoard[] {
    return this.#titles.named(text).map(({ found }) => found);
  }

  #open(found: FoundBoard): Level {
    const level = this.#opened.get(found) ?? openLevel(this.file, found);
    this.#opened.set(found, level);
    return level;
  }
}

/** A text that is equal for equal boards. */
export function keyOfBoard(board: Board): string {
  return `${board.width}\n${writeXsbBoard(board)}`;
}

/** A file's name without its folder, its extensions and the marks of a copy. */
function stemOf(path: string): string {
  return uncopied(path.replace(/^.*[\\/]/, "").replace(/(?:\.[a-z]{1,4})+$/i, ""));
}
