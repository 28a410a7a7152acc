import { solveCommand } from "../../shared/cli/solve.js";
import type { StartingBoard } from "../../shared/engine/Referee.js";
import type { Finding } from "../../shared/engine/Solver.js";
import { type Move, writeMove } from "../Game.js";
import { writeMoveLog } from "../io/moveLog.js";
import { referee } from "../referee/referee.js";
import { DEFAULT_TIMEOUT } from "../solver/solve.js";

/** `ricochet solve BOARD` */
export const run = solveCommand<StartingBoard, Move>({
  help: {
    operands: ["BOARD"],
    summary: "Prints a shortest solution, as a log that replay accepts.",
    examples: [["board.txt --output best.txt", "Save a shortest solution"]],
  },
  timeout: DEFAULT_TIMEOUT,
  offersAny: false,
  open: (source) => ({ tasks: [{ name: null, read: () => referee.readBoard(source), text }] }),
  json: ([{ finding }]) => {
    const { status, moves, lowerBound } = finding;
    return { version: 1, status, moves: moves.map(writeMove), lowerBound };
  },
});

function text({ status, moves }: Finding<Move>): string {
  return status === "solved" ? writeMoveLog(moves) : "";
}
