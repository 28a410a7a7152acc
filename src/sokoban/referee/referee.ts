import { GameError, orError } from "../../shared/core/GameError.js";
import type { Referee } from "../../shared/core/Referee.js";
import { type Counts, type Game, NO_COUNTS } from "../Game.js";
import { notationFault } from "../io/declared/notationFault.js";
import { type Level, pickBoard, rulesOn } from "../io/Level.js";
import { LurdLog } from "../io/lurd/LurdLog.js";
import { LURD } from "../io/lurd/Spelling.js";
import { hasLog, Parser } from "../io/Parser.js";
import { writeBoard, writeLevel } from "../io/write.js";
import type { Move } from "../moves/Move.js";
import { judgeFile } from "./judgeFile.js";
import { partsIn } from "./parts.js";
import { playLog } from "./playLog.js";

/** A log of nothing but `d` may be meant as WASD, and its help must say so. */
const BARE_LURD = /^(?!d+$)[lurd]+$/i;

/** Sokoban's referee: text in, results out. */
export const referee: Referee<Level, Game, Move, Counts> = {
  noCounts: NO_COUNTS,
  readBoard: (source, level, notation) => new Parser(source, notation).level(level),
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
  judge: judgeFile,
  judgeBare(source, level, options) {
    const { text } = source;
    if (text && (options.notation?.moves || !BARE_LURD.test(text))) return undefined;
    const log = new LurdLog(source, text, [{ start: 0, end: text.length }], LURD);
    log.survey();
    const result = playLog(source, log, level, options);
    return Object.assign(result, { warnings: level.warnings.concat(result.warnings) });
  },
  parts(source, options) {
    const file = new Parser(source, options.notation).parse();
    return partsIn(
      file,
      file.sections.flatMap(({ lines }) => lines),
      options,
    );
  },
  holdsOnlyBoards(source, notation) {
    const file = orError(() => new Parser(source, notation).parse());
    return !(file instanceof GameError) && file.boards.length > 0 && !file.sections.some(hasLog);
  },
  normalize: (printed, notation) => writeBoard(new Parser(printed, notation).board()),
};
