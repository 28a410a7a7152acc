import { GameError, orError } from "../../../shared/engine/GameError.js";
import { LIMITS } from "../../../shared/engine/limits.js";
import { Source } from "../../../shared/engine/Source.js";
import { indented, type Line, linesOf, type Span } from "../../../shared/engine/text/lines.js";
import { found } from "../../../shared/engine/text/words.js";
import { Board, notASquare } from "../../Board.js";
import { boardTooLarge, Legend, type PlaceOf } from "../Legend.js";
import { alphabet, expand, measure } from "../runLength.js";

/** The community's glyphs. */
export const XSB = new Legend({
  wall: "#",
  floor: " -_",
  player: "@p",
  crate: "$b",
  storage: ".",
  "stored crate": "*B",
  "stored player": "+P",
});

/** Fewer rows than this are text, not a board. */
export const MIN_ROWS = 3;
/** Finds a character that no line of a board has. */
export const FOREIGN = /[^#@+$*.pPbB _\-\d()|]/;
/** Finds a row, among several joined by bars, whose first or last piece is neither a wall nor a stored crate. */
export const OPEN_END = /(?<=^|\|)[ _\-\d()]*[@+$.pPb]|[@+$.pPb](?=[ _\-\d()]*(?:\||$))/;

/** Rows that each start and end with a wall. Nearly every board is just that, and is then taken in one go. */
const WALLED_ROWS = /(?: *#[#@+$*. _-]*#\r?\n){3,1000}/y;

/** Where the walled rows end that start at an offset, if a board's worth do. */
export function endOfWalledRows(text: string, start: number): number | undefined {
  WALLED_ROWS.lastIndex = start;
  return WALLED_ROWS.test(text) ? WALLED_ROWS.lastIndex : undefined;
}

/** What blanks mail's `>` marks. Unlike a space it is no indent: a row starts after it. */
export const DROPPED = "\v";

/** What to do about a board in glyphs that we do not know. */
export const OTHER_GLYPHS = "declare others with --notation FILE, or under notation in an assignment";

/** What to do about text that touches a board. */
export const TITLE_HELP =
  "if this line is a title or a comment, start it with ; or put a blank line between it and the board";
const ALPHABET = alphabet("#@+$*.pPbB _-|", (glyph) => glyph.replace(/[_-]/, " ").charCodeAt(0));
const MAX_SYMBOLS = LIMITS.sokobanSide * (LIMITS.sokobanSide + 1);

/** Reads the lines of one board, plain or with run lengths. Throws a GameError. */
export function readXsbBoard(source: Source, text: string, span: Span): Board {
  const written = text.slice(span.start, span.end);
  const lineOf = (row: number) => [...linesOf(text, span)][row] as Line;
  const lines = written.trimEnd().split(/\r\n?|\n/, LIMITS.sokobanSide + 1);
  if (lines.length > LIMITS.sokobanSide) throw boardTooLarge(source.place(span.start + written.search(/\S/)));
  if (isSpacedOut(lines)) {
    throw new GameError("bad-board", "this board seems to have a space between its squares", {
      place: source.place(indented(lineOf(0)), lineOf(0).text.trimStart().length),
      help: "a space is floor: write each row as in #@$.#",
    });
  }
  // Most boards are rows that start and end with a wall, at least one of them at the margin, and need no more care.
  if (endOfWalledRows(text, span.start) === span.end && /^#/m.test(written)) {
    return XSB.read(lines, (row, column) => source.place(lineOf(row).start + column));
  }
  // Most others have nothing but glyphs, so their lines are their rows.
  if (!/[^#@+$*.pPbB _\-\r\n]/.test(written))
    return readXsbRows(lines, (row, column) => source.place(lineOf(row).start + column));

  const unquoted = [...linesOf(text, span)].map((line) => {
    const dropped = line.text.lastIndexOf(DROPPED) + 1;
    return { ...line, start: line.start + dropped, text: line.text.slice(dropped) };
  });
  const all = withoutRowNumbers(source, unquoted);
  const indent = commonIndent(all);
  const rows: { glyphs: string; start: number; isPlain: boolean }[] = [];
  let room = MAX_SYMBOLS;
  for (const line of all) {
    const start = line.start + indent;
    const plain = line.text.slice(indent);
    const foreign = plain.search(FOREIGN);
    if (foreign >= 0) throw mistyped(source, start + foreign, plain, foreign);
    const glyphs = expanded(source, text, { start, end: start + plain.length }, room, all.length > 1);
    room -= glyphs.length;
    for (const row of glyphs.replace(/\|$/, "").split("|"))
      rows.push({ glyphs: row, start, isPlain: row.length === plain.length });
  }
  return readXsbRows(
    rows.map(({ glyphs }) => glyphs),
    (row, column) => {
      const { start, isPlain } = rows[row] as (typeof rows)[number];
      return source.place(isPlain ? start + column : start);
    },
  );
}

/** Whether every second column is blank, as in `# @ $ . #` below `# # # # #`. No wall could then enclose the player. */
function isSpacedOut(lines: readonly string[]): boolean {
  const [top = ""] = lines;
  const left = top.indexOf("# # #");
  return left >= 0 && lines.every((line) => line.split("").every((glyph, x) => glyph === " " || (x - left) % 2 === 0));
}

/** One line with its run lengths written out, which may come to `room` glyphs. Throws a GameError. */
function expanded(source: Source, text: string, { start, end }: Span, room: number, hasNeighbours: boolean): string {
  const runs = { source, text, start, end, alphabet: ALPHABET };
  const length = orError(() => measure(runs));
  if (length instanceof GameError) {
    // Among plain rows, `#@ 0#` is a slip of the finger rather than a run length gone wrong.
    const isSlip = length.code === "syntax" && hasNeighbours && /^[ _-]*[#*]/.test(text.slice(start, end));
    throw isSlip
      ? new GameError("bad-board", "this line touches the board, but is not a row", {
          place: length.diagnostic.place,
          help: `correct it, or ${TITLE_HELP}`,
        })
      : length;
  }
  if (length > room) throw boardTooLarge(source.place(start));
  const codes = new Uint8Array(length);
  let filled = 0;
  expand(runs, (code) => {
    codes[filled++] = code;
  });
  return new TextDecoder().decode(codes);
}

/** Builds a board from rows with no run lengths, of which one at least has a piece. Floor around it is dropped. */
export function readXsbRows(rows: readonly string[], placeOf: PlaceOf): Board {
  const joined = rows.join("|").replace(/[_-]/g, " ");
  const open = OPEN_END.exec(joined);
  if (open) {
    const at = open.index + open[0].length - 1;
    const before = joined.slice(0, at).split("|");
    const end = before.at(-1)?.trim() ? "ends" : "starts";
    throw new GameError("bad-board", `this row ${end} with ${found(joined, at)}, not a wall`, {
      place: placeOf(before.length - 1, before.at(-1)?.length ?? 0),
      help: "the first and last piece of each row is a wall (#) or a stored crate (*)",
    });
  }

  const spaced = joined.split("|");
  let left = Number.POSITIVE_INFINITY;
  let top = -1;
  let bottom = 0;
  for (let row = 0; row < spaced.length; row++) {
    const glyphs = (spaced[row] as string).trimEnd();
    spaced[row] = glyphs;
    if (!glyphs) continue;
    left = Math.min(left, glyphs.length - glyphs.trimStart().length);
    if (top < 0) top = row;
    bottom = row;
  }
  const inner = spaced.slice(top, bottom + 1);
  return XSB.read(left > 0 ? inner.map((row) => row.slice(left)) : inner, (row, column) =>
    placeOf(top + row, left + column),
  );
}

/** The length of the white space that all lines start with. */
function commonIndent(lines: readonly Line[]): number {
  const { text } = lines[0] as Line;
  let length = 0;
  while (/\s/.test(text.charAt(length)) && lines.every((line) => line.text[length] === text[length])) length++;
  return length;
}

function mistyped(source: Source, offset: number, written: string, index: number): GameError {
  const help = /[a-z]{3}/i.test(written) ? TITLE_HELP : `${XSB.help}; ${OTHER_GLYPHS}`;
  return notASquare(found(written, index), { place: source.place(offset), help });
}

/**
 * Writes a board with spaces for floor and none at the ends of rows. An empty row is `-`, as a blank would end the
 * board.
 */
export function writeXsbBoard(board: Board): string {
  return XSB.write(board)
    .map((row) => row.trimEnd() || "-")
    .join("\n");
}

/** Whether the board reads back from XSB as it is. A course board with no wall around it does not. */
export function fitsXsb(board: Board): boolean {
  const text = writeXsbBoard(board);
  const back = orError(() => readXsbBoard(new Source("", text), text, { start: 0, end: text.length }));
  return board.height >= MIN_ROWS && back instanceof Board && back.equals(board);
}

/** A number, and what parts it from its row: `2|`, `2:`, `2.`, `2)`, a tab, a space or nothing. */
const ROW_NUMBER = /^\s*(\d+)( ?\|| ?:|[.)](?=[ _-]*#)|\t| |)/;

/**
 * A board's lines without the numbers that count its rows, as in `1|#####`. They would otherwise be read as run
 * lengths, and stretch the board. Throws `bad-board` where numbers seem to count rows, but cannot safely be dropped.
 */
function withoutRowNumbers(source: Source, lines: readonly Line[]): readonly Line[] {
  const numbers = lines.map(({ text }) => ROW_NUMBER.exec(text));
  const values = numbers.map((number) => Number(number?.[1]));
  const step = (values[1] ?? Number.NaN) - (values[0] as number);
  const runsOn = Math.abs(step) === 1 && values.every((value, row) => value === (values[0] as number) + step * row);
  const marked = lines.find((_, row) => /[^ ]/.test(numbers[row]?.[2] ?? ""));
  // Rows with run lengths, such as `3#`, `4#@#` and `5#`, may also count up. But nobody writes a run of 0 or 1.
  const isApart = numbers.every((number) => number?.[2]);
  const isCounted = runsOn && (isApart || values.some((value) => value <= 1));
  if (!isCounted && !marked) return lines;

  // With only spaces after `9` and `10`, where the rows start is known only if the numbers end in one column.
  const widths = numbers.map((number) =>
    number ? number[0].length - (isApart ? 0 : (number[2] as string).length) : 0,
  );
  const isAligned = numbers.every((number) => /[^ ]/.test(number?.[2] ?? "")) || new Set(widths).size === 1;
  if (isCounted && isAligned) {
    return lines.map(({ text, start, end }, row) => {
      const width = widths[row] as number;
      return { text: text.slice(width), start: start + width, end };
    });
  }
  const line = marked ?? (lines[0] as Line);
  const problem = isCounted ? "do not end in one column" : "do not count its rows one by one";
  throw new GameError("bad-board", `the numbers before the rows of this board ${problem}`, {
    place: source.place(indented(line), ROW_NUMBER.exec(line.text)?.[1]?.length),
    help: "remove the row numbers, or write each as in 1|#####",
  });
}

/** The comment below a board that was given a wall only so that XSB could hold it. Other programs pass over it. */
export const WALL_ADDED = ":: the outer wall is not part of the board";

/** The board with a wall around it. It plays the same, as the edge already blocks like a wall. */
export function walled(board: Board): Board {
  const wall = "#".repeat(board.width + 2);
  return Board.of([wall, ...board.rows().map((row) => `#${row}#`), wall], wall.length);
}

/** Undoes `walled`. A board that it cannot have made stays as it is. */
export function unwalled(board: Board): Board {
  const { width, height, player } = board;
  if (player.x === 0 || player.y === 0 || player.x === width - 1 || player.y === height - 1) return board;
  const rows = board.rows().map((row) => row.slice(1, -1));
  const inner = Board.of(rows.slice(1, -1), width - 2);
  return walled(inner).equals(board) ? inner : board;
}
