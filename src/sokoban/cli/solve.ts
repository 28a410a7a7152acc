import { type BoardReport, solveCommand } from "../../shared/cli/solve.js";
import { GameError } from "../../shared/engine/GameError.js";
import { problem } from "../../shared/reports/json.js";
import { type Level, levelName, openLevel, pickBoard } from "../io/Level.js";
import { Parser } from "../io/Parser.js";
import type { Move } from "../moves/Move.js";
import { isLurd } from "../referee/solver.js";
import { DEFAULT_TIMEOUT } from "../solver/solve.js";
import { boardText, findingJson, logText, needCourseLogs } from "./solutions.js";

/** `sokoban-check solve FILE` */
export const run = solveCommand({
  help: {
    operands: ["FILE"],
    summary: `Solves a board, or each level of a collection, then looks for the fewest steps.
Prints a file that the checker accepts: XSB with LURD, or a course log for a course board and for pulls.`,
    examples: [
      ["board.txt --no-pull", "Print a solution that only pushes"],
      ["levels.sok --any --output solved.sok", "Save some solution to each level"],
    ],
  },
  timeout: DEFAULT_TIMEOUT,
  offersAny: true,
  tasks(source, level, notation, rules) {
    const file = new Parser(source, notation).parse();
    const boards = level === undefined && file.boards.length > 1 ? file.boards : [pickBoard(file, level)];
    const needsCourseLog = needCourseLogs(boards, rules);
    return boards.map((board) => ({
      name: levelName(file, board),
      read: () => ({ ...openLevel(file, board, level), steps: notation?.moves, needsCourseLog }),
    }));
  },
  text,
  json: (answers) => ({ version: 1, results: answers.map(json) }),
});

/** A collection keeps the levels that have no log, so that the others keep their numbers. */
function text({ name, board, finding }: BoardReport<Level, Move>, isAlone: boolean): string {
  const { status, moves } = finding;
  if (board instanceof GameError || (isAlone && status !== "solved")) return "";
  if (isAlone) return boardText(board, isLurd(board, moves) ? name : null, true) + logText(board, moves);
  const hasLog = isLurd(board, moves) || (status === "solved" && board.needsCourseLog);
  return `${boardText(board, name, false)}${hasLog ? logText(board, moves) : ""}\n`;
}

function json({ name: level, board, finding }: BoardReport<Level, Move>) {
  return board instanceof GameError
    ? { level, ...findingJson(undefined, finding), error: problem(board.diagnostic) }
    : { level, ...findingJson(board, finding), reason: finding.reason };
}
