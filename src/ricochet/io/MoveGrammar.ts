import type { Grammar, LogLine, Scan } from "../../shared/engine/reading/Grammar.js";
import { fewWordsOf, isTypoOf } from "../../shared/engine/reading/sortLine.js";
import type { Source } from "../../shared/engine/Source.js";
import { DIRECTION_OF, MoveLog, parseEntry, splitEntries } from "./moveLog.js";

const DIRECTIONS = [...DIRECTION_OF.keys()].filter(({ length }) => length > 1);
const COMMANDS = ["undo", "revert", "quit"];
/** Other games take moves back with these words. To pass over one would judge moves that the player took back. */
const OTHER_COMMANDS = ["redo", "reset", "restart"];

/** The grammar of Ricochet's moves: `A right`, `AR`, `undo`, with commas or semicolons between them. */
export class MoveGrammar implements Grammar<MoveLog> {
  readonly commentMark = "#";
  readonly joinsAcrossComments = true;
  readonly words = [...DIRECTIONS, ...COMMANDS, ...OTHER_COMMANDS];

  constructor(
    readonly source: Source,
    readonly text: string,
  ) {}

  /** A semicolon parts moves, unless it is set apart and no move follows it: `A right ; wins`. */
  commentAt(line: string): number {
    for (const { 0: mark, 1: next = "", index } of line.matchAll(/#|\/\/|(?<!\S);(?=([^,;#/]*))/g)) {
      const entry = next.trim();
      if (mark !== ";" || (entry !== "" && !parseEntry(entry) && !this.hasTypo(entry))) return index;
    }
    return line.length;
  }

  scan(text: string): Scan {
    let [count, length, isWhole, continues] = [0, 0, true, false];
    splitEntries(text, (written, index) => {
      const entry = parseEntry(written);
      if (count === 0) continues = entry !== undefined && entry.kind !== "move";
      const start = entry ? written : startingEntry(written);
      if (start) [count, length] = [count + 1, index + start.length];
      isWhole = entry !== undefined;
      return isWhole && entry?.kind !== "quit";
    });
    return { count, length, isWhole: isWhole && count > 0, continues };
  }

  /** A robot and a mistyped direction, as in `A rigth`; a mistyped command; or another game's command. */
  hasTypo(text: string): boolean {
    const [, robot, word = ""] = /^[\s,;]*(?:move )?([a-z\d][ :]+)?([a-z]+) *(?:[,;]|$)/i.exec(text) ?? [];
    const typed = word.toLowerCase();
    if (robot) return DIRECTIONS.some((direction) => isTypoOf(typed, direction));
    return OTHER_COMMANDS.includes(typed) || COMMANDS.some((command) => isTypoOf(typed, command));
  }

  /** A direction or a command among a few words, or a robot and a letter or two: `robot A right`, `A x`, `A rt`. */
  isNearlyMoves(text: string): boolean {
    return (
      /^[A-Z][ :]*[A-Z]$|^[a-zA-Z][ :]+(?:[a-z]|[udlr][a-z]{1,4})$/.test(text) ||
      fewWordsOf(text).some((word) => this.words.includes(word))
    );
  }

  logOf(lines: readonly LogLine[]): MoveLog {
    return new MoveLog(this.source, this.text, lines);
  }
}

/** The first few words of a text, if they are an entry: the `A right` of `A right wins`. */
function startingEntry(text: string): string | undefined {
  const ends = [...text.slice(0, 30).matchAll(/[a-z](?![a-z\d\u00c0-\u1fff])/gi)].map(({ index }) => index + 1);
  return ends.map((end) => text.slice(0, end)).findLast((start) => parseEntry(start));
}
