import { GameError } from "../../shared/core/GameError.js";
import type { Source } from "../../shared/core/Source.js";
import { indented, linesOf, tidied } from "../../shared/text/lines.js";
import { figure, plural } from "../../shared/text/words.js";
import type { Level } from "../io/Level.js";
import type { Survey } from "../io/Log.js";
import type { FoundBoard } from "../io/Outline.js";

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
    sample: size && SAMPLE_BOARD,
  });
}

/** A file with boards and no log. */
export function noMoves({ name }: Source, boards: number, level: FoundBoard | undefined): GameError {
  const message = level
    ? `level ${level.number} of ${name} has no moves`
    : `${name} holds ${plural(boards, "board")} but no moves`;
  return new GameError("no-moves", `${message}, so there is nothing to check`, {
    help: "write the moves below their board, or check a file of moves and name this one with --board",
  });
}

/** A file with neither a board nor a log. */
export function notAGame(source: Source): GameError {
  const [first] = linesOf(tidied(source.text));
  return new GameError("syntax", 'expected a header such as "4 8,8", or LURD moves, but found neither', {
    place: first ? source.place(indented(first), first.text.trimStart().length) : source.place(0),
    help: "a log is a header (moves, then width,height) and moves such as W(N;1), or letters such as uuRRd",
  });
}

/** A file that brings a board of its own, when another was asked for. */
export function otherBoard(own: FoundBoard, given: Level): GameError {
  return new GameError("other-board", `the board in this file differs from the one in ${given.file}`, {
    place: own.place(),
    help: `remove this board: the moves must work on the one in ${given.file}`,
  });
}

/** A header whose size is not the board's. */
export function wrongSize({ width, height, place }: NonNullable<Survey["size"]>, { board, file }: Level): GameError {
  const actual = `${board.width},${board.height}`;
  return new GameError(
    "board-size",
    `the header says the board is ${width},${height}, but the one in ${file} is ${actual}`,
    {
      place,
      help: `if that is the right board, end the header with ${actual}: its width, then its height`,
    },
  );
}

/** A file past a limit on its steps or squares. */
export function tooMany(what: "steps" | "squares", limit: number, place?: ReturnType<Source["place"]>): GameError {
  const counted = what === "steps" ? "with run lengths written out" : "counting a board once for each of its logs";
  return new GameError(
    "too-large",
    `there are more than ${figure(limit)} ${what}, ${counted}, which is the limit for one file`,
    {
      place,
      help: place ? "look for a mistyped count; if this line is a title, start it with ;" : "split the file",
    },
  );
}
