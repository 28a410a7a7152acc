import { GameError } from "../../../shared/core/GameError.js";
import type { Source } from "../../../shared/core/Source.js";
import { indented, lineAt, lineBefore } from "../../../shared/text/lines.js";
import { type BoardBlock, boardSpotter, foundBoard, mayHoldBoard, nextBoardLine } from "../blocks.js";
import { isRunOfSteps } from "../collection/likeness.js";
import type { Dialect } from "../Dialect.js";
import type { Outline } from "../Outline.js";
import { CourseLog, type Header } from "./CourseLog.js";
import { resemblesCourseMove } from "./lookalikes.js";

/** Below the header, text is an error, but for a line that plainly announces the board under it. */
const LABEL = /^[\s;]*([a-z]{2,} ){0,2}(board|level|map)( \d+)?:?$/i;

/** Outlines the course's game file: one log, and perhaps a board above or below it. Throws a GameError. */
export function outlineGameFile(source: Source, text: string, header: Header, dialect: Dialect): Outline {
  const boardAt = boardSpotter(text, dialect);
  let block: BoardBlock | undefined;
  const end = mayHoldBoard(text, header.start, dialect) ? text.length : header.start;
  for (let start = 0; start < end; ) {
    const line = lineAt(text, start);
    const next = boardAt(line);
    if (next?.isPlayable && block) {
      throw new GameError("bad-board", "a game file holds one board, and this is a second", {
        place: foundBoard(source, text, next, 2).place(),
        help: "keep the starting board only, with nothing between its rows",
      });
    }
    if (next?.isPlayable) block = next;
    const isAbove = line.end <= header.start;
    if (!next && isAbove && holdsMoves(line.text.trimStart(), dialect)) {
      throw new GameError("syntax", "this move stands above the header", {
        place: source.place(indented(line), line.text.trimStart().length),
        help: "put the header first and every move below it; if this line is a title, start it with #",
      });
    }
    start = next?.end ?? (isAbove ? line.end : nextBoardLine(text, line.end, dialect));
  }
  const above = block && lineBefore(text, block.start);
  const skipped =
    block && above && above.start > header.end && LABEL.test(above.text) ? { ...block, start: above.start } : block;
  const board = block && foundBoard(source, text, block, 1);
  return {
    boards: board ? [board] : [],
    logs: [{ log: new CourseLog(source, text, header, skipped), title: null, board, notes: [], doubts: [] }],
  };
}

/** Whether a line that stands where titles do is rather a course move, or steps such as `rRRR`. */
function holdsMoves(line: string, { spelling }: Dialect): boolean {
  return !/^(#|\/\/)/.test(line) && (resemblesCourseMove(line) || isRunOfSteps(line, spelling));
}
