import { type BoardReport, solveCommand } from "../../shared/cli/solve.js";
import { GameError } from "../../shared/engine/GameError.js";
import type { DeclaredSteps } from "../../shared/engine/Referee.js";
import type { Finding } from "../../shared/engine/Solver.js";
import { problem } from "../../shared/reports/json.js";
import { type Level, levelName, openLevel, pickBoard } from "../io/Level.js";
import { Parser } from "../io/Parser.js";
import type { Move } from "../moves/Move.js";
import { SolutionFile } from "../referee/SolutionFile.js";
import { findingJson } from "../referee/solver.js";
import { DEFAULT_TIMEOUT } from "../solver/solve.js";

/** `sokoban-check solve FILE` */
export const run = solveCommand({
  help: {
    operands: ["FILE"],
    summary: `Solves a board, or each level of a collection, then looks for the fewest steps.
Prints the file with a solution below each level: LURD, or a course log for a course board.`,
    examples: [
      ["board.txt --no-pull", "Print a solution that only pushes"],
      ["levels.sok --any --output levels.sok", "Add some solution to each level"],
    ],
  },
  timeout: DEFAULT_TIMEOUT,
  offersAny: true,
  open(source, level, notation) {
    const file = new Parser(source, notation).parse();
    const boards = level === undefined && file.boards.length > 1 ? file.boards : [pickBoard(file, level)];
    const output = new SolutionFile(source.text, file, level === undefined ? undefined : boards, notation);
    const tasks = boards.map((board) => ({
      name: levelName(file, board),
      read: () => openLevel(file, board, level),
      text({ status, moves }: Finding<Move>) {
        if (status === "solved") return output.part(board, [{ moves, isSolved: true }]);
        return output.keepsText || boards.length > 1 ? output.part(board, []) : "";
      },
    }));
    return { tasks, kinship: output };
  },
  json: (answers, notation) => ({ version: 1, results: answers.map((answer) => json(answer, notation?.moves)) }),
});

function json({ name: level, board, finding }: BoardReport<Level, Move>, steps: DeclaredSteps | undefined) {
  return board instanceof GameError
    ? { level, ...findingJson(undefined, finding), error: problem(board.diagnostic) }
    : { level, ...findingJson(board, finding, steps), reason: finding.reason };
}
