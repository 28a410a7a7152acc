import { GameError, orError } from "../../shared/engine/GameError.js";
import type { DeclaredNotation, Referee } from "../../shared/engine/Referee.js";
import type { Result } from "../../shared/engine/Result.js";
import type { Source } from "../../shared/engine/Source.js";
import { type Counts, type Game, NO_COUNTS } from "../Game.js";
import { MOVES } from "../io/course/courseMoves.js";
import { notationFault } from "../io/declared.js";
import { type Level, pickBoard, rulesOn } from "../io/Level.js";
import { NOTE_HELP } from "../io/lurd/LurdLog.js";
import { hasLog, Parser, readersOf } from "../io/Parser.js";
import { readRows } from "../io/rows.js";
import { writeBoard, writeLevel } from "../io/write.js";
import type { Move } from "../moves/Move.js";
import { judgeFile } from "./judgeFile.js";
import { partsIn } from "./parts.js";

const parsers = new WeakMap<Source, { readonly notation: DeclaredNotation | undefined; readonly parser: Parser }>();

/** Grading asks several things about a file, and it is parsed only once for all of them. */
function parserOf(source: Source, notation: DeclaredNotation | undefined): Parser {
  const known = parsers.get(source);
  const parser = known && known.notation === notation ? known.parser : new Parser(source, notation);
  parsers.set(source, { notation, parser });
  return parser;
}

/** Sokoban's referee: text in, results out. */
export const referee: Referee<Level, Game, Move, Counts> = {
  noCounts: NO_COUNTS,
  readBoard: (source, level, notation) => new Parser(source, notation).level(level),
  readRows,
  isOneMove: (text, notation) =>
    readersOf(notation).spelling.isStep(text) || MOVES.has(text.toUpperCase().replaceAll(" ", "").replace(",", ";")),
  rulesOn,
  readLevels(source, notation) {
    const parser = new Parser(source, notation);
    const file = parser.parse();
    const isBareBoard = file.boards.length === 1 && !file.sections.some(hasLog);
    return {
      count: file.boards.length,
      board: (level) => parser.level(level),
      text: (level) => (isBareBoard ? source.text : pickBoard(file, level).rows()),
    };
  },
  notationFault,
  writeBoard: writeLevel,
  judge(source, options) {
    const { notation, bare, isHandedIn } = options;
    const parser = isHandedIn ? parserOf(source, notation) : new Parser(source, notation, bare);
    return judgeFile(parser, source.name, options).map(({ result }) => (bare ? withoutNoteHelp(result) : result));
  },
  parts(source, options) {
    const file = parserOf(source, options.notation).parse();
    return partsIn(
      file,
      file.sections.flatMap(({ lines }) => lines),
      options,
    );
  },
  holdsOnlyBoards(source, notation) {
    const file = orError(() => parserOf(source, notation).parse());
    return !(file instanceof GameError) && file.boards.length > 0 && !file.sections.some(hasLog);
  },
  normalize: (printed, notation) => writeBoard(new Parser(printed, notation).board()),
};

/** An answer is moves and nothing else, so it is no cure there to mark a line as a note. */
function withoutNoteHelp(result: Result<Counts>): Result<Counts> {
  const { error } = result;
  const help = error?.help?.replace(NOTE_HELP, "only moves may stand here, with no notes, bullets or numbering");
  return error && help ? { ...result, error: { ...error, help } } : result;
}
