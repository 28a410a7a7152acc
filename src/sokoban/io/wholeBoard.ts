// Part of a board is never played as the whole: on half of a board, a wrong log may pass and a right one fail.

import { GameError } from "../../shared/engine/GameError.js";
import type { Source } from "../../shared/engine/Source.js";
import type { Line, Span } from "../../shared/engine/text/lines.js";
import { indented, lineAt, lineBefore } from "../../shared/engine/text/lines.js";
import type { Board } from "../Board.js";
import { enclosure } from "../enclosure.js";
import type { DeclaredBoards } from "./declared/DeclaredBoards.js";
import type { Notation } from "./FoundBoard.js";
import { LETTER } from "./lurd/Spelling.js";
import { isXsbRow } from "./xsb/xsbBlock.js";
import { TITLE_HELP } from "./xsb/xsbBoard.js";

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
export function requireWhole(source: Source, text: string, block: BoardBlock, board: Board): void {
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
