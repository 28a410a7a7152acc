import { GameError, orError } from "../../shared/core/GameError.js";
import type { Referee } from "../../shared/core/Referee.js";
import { type Counts, type Game, NO_COUNTS } from "../Game.js";
import { notationFault } from "../io/declared/notationFault.js";
import { type Level, readLevel, writeBoard, writeLevel } from "../io/Level.js";
import { LevelFile } from "../io/LevelFile.js";
import { readOutline } from "../io/readOutline.js";
import type { Move } from "../moves/Move.js";
import { judgeFile } from "./judgeFile.js";

/** Sokoban's referee: text in, results out. */
export const referee: Referee<Level, Game, Move, Counts> = {
  noCounts: NO_COUNTS,
  readBoard: readLevel,
  readLevels: (source, notation) => new LevelFile(source, notation),
  notationFault,
  writeBoard: writeLevel,
  judge: judgeFile,
  holdsOnlyBoards(source, notation) {
    const outline = orError(() => readOutline(source, notation));
    return !(outline instanceof GameError) && outline.boards.length > 0 && outline.logs.length === 0;
  },
  normalize: (printed) => writeBoard(readLevel(printed).board),
};
