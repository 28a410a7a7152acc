import { GameError } from "../../../shared/core/GameError.js";
import type { Source } from "../../../shared/core/Source.js";
import { indented, lineBefore } from "../../../shared/text/lines.js";
import { type BoardBlock, foundBoard, nextBoardLine, scanBlocks } from "../blocks.js";
import type { Outline } from "../Outline.js";
import { CourseLog, type Header } from "./CourseLog.js";
import { resemblesCourseMove } from "./lookalikes.js";

/** Below the header, text is an error, but for a line that plainly announces the board under it. */
const LABEL = /^[\s;]*([a-z]{2,} ){0,2}(board|level|map)( \d+)?:?$/i;

/** Outlines the course's game file: one log, and perhaps a board above or below it. Throws a GameError. */
export function outlineGameFile(source: Source, text: string, header: Header): Outline {
  let block: BoardBlock | undefined;
  scanBlocks(
    text,
    (next) => {
      if (!next.isPlayable) return;
      if (block) {
        throw new GameError("bad-board", "a game file holds one board, and this is a second", {
          place: foundBoard(source, text, next, 2, null).place(),
          help: "keep the starting board only, with nothing between its rows",
        });
      }
      block = next;
    },
    (line) => {
      if (line.end > header.start) return nextBoardLine(text, line.end);
      if (/^\s*(#|\/\/)/.test(line.text) || !resemblesCourseMove(line.text)) return line.end;
      throw new GameError("syntax", "this move stands above the header", {
        place: source.place(indented(line), line.text.trimStart().length),
        help: "put the header first and every move below it; if this line is a title, start it with #",
      });
    },
  );
  const above = block && lineBefore(text, block.start);
  const skipped =
    block && above && above.start > header.end && LABEL.test(above.text) ? { ...block, start: above.start } : block;
  const board = block && foundBoard(source, text, block, 1, null);
  return {
    boards: board ? [board] : [],
    logs: [{ log: new CourseLog(source, text, header, skipped), title: null, board }],
  };
}
