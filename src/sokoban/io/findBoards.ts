import { GameError } from "../../shared/engine/GameError.js";
import { LIMITS, tooMany } from "../../shared/engine/limits.js";
import type { Source } from "../../shared/engine/Source.js";
import { indented, type Line, lineAt, lineBefore, lineStart, type Span } from "../../shared/engine/text/lines.js";
import { type Board, enclosure } from "../Board.js";
import { courseBoardEnd, readCourseBoard } from "./course/courseBoard.js";
import type { DeclaredBoards } from "./declared.js";
import type { FoundBoard, Notation } from "./Legend.js";
import { LETTER } from "./lurd/Spelling.js";
import { isXsbRow, xsbBlockAt } from "./xsb/xsbBlock.js";
import { readXsbBoard, TITLE_HELP, unwalled, WALL_ADDED } from "./xsb/xsbBoard.js";

/** Every board in the usual glyphs has one of these on its first line. */
const CLUE = /[#*|B]/g;

/**
 * Finds the lines of each board in a text. Boards in `declared` glyphs are looked for before XSB. Throws `too-large`.
 */
export function findBoards(text: string, declared: DeclaredBoards | undefined): BoardBlock[] {
  const blocks: BoardBlock[] = [];
  // Lines that proved to be no board are not looked at again, which keeps the time linear.
  let notDeclaredUntil = 0;
  let notXsbUntil = 0;
  let around = { start: 0, end: text.length };
  let last: BoardBlock | undefined;
  const add = (block: Omit<BoardBlock, "around">, hasPlayer: boolean) => {
    blocks.push(Object.assign(block, { around }));
    if (!hasPlayer) return;
    if (last) last.around.end = block.top;
    last = blocks.at(-1);
    around = { start: block.end, end: text.length };
  };
  for (let start = 0; start < text.length; ) {
    CLUE.lastIndex = start;
    if (!declared && !CLUE.test(text)) break;
    const line = lineAt(text, declared ? start : lineStart(text, CLUE.lastIndex - 1));
    start = line.start;

    const courseEnd = courseBoardEnd(text, line);
    const own = courseEnd === undefined && start >= notDeclaredUntil ? declared?.blockAt(text, line) : undefined;
    const xsb = courseEnd === undefined && !own?.isBoard && start >= notXsbUntil ? xsbBlockAt(text, line) : undefined;
    if (courseEnd !== undefined) {
      const hasPlayer = /\|[O@]\|/.test(text.slice(start, courseEnd));
      add({ top: start, start, end: courseEnd, notation: "course", isPlayable: true }, hasPlayer);
    } else if (own?.isBoard) {
      add({ ...own, top: start, notation: "xsb", declared, isPlayable: true }, true);
    } else if (xsb?.isBoard) {
      add({ top: start, start, end: xsb.end, notation: "xsb", isPlayable: xsb.hasPlayer }, xsb.hasPlayer);
    }
    if (blocks.length > LIMITS.entries) throw tooMany("levels", LIMITS.entries);

    notDeclaredUntil = own && !own.isBoard ? own.end : notDeclaredUntil;
    notXsbUntil = xsb?.end ?? notXsbUntil;
    start = Math.max(line.end, blocks.at(-1)?.end ?? 0);
  }
  return blocks;
}

/** The board in a block, to be read when it is needed. */
export function foundBoard(
  source: Source,
  text: string,
  block: BoardBlock,
  number: number,
  title: string | null,
  start = block.top,
): FoundBoard {
  const { notation, declared } = block;
  return {
    number,
    title,
    offset: block.start,
    start,
    notation,
    legend: declared?.legend,
    place() {
      const top = lineAt(text, block.start);
      return source.place(indented(top), top.text.trimStart().length);
    },
    rows: () => `${text.slice(block.start, block.end).replace(/\r\n?/g, "\n").replace(/\n$/, "")}\n`,
    read() {
      const read = declared?.read.bind(declared) ?? (notation === "course" ? readCourseBoard : readXsbBoard);
      const board = read(source, text, block);
      requireWhole(source, text, block, board);
      const isWalled = notation === "xsb" && !declared && lineAt(source.text, block.end).text.trim() === WALL_ADDED;
      return isWalled ? unwalled(board) : board;
    },
  };
}

// Part of a board is never played as the whole: on half of a board, a wrong log may pass and a right one fail.

/** The lines of one board. */
export interface BoardBlock extends Span {
  readonly notation: Notation;
  /** Where its text starts, which is at a size line above its rows if it has one. */
  readonly top: number;
  readonly declared?: DeclaredBoards | undefined;
  /** False for XSB rows with no player, which a course game file takes for a comment. */
  readonly isPlayable: boolean;
  /** The text from the board above it to the board below it. Rows with no player count as no board. */
  readonly around: { start: number; end: number };
}

const COMMENT = /^\s*(?:;|\/\/|::|\/\*)/;
/** In the course's notation a line such as `#######` is a comment too, unless it has a piece in it. */
const COURSE_COMMENT = /^\s*#[^OX+@$]*$/;
/** Two different letters side by side. */
const WORD = new RegExp(`([${LETTER}\\u3040-\\ud7ff])(?!\\1)[${LETTER}\\u3040-\\ud7ff]`, "i");
/** A crate with more of its row before it. */
const CRATE_IN_ROW = { xsb: /^[^\S\r\n]*[^\s;$].*\$(?!\d)/m, course: /[^\w\s]X\W{1,2}[#_OX+*@]\W|\|X\|/ };

/** Throws `bad-board` if more of the board may lie outside the `block` from which it was read. */
function requireWhole(source: Source, text: string, block: BoardBlock, board: Board): void {
  const { notation, declared, top, end, around } = block;
  const fault = (line: Line, message: string, help: string) =>
    new GameError("bad-board", message, { place: source.place(indented(line), line.text.length), help });
  const [above, below] = [lineBefore(text, top), lineAt(text, end)];
  const sides = [
    {
      touching: above,
      next: above && lineBefore(text, above.start),
      start: around.start,
      end: top,
      y: board.height - 1,
    },
    { touching: below, next: lineAt(text, below.end), start: end, end: around.end, y: 0 },
  ];
  for (const { touching, next, y, ...span } of sides) {
    if (!touching || span.start >= span.end) continue;
    if (isStrayRow(touching.text, block))
      throw fault(
        touching,
        "this line has walls and touches the board, but is not a row",
        `correct it, or ${TITLE_HELP}`,
      );
    if (declared) continue;

    // Rows that stand further off can be the board's only where its wall is open toward them.
    const isOpen = () => enclosure(board).some((square) => square.y === y);
    if (notation === "xsb" && next && isXsbRow(next) && isOpen()) {
      const help = "remove or correct it; a row starts and ends with a wall, and an empty one is written as -";
      throw fault(touching, "this line is not a row, and cuts the board in two", help);
    }
    const beyond = text.slice(span.start, span.end);
    const crateAt = beyond.includes(notation === "xsb" ? "$" : "X") ? beyond.search(CRATE_IN_ROW[notation]) : -1;
    if (crateAt >= 0 && isOpen()) {
      const message = "this line has a crate and is no part of the board, whose wall is open on this side";
      const help = "write all the rows alike, with nothing between them; if this line is a note, start it with ;";
      throw fault(lineAt(text, span.start + crateAt), message, help);
    }
  }
}

/** Whether a line has walls and no word, and so can be no title, key, comment or log. The `#` of `#12` is no wall. */
function isStrayRow(line: string, { notation, declared }: BoardBlock): boolean {
  if (COMMENT.test(line) || (notation === "course" && COURSE_COMMENT.test(line))) return false;
  if (declared) return declared.hasWalls(line) && !WORD.test(declared.withoutGlyphs(line));
  return /#(?!\d)[^#]*#(?!\d)/.test(line) && !WORD.test(line.replace(notation === "course" ? /[OX]/g : /[pb]/g, " "));
}
