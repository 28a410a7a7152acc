import type { Solver } from "../../shared/engine/Solver.js";
import { Game, type Move } from "../Game.js";
import type { BoardFile } from "../io/boardFile.js";
import { writeMoveLog } from "../io/moveLog.js";
import { shortest } from "../solver/shortest.js";

/** Ricochet's solver. The first solution that it finds is a shortest. */
export const solver: Solver<BoardFile, Game, Move> = {
  start: ({ board }) => new Game(board),
  search: (game, aim) => shortest(game.clone(), aim),
  writeLog: (_, moves) => writeMoveLog(moves),
};
