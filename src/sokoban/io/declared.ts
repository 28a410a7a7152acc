import { GameError, orError } from "../../shared/engine/GameError.js";
import { LIMITS } from "../../shared/engine/limits.js";
import type { DeclaredGlyphs, DeclaredNotation, DeclaredSteps, Spellings } from "../../shared/engine/Referee.js";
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
  /** For each kind of square, all of its glyphs. */
  readonly #glyphs: Readonly<Record<keyof DeclaredGlyphs, string>>;
  readonly #all: string;
  readonly #spelling: Spelling;
  /** What may stand between two squares. */
  readonly #gap: RegExp;

  constructor(declared: DeclaredGlyphs, spelling: Spelling) {
    const entries = Object.entries(declared).map(([meaning, spellings]) => [meaning, [spellings].flat().join("")]);
    const glyphs = { storedCrate: "", storedPlayer: "", ...Object.fromEntries(entries) };
    const { storedCrate, storedPlayer, ...plain } = glyphs;
    this.legend = new Legend({ ...plain, "stored crate": storedCrate, "stored player": storedPlayer });
    this.#glyphs = glyphs;
    this.#all = Object.values(glyphs).join("");
    this.#spelling = spelling;
    const gap = `[${[..." \t,"].filter((character) => !this.#all.includes(character)).join("")}]`;
    this.#gap = new RegExp(`${gap}+`, "g");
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
    const indents = lines.filter((line) => line.text).map((line) => indented(line) - line.start);
    const indent = indents.length > 0 ? Math.min(...indents) : 0;
    const rows = lines.map((line) => line.text.slice(indent));
    const read = (rows: readonly string[], columnOf: (row: number, square: number) => number) =>
      this.legend.read(rows, (row, square) => source.place((lines[row] as Line).start + columnOf(row, square)));

    const spaced = rows.map((row) => this.#unspaced(row.trimStart()));
    // Columns that are lined up may start at different places. Rows of different lengths must not, or squares would shift.
    const isLinedUp = new Set(indents).size === 1 || new Set(spaced.map((row) => row?.length)).size === 1;
    if (isLinedUp && !spaced.includes(undefined)) {
      const columnsOf = (row: number) => [
        ...(lines[row] as Line).text.replace(this.#gap, (gap) => " ".repeat(gap.length)).matchAll(/\S/g),
      ];
      return read(spaced as string[], (row, square) => columnsOf(row)[square]?.index ?? 0);
    }
    const { floor } = this.#glyphs;
    // Spaces before a row lie outside the board's wall, and become floor.
    const outside = (row: string) => row.replace(/^ +/, (spaces) => floor.charAt(0).repeat(spaces.length));
    const board = read(rows.map(outside), (_, square) => indent + square);
    if (!floor.includes(" ") || isEnclosed(board)) return board;
    // With no wall to show where a board ends, the spaces around its rows are squares that can be walked on.
    const whole = lines.map((line) => asWritten(text, line));
    return read(whole, (_, square) => square);
  }

  /** Whether a line has two walls, is mostly glyphs, and is neither steps nor numbers. */
  hasWalls(line: string): boolean {
    const { squares, foreign } = this.#squares(line);
    const isMostlyGlyphs = squares.length > 3 && 2 * foreign <= squares.length + 1;
    const walls = [...squares].filter((square) => this.#glyphs.wall.includes(square)).length;
    return walls > 1 && isMostlyGlyphs && !NUMBERS.test(line) && !this.#isSteps(line);
  }

  /** The line with a space for each glyph. */
  withoutGlyphs(line: string): string {
    return Array.from(line, (character) => (this.#all.includes(character) ? " " : character)).join("");
  }

  /** The squares of a row that has a gap between each two, as `1  0 0 1` and `1, 0, 0, 1` have. */
  #unspaced(row: string): string | undefined {
    const squares = row.split(this.#gap);
    return squares.length > 1 && squares.every(({ length }) => length === 1) ? squares.join("") : undefined;
  }

  /** A line's squares, and how many of them have no glyph. */
  #squares(line: string): { squares: string; foreign: number } {
    const row = line.trimStart();
    const squares = (this.#unspaced(row) ?? row).slice(0, 2 * LIMITS.sokobanSide + 2);
    return { squares, foreign: [...squares].filter((square) => !this.#all.includes(square)).length };
  }

  /** Glyphs, or with one slip, at least twice as many of them: `WK?BGW`. */
  #isRow(line: string): boolean {
    const { squares, foreign } = this.#squares(line);
    const { wall } = this.#glyphs;
    if (foreign === 0) return true;
    if (squares.startsWith(";") || (NUMBERS.test(line) && !this.#all.includes(squares.charAt(0)))) return false;
    const isWalled =
      wall.includes(squares.charAt(0)) && wall.includes(squares.slice(-1)) && 2 * foreign < squares.length;
    return isWalled || (foreign === 1 && squares.replaceAll(" ", "").length > 2);
  }

  /** Where floor is a space, a line of as many spaces as the row beside it is long. */
  #isFloorRow(text: string, line: Line, above: Line | undefined): boolean {
    const { length } = asWritten(text, line);
    const beside = above ?? lineAt(text, line.end);
    return this.#glyphs.floor.includes(" ") && length > 2 && length === asWritten(text, beside).length;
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
    const count = (...kinds: string[]) => [...all].filter((glyph) => kinds.some((kind) => kind.includes(glyph))).length;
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
  const [empty] = Object.entries({ ...board, ...moves }).find(([, spellings]) => spellings?.length === 0) ?? [];
  if (empty) return `${empty} has no spelling`;
  return (board && glyphFault(board)) ?? (moves && stepFault(moves));
}

/** Each spelling, after what it stands for. */
function entriesOf(meanings: DeclaredGlyphs | DeclaredSteps): [meaning: string, sign: string][] {
  const entries: [string, Spellings | undefined][] = Object.entries(meanings);
  return entries.flatMap(([meaning, spellings = []]) =>
    [spellings].flat().map((sign): [string, string] => [meaning, sign]),
  );
}

function glyphFault(glyphs: DeclaredGlyphs): string | undefined {
  const entries = entriesOf(glyphs);
  for (const [meaning, glyph] of entries) {
    const subject = `the glyph for ${meaning}, ${quoted(glyph)},`;
    if (glyph === " " && meaning !== "floor") return `${subject} is a space, which only floor may be`;
    if (!/^[!-~\u00a1-\ud7ff ]$/.test(glyph) || /[^\S ]/.test(glyph)) return `${subject} is not one visible character`;
    if (glyph === "|") return `${subject} is kept for the course's boards, where it stands between squares`;
  }
  return clash(entries);
}

function stepFault(steps: DeclaredSteps): string | undefined {
  const entries = entriesOf(steps).map(([way, name]): [string, string] => [way, name.toLowerCase()]);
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
