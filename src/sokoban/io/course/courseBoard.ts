import { GameError } from "../../../shared/engine/GameError.js";
import { LIMITS } from "../../../shared/engine/limits.js";
import type { Source } from "../../../shared/engine/Source.js";
import { indented, type Line, lineAt, linesOf, type Span } from "../../../shared/engine/text/lines.js";
import { found, plural } from "../../../shared/engine/text/words.js";
import type { Board } from "../../Board.js";
import { boardTooLarge, Legend } from "../Legend.js";

/** The course's glyphs. */
export const COURSE = new Legend({
  wall: "#",
  floor: "_",
  player: "O",
  crate: "X",
  storage: "+",
  "stored crate": "*",
  "stored player": "@",
});

/** A row's glyphs, and the offset of the first. */
interface Row {
  readonly glyphs: string;
  readonly start: number;
}

const ROW_START = /^\s*(?:\d+\s*)?\|(?:[^|]\|[^|](?:\||$)|(?: [#_OX+*@] \|){2})/;
/** A row with a typing mistake still has a cell somewhere. */
const ANY_CELL = /\|[#_OX+*@]\||^\s*(?:\d+\s*)?\|[#_OX+*@]/;
const AXIS = /^\s*0\s[\d\s]*$/;
const TENS = /^\s{20,}10[\d\s]*$/;

/** Whether a line starts like a row of the course's, which the rows of XSB also resemble. */
export function isCourseRow(line: string): boolean {
  return ROW_START.test(line);
}

/** If a course board starts at this line, where it ends, axis included. Blank lines between its rows mean nothing. */
export function courseBoardEnd(text: string, first: Line): number | undefined {
  if (!first.text.includes("|")) return undefined;
  // A mistyped top row belongs to the board too, and must not be lost as its title.
  const isTop = ROW_START.test(first.text) || (isRow(first) && ROW_START.test(lineAt(text, first.end).text));
  if (!isTop) return undefined;

  let last = first;
  for (const line of linesOf(text, { start: first.end, end: text.length })) {
    if (AXIS.test(line.text)) {
      const tens = lineAt(text, line.end);
      return TENS.test(tens.text) ? tens.end : line.end;
    }
    const isApart = line.start !== last.end;
    const startsAnother = isApart && labelOf(last) === 0 && labelOf(line) !== 1;
    // Text between two rows whose labels run on is taken in, to fail the board rather than cut it in two.
    const isBetween = () => labelOf(lineAt(text, line.end)) === labelOf(last) - 1;
    if (isRow(line) ? startsAnother : !isBetween()) break;
    last = line;
  }
  return last.end;
}

/** A row's label, or NaN. */
function labelOf({ text }: Line): number {
  return Number(/^\s*(\d+)\s*\|/.exec(text)?.[1]);
}

function isRow({ text }: Line): boolean {
  return ROW_START.test(text) || (ANY_CELL.test(text) && !/^\s*(;|\/\/)/.test(text));
}

/** Reads the board that `courseBoardEnd` found. Labels are for the eye and are not checked. Throws a GameError. */
export function readCourseBoard(source: Source, text: string, span: Span): Board {
  const rows: Row[] = [];
  for (const line of linesOf(text, span)) {
    if (AXIS.test(line.text)) break;
    const row = readRow(source, line);
    const width = (rows[0] ?? row).glyphs.length;
    if (row.glyphs.length !== width) {
      throw new GameError(
        "bad-board",
        `this row has ${plural(row.glyphs.length, "square")}, but the top row has ${width}`,
        {
          place: source.place(indented(line), line.text.length),
          help: "make every row the same length",
        },
      );
    }
    if (rows.push(row) > LIMITS.sokobanSide) throw boardTooLarge(source.place(indented(line)));
  }
  return COURSE.read(
    rows.map(({ glyphs }) => glyphs),
    (row, column) => source.place((rows[row] as Row).start + 2 * column),
  );
}

function readRow(source: Source, line: Line): Row {
  const { text, start } = line;
  const first = text.search(/[^\s\d]/);
  if (text.length - first > 2 * LIMITS.sokobanSide + 1) throw boardTooLarge(source.place(indented(line)));
  let glyphs = "";
  for (let at = first; ; at += 2) {
    if (text[at] !== "|") {
      throw new GameError("bad-board", `expected "|" in this row, found ${found(`${text}\n`, at)}`, {
        place: source.place(start + at),
        help: "a row has one character between each two bars, as in 2|#|O|X|_|#|",
      });
    }
    if (at === text.length - 1) return { glyphs, start: start + first + 1 };
    glyphs += text[at + 1];
  }
}

/** Writes a board as the course does, with no final newline. */
export function writeCourseBoard(board: Board): string {
  return grid(COURSE.write(board), 0, 0).join("\n");
}

/**
 * Draws rows of glyphs between bars, with axes that put (`left`,`bottom`) at the bottom left.
 * The axis has room for last digits only, so a second line names each tenth column.
 */
export function grid(rows: readonly string[], left: number, bottom: number): string[] {
  const top = bottom + rows.length - 1;
  const margin = String(top).length;
  const lines = rows.map((row, index) => `${String(top - index).padStart(margin)}|${row.split("").join("|")}|`);
  let units = " ".repeat(margin);
  let tens = "";
  for (let x = left; x < left + (rows[0] as string).length; x++) {
    if (x > 0 && x % 10 === 0) tens = tens.padEnd(units.length + 1) + x;
    units += ` ${x % 10}`;
  }
  return tens ? [...lines, units, tens] : [...lines, units];
}
