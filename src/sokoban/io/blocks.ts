import { GameError } from "../../shared/core/GameError.js";
import type { Source } from "../../shared/core/Source.js";
import { blanked, indented, type Line, lineAt, lineBefore, lineStart, type Span } from "../../shared/text/lines.js";
import type { Board } from "../Board.js";
import { enclosure } from "../enclosure.js";
import { courseBoardEnd, readCourseBoard } from "./course/courseBoard.js";
import type { Dialect } from "./Dialect.js";
import type { DeclaredBoards } from "./declared/DeclaredBoards.js";
import type { FoundBoard, Notation } from "./Outline.js";
import { unwalled, WALL_ADDED } from "./xsb/outerWall.js";
import { isXsbRow, xsbBlockAt } from "./xsb/xsbBlock.js";
import { DROPPED, readXsbBoard } from "./xsb/xsbBoard.js";

/** The lines of one board. */
export interface BoardBlock extends Span {
  readonly notation: Notation;
  readonly declared?: DeclaredBoards | undefined;
  /** False for XSB rows with no player, which a course game file takes for a comment. */
  readonly isPlayable: boolean;
}

/** Blanks the `>` marks that mail puts before quoted lines. Every offset stays as it was. */
export function unquoted(text: string): string {
  const first = text.indexOf(">");
  // One mark in all, with no text set apart after it, is more likely a slip: `>rRR`.
  if (first < 0 || (first === text.lastIndexOf(">") && text[first + 1] !== " ")) return text;
  return blanked(text, /^[ \t]*>(?:[ >]*>)?/gm, DROPPED);
}

/** Every board in the usual glyphs has one of these on its first line. */
const CLUES = "#*|B";
const CLUE = new RegExp(`[${CLUES}]`);

/** Makes the function that gives the board that starts at a line, if one does. It must be given lines in order. */
export function boardSpotter(text: string, { boards }: Dialect): (line: Line) => BoardBlock | undefined {
  // Lines that looked like a board and were not are not looked at again, which keeps a scan linear.
  let notDeclaredUntil = 0;
  let notXsbUntil = 0;
  return (line) => {
    const { start } = line;
    const hasClue = CLUE.test(line.text);
    const courseEnd = hasClue ? courseBoardEnd(text, line) : undefined;
    if (courseEnd !== undefined) return { start, end: courseEnd, notation: "course", isPlayable: true };

    const declared = start >= notDeclaredUntil ? boards?.blockAt(text, line) : undefined;
    if (declared?.isBoard) return { ...declared, notation: "xsb", declared: boards, isPlayable: true };
    if (declared) notDeclaredUntil = declared.end;

    const xsb = hasClue && start >= notXsbUntil ? xsbBlockAt(text, line) : undefined;
    if (xsb?.isBoard) return { start, end: xsb.end, notation: "xsb", isPlayable: xsb.hasPlayer };
    if (xsb) notXsbUntil = xsb.end;
    return undefined;
  };
}

/** Whether a board could begin anywhere from `start` on. In a long log this is far quicker than `nextBoardLine`. */
export function mayHoldBoard(text: string, start: number, { boards }: Dialect): boolean {
  return boards !== undefined || [...CLUES].some((clue) => text.includes(clue, start));
}

/** The start of the next line, from `start` on, that could begin a board. */
export function nextBoardLine(text: string, start: number, { boards }: Dialect): number {
  if (boards) return start;
  const clue = text.slice(start).search(CLUE);
  return clue < 0 ? text.length : lineStart(text, start + clue);
}

/** The outline's entry for a block. */
export function foundBoard(source: Source, text: string, block: BoardBlock, number: number): FoundBoard {
  const { notation, declared } = block;
  return {
    number,
    title: null,
    notation,
    legend: declared?.legend,
    place() {
      const top = lineAt(text, block.start);
      return source.place(indented(top), top.text.trimStart().length);
    },
    rows: () => `${text.slice(block.start, block.end).replace(/\r\n?/g, "\n").replace(/\n$/, "")}\n`,
    read() {
      if (declared) return declared.read(source, text, block);
      return notation === "course" ? readCourseBoard(source, text, block) : readWholeXsb(source, text, block);
    },
  };
}

/**
 * A board that is open toward more rows, one line away, has been cut in two. Playing on a half could pass a wrong log.
 */
function readWholeXsb(source: Source, text: string, block: Span): Board {
  const board = readXsbBoard(source, text, block);
  const above = lineBefore(text, block.start);
  const below = lineAt(text, block.end);
  const sides = [
    { gap: above, beyond: above && lineBefore(text, above.start), y: board.height - 1 },
    { gap: below, beyond: lineAt(text, below.end), y: 0 },
  ];
  for (const { gap, beyond, y } of sides) {
    if (!gap || !beyond || !isXsbRow(beyond) || !enclosure(board).some((square) => square.y === y)) continue;
    throw new GameError("bad-board", "this line is not a row, and cuts the board in two", {
      place: source.place(indented(gap), gap.text.length),
      help: "remove or correct it; a row starts and ends with a wall, and an empty one is written as -",
    });
  }
  return lineAt(source.text, block.end).text.trim() === WALL_ADDED ? unwalled(board) : board;
}
