import { GameError, orError } from "../../shared/engine/GameError.js";
import { LIMITS } from "../../shared/engine/limits.js";
import type { DeclaredGlyphs, DeclaredNotation, DeclaredSteps } from "../../shared/engine/Referee.js";
import { Source } from "../../shared/engine/Source.js";
import { indented, type Line, lineAt, type Span } from "../../shared/engine/text/lines.js";
import { quoted } from "../../shared/engine/text/words.js";
import { type Board, isEnclosed } from "../Board.js";
import { Legend } from "./Legend.js";
import type { Spelling } from "./lurd/Spelling.js";

/** The lines of a board in declared glyphs. A size line above them is not part of it. */
interface DeclaredBlock extends Span {
  readonly isBoard: boolean;
}

/** `7 5`, `7x5`, `7 5 2`, and a title such as `12`. */
const NUMBERS = /^\s*\d+(?:[ \t,x]+\d+){0,2}$/;

/** Finds and reads boards in a course's own glyphs. They need no wall around them, and may have a single row. */
export class DeclaredBoards {
  readonly legend: Legend;
  readonly #glyphs: DeclaredGlyphs;
  readonly #all: string;
  readonly #spelling: Spelling;

  constructor(glyphs: DeclaredGlyphs, spelling: Spelling) {
    const { storedCrate = "", storedPlayer = "", ...plain } = glyphs;
    this.legend = new Legend({ ...plain, "stored crate": storedCrate, "stored player": storedPlayer });
    this.#glyphs = glyphs;
    this.#all = Object.values(glyphs).join("");
    this.#spelling = spelling;
  }

  /** The lines of glyphs that start at this one, or below it if it is a size line. */
  blockAt(text: string, line: Line): DeclaredBlock | undefined {
    const next = lineAt(text, line.end);
    // Where digits are glyphs, `5 3` and the title `12` are told from a row by being shorter than the next.
    if (!NUMBERS.test(line.text) || (this.#isRow(line.text) && line.text.length >= next.text.length))
      return this.#rowsAt(text, line);
    const below = /\d\D+\d/.test(line.text) ? this.#rowsAt(text, next) : undefined;
    return below?.isBoard ? below : undefined;
  }

  /** Mistyped rows are taken in, to fail the board. */
  #rowsAt(text: string, first: Line): DeclaredBlock | undefined {
    const lines: Line[] = [];
    for (let line = first; line.start < text.length; line = lineAt(text, line.end)) {
      const isRow = line.text ? this.#isRow(line.text) : this.#isFloorRow(text, line, lines.at(-1));
      if (!isRow || lines.push(line) > LIMITS.sokobanSide) break;
    }
    const rows = lines.slice(0, this.#countRows(text, lines));
    const isBoard = this.#isBoard(rows);
    const last = (isBoard ? rows : lines).at(-1);
    return last && { start: first.start, end: last.end, isBoard };
  }

  /** Reads a block. Throws a GameError. */
  read(source: Source, text: string, { start, end }: Span): Board {
    const lines: Line[] = [];
    for (let line = lineAt(text, start); line.start < end; line = lineAt(text, line.end)) lines.push(line);
    const read = (rows: readonly string[], from: number, stride: number) =>
      this.legend.read(rows, (row, column) => source.place((lines[row] as Line).start + from + stride * column));
    const indents = lines.filter((line) => line.text).map((line) => indented(line) - line.start);
    const indent = indents.length > 0 ? Math.min(...indents) : 0;
    const rows = lines.map((line) => line.text.slice(indent));
    if (this.#glyphs.floor !== " ") {
      // Spaces before a row lie outside the board's wall, and become floor.
      const outside = (row: string) => row.replace(/^ +/, (spaces) => this.#glyphs.floor.repeat(spaces.length));
      if (!rows.every((row) => this.#isSpaced(row))) return read(rows.map(outside), indent, 1);
      return read(
        rows.map((row) => row.replace(/(.)./g, "$1")),
        indent,
        2,
      );
    }
    const board = read(rows, indent, 1);
    // With no wall to show where a board ends, the spaces around its rows are squares that can be walked on.
    return isEnclosed(board)
      ? board
      : read(
          lines.map((line) => asWritten(text, line)),
          0,
          1,
        );
  }

  /** Whether a line has two walls, is mostly glyphs, and is neither steps nor numbers. */
  hasWalls(line: string): boolean {
    const { squares, foreign } = this.#squares(line);
    const isMostlyGlyphs = squares.length > 3 && 2 * foreign <= squares.length + 1;
    const walls = squares.split(this.#glyphs.wall).length - 1;
    return walls > 1 && isMostlyGlyphs && !NUMBERS.test(line) && !this.#isSteps(line);
  }

  /** The line with a space for each glyph. */
  withoutGlyphs(line: string): string {
    return Array.from(line, (character) => (this.#all.includes(character) ? " " : character)).join("");
  }

  /** `1 0 0 1` and `1,0,0,1` */
  #isSpaced(row: string): boolean {
    return [" ", ",", "\t"].some(
      (gap) => !this.#all.includes(gap) && row.length > 2 && [...row].every((c, at) => (c === gap) === (at % 2 === 1)),
    );
  }

  /** A line's squares, and how many of them have no glyph. */
  #squares(line: string): { squares: string; foreign: number } {
    const row = line.trimStart().slice(0, 2 * LIMITS.sokobanSide + 2);
    const squares = this.#isSpaced(row) ? row.replace(/(.)./g, "$1") : row;
    return { squares, foreign: [...squares].filter((square) => !this.#all.includes(square)).length };
  }

  /** Glyphs, or with one slip, at least twice as many of them: `WK?BGW`. */
  #isRow(line: string): boolean {
    const { squares, foreign } = this.#squares(line);
    const { wall } = this.#glyphs;
    if (foreign === 0) return true;
    if (squares.startsWith(";") || (NUMBERS.test(line) && !this.#all.includes(squares.charAt(0)))) return false;
    const isWalled = squares.startsWith(wall) && squares.endsWith(wall) && 2 * foreign < squares.length;
    return isWalled || (foreign === 1 && squares.replaceAll(" ", "").length > 2);
  }

  /** Where floor is a space, a line of as many spaces as the row beside it is long. */
  #isFloorRow(text: string, line: Line, above: Line | undefined): boolean {
    const { length } = asWritten(text, line);
    const beside = above ?? lineAt(text, line.end);
    return this.#glyphs.floor === " " && length > 2 && length === asWritten(text, beside).length;
  }

  /**
   * Where a glyph is also a step, a log such as `WWD` may touch the board. It starts where the width changes, unless
   * those lines are needed to close the wall.
   */
  #countRows(text: string, lines: readonly Line[]): number {
    const isSteps = (line: Line) => line.text !== "" && this.#isSteps(line.text);
    const isClosed = (count: number) => {
      const span = { start: (lines[0] as Line).start, end: (lines[count - 1] as Line).end };
      const rows = text.slice(span.start, span.end);
      const board = orError(() => this.read(new Source("", rows), rows, { start: 0, end: rows.length }));
      return !(board instanceof GameError) && isEnclosed(board);
    };
    const steps = lines.findLastIndex((line) => !isSteps(line)) + 1;
    const width = (lines[Math.max(0, steps - 1)] as Line | undefined)?.text.length;
    const differs = (line: Line) => line.text.length !== width || this.#squares(line.text).foreign > 0;
    const first = lines.findIndex((line, index) => index >= steps && differs(line));
    if (first <= 0) return first < 0 ? lines.length : 0;
    return isClosed(first) || !isClosed(first + 1) ? first : first + 1;
  }

  #isSteps(line: string): boolean {
    const { count, fault } = this.#spelling.scan(line.trimStart());
    return count > 0 && fault === undefined;
  }

  /** Rulers, banners and logs may be made of glyphs too. */
  #isBoard(rows: readonly Line[]): boolean {
    const { player, storedPlayer, crate, storedCrate, storage } = this.#glyphs;
    const sound = rows.filter(({ text }) => this.#squares(text).foreign === 0);
    const all = rows.map(({ text }) => text).join("");
    const count = (...glyphs: (string | undefined)[]) => [...all].filter((glyph) => glyphs.includes(glyph)).length;
    const players = count(player, storedPlayer);
    const isWhole = players === 1 && count(crate, storedCrate) > 0 && count(storage, storedCrate, storedPlayer) > 0;
    if (sound.length === 0) return false;
    if (rows.every(({ text }) => this.#isSteps(text))) return rows.length > 1 && isWhole;
    return rows.length === 1 ? isWhole : players > 0 || count(crate) > 0;
  }
}

/** A line with any spaces at its end. */
function asWritten(text: string, { start, end }: Line): string {
  return text.slice(start, end).replace(/[\r\n]+$/, "");
}

/** What is wrong with a declared notation, if anything. */
export function notationFault({ board, moves }: DeclaredNotation): string | undefined {
  return (board && glyphFault(board)) ?? (moves && stepFault(moves));
}

function glyphFault(glyphs: DeclaredGlyphs): string | undefined {
  const entries = Object.entries(glyphs).filter(([, glyph]) => glyph !== undefined);
  for (const [meaning, glyph] of entries) {
    const subject = `the glyph for ${meaning}, ${quoted(glyph)},`;
    if (glyph === " " && meaning !== "floor") return `${subject} is a space, which only floor may be`;
    if (!/^[!-~\u00a1-\ud7ff ]$/.test(glyph) || /[^\S ]/.test(glyph)) return `${subject} is not one visible character`;
    if (glyph === "|") return `${subject} is kept for the course's boards, where it stands between squares`;
  }
  return clash(entries);
}

function stepFault(steps: DeclaredSteps): string | undefined {
  const entries = Object.entries(steps).map(([way, name]): [string, string] => [way, name.toLowerCase()]);
  for (const [way, name] of entries) {
    const subject = `the step for ${way}, ${quoted(name)},`;
    if (/^[\s,;:=#/*()[\]{}"'`]$/.test(name)) return `${subject} already has a meaning in a log`;
    if (!/^(?:[a-z\u00df-\u00f6\u00f8-\u1fff]+|[!-~\u00a1-\ud7ff])$/.test(name)) {
      return `${subject} is neither one character nor one word`;
    }
  }
  return clash(entries);
}

function clash(entries: readonly (readonly [meaning: string, sign: string])[]): string | undefined {
  for (const [meaning, sign] of entries) {
    const [first] = entries.find(([, other]) => other === sign) ?? [];
    if (first !== meaning) return `${quoted(sign)} stands for both ${first} and ${meaning}`;
  }
  return undefined;
}
