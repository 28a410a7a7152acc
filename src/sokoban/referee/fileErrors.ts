import type { DeclaredNotation, DeclaredSteps } from "../../shared/core/DeclaredNotation.js";
import type { Place } from "../../shared/core/Diagnostic.js";
import { GameError } from "../../shared/core/GameError.js";
import type { Source } from "../../shared/core/Source.js";
import { indented, linesOf, tidied } from "../../shared/text/lines.js";
import { figure, plural } from "../../shared/text/words.js";
import type { Level } from "../io/Level.js";
import type { LevelFile } from "../io/LevelFile.js";
import type { Survey } from "../io/Log.js";
import type { FoundBoard, Outline } from "../io/Outline.js";
import { MIN_ROWS } from "../io/xsb/xsbBoard.js";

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
export function noBoard({ name }: Source, { size }: Survey, row: Place | undefined): GameError {
  if (row) {
    return new GameError("no-board", `this looks like a row of a board, but a board has at least ${MIN_ROWS} rows`, {
      place: row,
      help: "put a row of walls above it and another below it, with no blank line between the rows",
    });
  }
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

/** A file with boards and no log. Text below a lone board may have been meant as one. */
export function noMoves(
  source: Source,
  { boards, firstNote }: Outline,
  level: FoundBoard | undefined,
  { moves }: DeclaredNotation = {},
): GameError {
  const message = level
    ? `level ${level.number} of ${source.name} has no moves`
    : `${source.name} holds ${plural(boards.length, "board")} but no moves`;
  const note = boards.length === 1 ? firstNote : undefined;
  const form = moves ? stepsInWords(moves) : "a header and moves such as W(N;1), or letters such as uuRRd";
  const help = `write the moves below their board${note ? `, as ${form}` : ""}`;
  return new GameError("no-moves", `${message}, so there is nothing to check`, {
    place: note && source.place(note.offset, note.text.length),
    label: note && "this was taken for a note",
    help: `${help}, or check a file of moves and name this one with --board`,
    libraryHelp: `${help}, or give this text as the board of another`,
  });
}

/** A file with neither a board nor a log. */
export function notAGame(source: Source, { moves }: DeclaredNotation = {}): GameError {
  const [first] = linesOf(tidied(source.text));
  const place = first ? source.place(indented(first), first.text.trimStart().length) : source.place(0);
  if (moves) {
    return new GameError("syntax", "expected moves, but found none", {
      place,
      help: `a log is ${stepsInWords(moves)}`,
    });
  }
  return new GameError("syntax", 'expected a header such as "4 8,8", or LURD moves, but found neither', {
    place,
    help: "a log is a header (moves, then width,height) and moves such as W(N;1), or letters such as uuRRd",
  });
}

function stepsInWords({ up, down, left, right }: DeclaredSteps): string {
  return `a list of steps: ${up} for up, ${down} for down, ${left} for left and ${right} for right`;
}

/** A file that brings a board of its own, when another was asked for, or one of a collection. */
export function otherBoard(own: FoundBoard, given: Level | LevelFile): GameError {
  const [wanted, file] = "file" in given ? ["the one", given.file] : ["every one", given.source.name];
  return new GameError("other-board", `the board in this file differs from ${wanted} in ${file}`, {
    place: own.place(),
    help: `remove this board: the moves must work on the one in ${file}`,
  });
}

/** A log that says nothing of which level of a collection it is for. */
export function unpaired({ source, count }: LevelFile): GameError {
  const help = "put its level's title or Level N on the line above the log, or name its file so";
  return new GameError("no-level", `${source.name} holds ${plural(count, "level")}, and none was picked`, {
    help: `${help}; or name a level by its title or its position, as in --level 1`,
    libraryHelp: `${help}; or pick a level by its title or its position`,
  });
}

/** A file past a limit on its steps or squares. */
export function tooMany(what: "steps" | "squares", limit: number, place?: Place): GameError {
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
