import { LIMITS, tooMany } from "../../shared/engine/limits.js";
import type { Source } from "../../shared/engine/Source.js";
import { indented, lineAt, lineStart } from "../../shared/engine/text/lines.js";
import { courseBoardEnd, readCourseBoard } from "./course/courseBoard.js";
import type { DeclaredBoards } from "./declared/DeclaredBoards.js";
import type { FoundBoard } from "./FoundBoard.js";
import type { BoardBlock } from "./wholeBoard.js";
import { requireWhole } from "./wholeBoard.js";
import { unwalled, WALL_ADDED } from "./xsb/outerWall.js";
import { xsbBlockAt } from "./xsb/xsbBlock.js";
import { readXsbBoard } from "./xsb/xsbBoard.js";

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
    blocks.push({ ...block, around });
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
): FoundBoard {
  const { notation, declared } = block;
  return {
    number,
    title,
    offset: block.start,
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
