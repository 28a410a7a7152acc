import { GameError, orError } from "../../shared/engine/GameError.js";
import { groupedBy, splitBefore } from "../../shared/engine/lists.js";
import type { FoundLog } from "../../shared/engine/reading/findLogs.js";
import { isNote, type LogLine } from "../../shared/engine/reading/Grammar.js";
import { LEVEL_WORD, LOG_WORD, LONGEST_LABEL, MENTIONS_LOG } from "../../shared/engine/reading/labels.js";
import { titleIn } from "../../shared/engine/reading/runs.js";
import { LevelMatcher } from "../../shared/engine/text/LevelMatcher.js";
import { keyOf, uncopied, wordsOf } from "../../shared/engine/text/names.js";
import { listed, plural, quoted } from "../../shared/engine/text/words.js";
import { Board } from "../Board.js";
import type { FoundBoard } from "../io/Legend.js";
import { type Boards, type Level, openLevel, requireClearTitle } from "../io/Level.js";
import type { Log } from "../io/Log.js";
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

// A file of solutions names its levels in headings, in passing, by bare numbers or by its own name.

/** Lines that follow one name of a level. */
interface Part {
  readonly lines: readonly LogLine[];
  readonly named: LevelNamed | undefined;
  /**
   * Gives the level of each further log in these lines, in turn. A log headed `Solution 2` or the like is for the same
   * level as the log before it.
   */
  namedAgain(found: FoundLog<Log>): LevelNamed | undefined;
}

/**
 * Splits the lines of a file, which bring no board, by the level of the collection that they are for. `byFile` is the
 * level that the file is named after.
 */
export function splitByLevel(
  lines: readonly LogLine[],
  byFile: LevelNamed | undefined,
  collection: Collection,
): Part[] {
  const namesBy = (nameIn: (text: string) => LevelNamed | undefined) =>
    new Map(lines.flatMap((line) => [nameIn(textOf(line))].flatMap((named) => (named ? [[line, named]] : []))));
  const headings = namesBy((text) => collection.namedIn(text, false));
  // A mention such as `harder than level 1` names a level only in a file with no headings. It beats the file's name
  // only if there are several mentions.
  const mentions = headings.size > 0 ? undefined : namesBy((text) => collection.namedIn(text, true));
  const names = mentions && (!byFile || mentions.size > 1) ? mentions : headings;
  const numbers = namesBy((text) => (/^\W*\d+\W*$/.test(text) ? collection.numbered(text) : undefined));
  // A bare number above a file's only log may as well be its count of steps.
  const lastLog = lines.findLast((line) => !isNote(line))?.offset ?? 0;
  if (byFile && [...numbers.keys()].filter(({ offset }) => offset <= lastLog).length < 2) numbers.clear();

  const nameOf = (some: readonly LogLine[]) =>
    [names, numbers].map((map) => map.get(some.findLast((line) => map.has(line)) as LogLine)).find(Boolean);
  const partOf = (part: readonly LogLine[], named = byFile): Part => {
    let previous = named;
    const namedAgain = ({ above, title }: FoundLog<Log>) => {
      const texts = [...above.map(textOf), title?.text ?? []].flat();
      // In a file with headings, we cannot tell whether a note such as `Again, as in level 2` is one. So its log gets
      // no level.
      if (headings.size > 0 && texts.some((text) => collection.namedIn(text, true))) previous = undefined;
      else if (!texts.every((text) => MENTIONS_LOG.test(text))) previous = byFile;
      return previous;
    };
    return { lines: part, named, namedAgain };
  };

  const isName = (line: LogLine) => names.has(line) || numbers.has(line);
  if (!byFile && namesStandBelow(lines, isName)) {
    const parts = splitBefore(lines, (_, before) => isName(before));
    return parts.map((part) => partOf(part.slice(0, isName(part.at(-1) as LogLine) ? -1 : undefined), nameOf(part)));
  }
  // A line that names a level starts a new part, once the part so far has a log.
  const parts: { lines: LogLine[]; names: LogLine[]; hasLog: boolean }[] = [];
  for (const line of lines) {
    const last = parts.at(-1);
    const part = last && !(last.hasLog && isName(line)) ? last : { lines: [], names: [], hasLog: false };
    if (part !== last) parts.push(part);
    // A label that names a level says that moves follow, as `Level 3:` does.
    part.lines.push(line.kind === "maybe" && line.label && headings.has(line) ? { ...line, kind: "moves" } : line);
    if (isName(line)) part.names.push(line);
    part.hasLog ||= !isNote(line) && (line.kind !== "unclear" || part.names.length > 0);
  }
  // Notes below the last log stay with it, so that its result lists them.
  const [before, last] = parts.slice(-2);
  if (before && last && !last.hasLog) before.lines = before.lines.concat(parts.pop()?.lines ?? []);
  return parts.map((part) => partOf(part.lines, nameOf(part.names)));
}

/** The text of a line that may name a level: all of a note, or the label of moves. */
function textOf(line: LogLine): string {
  if (line.role === "step") return "";
  return line.label ?? (line.kind === "moves" ? "" : titleIn(line).text);
}

/**
 * Whether levels are named below their logs. They are if no name stands above the first log, one stands below the last,
 * and no name is nearer to the log below it than to the one above.
 */
function namesStandBelow(lines: readonly LogLine[], isName: (line: LogLine) => boolean): boolean {
  const groups = splitBefore(lines, (line, before) => isNote(line) !== isNote(before));
  const [first, last] = [groups[0], groups.at(-1)];
  if (!first || !last || !isNote(last[0]) || !last.some(isName) || /^\d+$/.test(last.at(-1)?.text ?? "")) return false;
  const firstLog = lines.findIndex((line) => !isNote(line));
  if (lines.slice(0, firstLog + 1).some(isName)) return false;
  const leans = groups.map(([line], index) => {
    const next = groups[index + 1]?.[0];
    return index > 0 && next && isNote(line) ? Math.sign(next.blanks - line.blanks) : 0;
  });
  const lean = leans.reduce((sum, each) => sum + each, 0);
  return lean > 0 || (lean === 0 && firstLog === 0);
}
