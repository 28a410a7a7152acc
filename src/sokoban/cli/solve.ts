import { type BoardReport, solveCommand } from "../../shared/cli/solve.js";
import { GameError } from "../../shared/core/GameError.js";
import { problem } from "../../shared/reports/json.js";
import { printable } from "../../shared/reports/printable.js";
import { type Level, levelName, openLevel, pickBoard } from "../io/Level.js";
import { Parser } from "../io/Parser.js";
import { writeLevel } from "../io/write.js";
import type { Move } from "../moves/Move.js";
import { isLurd, solver } from "../referee/solver.js";
import { DEFAULT_TIMEOUT } from "../solver/solve.js";

/** `sokoban-check solve FILE` */
export const run = solveCommand({
  solver,
  help: {
    operands: ["FILE"],
    summary: `Solves a board, or each level of a collection, then looks for the fewest steps.
Prints a file that the checker accepts: a course board with a course log, or XSB with LURD, which never pulls.`,
    examples: [
      ["board.txt --no-pull", "Print a solution that only pushes"],
      ["levels.sok --any --output solved.sok", "Save some solution to each level"],
    ],
  },
  timeout: DEFAULT_TIMEOUT,
  offersAny: true,
  tasks(source, level, notation) {
    const file = new Parser(source, notation).parse();
    const boards = level === undefined && file.boards.length > 1 ? file.boards : [pickBoard(file, level)];
    return boards.map((board) => ({
      name: levelName(file, board),
      read: () => ({ ...openLevel(file, board, level), steps: notation?.moves }),
    }));
  },
  text,
  json: (answers) => ({ version: 1, results: answers.map(json) }),
});

/** A collection keeps the levels that have no log, so that the others keep their numbers. */
function text({ name, board, finding }: BoardReport<Level, Move>, isAlone: boolean): string {
  const { status, moves, length } = finding;
  if (board instanceof GameError || (isAlone && status !== "solved")) return "";
  if (isAlone && !isLurd(board, moves)) return `${writeLevel(board)}\n${solver.writeLog(board, moves)}`;
  // Were the first level left without a title, a reader would give each of the others to the board above it.
  const label = name?.title ?? (isAlone ? undefined : `Level ${name?.number}`);
  const title = label ? `; ${printable(label.replace(/\s+/g, " "))}\n\n` : "";
  const pushes = moves.filter(({ kind }) => kind === "push").length;
  const log = isLurd(board, moves) ? `\nSolution ${length}/${pushes}\n${solver.writeLog(board, moves)}` : "";
  return `${title}${writeLevel(board)}${log}${isAlone ? "" : "\n"}`;
}

function json({ name: level, board, finding }: BoardReport<Level, Move>) {
  const { status, moves, length, shortest, lowerBound, reason } = finding;
  const unsolved = { level, status, log: null, steps: null, shortest, lowerBound };
  if (board instanceof GameError) return { ...unsolved, error: problem(board.diagnostic) };
  if (status !== "solved") return { ...unsolved, reason };
  const log = solver.writeLog(board, moves);
  return { ...unsolved, log: isLurd(board, moves) ? log.replaceAll("\n", "").trimEnd() : log.trimEnd(), steps: length };
}
