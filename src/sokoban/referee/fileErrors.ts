import type { DeclaredNotation } from "../../shared/engine/DeclaredNotation.js";
import { GameError } from "../../shared/engine/GameError.js";
import type { LogLine } from "../../shared/engine/reading/Grammar.js";
import { noMovesFound } from "../../shared/engine/reading/notAGame.js";
import { isKeyLine } from "../../shared/engine/reading/titles.js";
import type { Source } from "../../shared/engine/Source.js";
import { plural } from "../../shared/engine/text/words.js";
import type { FoundBoard } from "../io/FoundBoard.js";
import type { Survey } from "../io/Log.js";
import type { Contents } from "../io/Parser.js";

/** How a log is written, for a message. */
export const USUAL_LOGS = 'a header such as "4 8,8" and moves such as W(N;1), or letters such as uuRRd';

/** A board that the example in the course's assignment, `W(N;1) P(E;2)`, solves. */
const SAMPLE_BOARD = `7|#|#|#|#|#|#|#|#|
6|#|_|_|_|_|_|_|#|
5|#|_|_|_|_|_|_|#|
4|#|_|_|_|_|_|_|#|
3|#|_|_|X|_|+|_|#|
2|#|_|O|_|_|_|_|#|
1|#|_|_|_|_|_|_|#|
0|#|#|#|#|#|#|#|#|
  0 1 2 3 4 5 6 7`;

/** A well-formed log with nothing to be played on. This is often a newcomer's first message. */
export function noBoard({ name }: Source, { size }: Survey): GameError {
  const kind = size ? ` for a board ${size.width} wide and ${size.height} high` : "";
  const help = [
    "a log does not say where the walls and crates are. Give its starting board in one of these ways:",
    "  - name it: --board FILE",
    "  - paste it into the game file, above or below the moves",
    "  - save it beside the game file, as board.txt",
  ];
  if (size) help.push("To try things out, use this sample board, which W(N;1) P(E;2) solves:");
  return new GameError("no-board", `the log in ${name} is well formed${kind}, but there is no board to play it on`, {
    help: help.join("\n"),
    libraryHelp: [
      help[0],
      "  - pass its text as the board",
      "  - put it above or below the moves",
      ...help.slice(4),
    ].join("\n"),
    sample: size && SAMPLE_BOARD,
  });
}

/** A file with no log. Of the `lines` around a lone board, one below it may have been meant as one. */
export function noMoves(
  { source, boards, grammar }: Contents,
  level: FoundBoard | undefined,
  lines: readonly LogLine[],
  { moves }: DeclaredNotation = {},
): GameError {
  const form = moves
    ? `a list of steps: ${moves.up} for up, ${moves.down} for down, ${moves.left} for left and ${moves.right} for right`
    : USUAL_LOGS;
  const [board] = boards;
  if (!board) return noMovesFound(grammar, form);
  const message = level
    ? `level ${level.number} of ${source.name} has no moves`
    : `${source.name} holds ${plural(boards.length, "board")} but no moves`;
  const note = lines.find((line) => line.kind === "note" && line.offset > board.offset && !isKeyLine(line));
  const help = `write the moves below their board${note ? `, as ${form}` : ""}`;
  return new GameError("no-moves", `${message}, so there is nothing to check`, {
    place: note && source.place(note.offset, note.text.length),
    label: note && "this was taken for a note",
    help: `${help}, or check a file of moves and name this one with --board`,
    libraryHelp: `${help}, or give this text as the board of another`,
  });
}
