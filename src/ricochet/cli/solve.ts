import type { Command } from "../../shared/cli/Command.js";
import { openBoard } from "../../shared/cli/openBoard.js";
import { parseArguments, positive, valued } from "../../shared/cli/parseArguments.js";
import { showProgress, stderr, stdout } from "../../shared/cli/terminal.js";
import { protect, writeOutput } from "../../shared/files/writeFile.js";
import { writeJson } from "../../shared/reports/json.js";
import { plural } from "../../shared/text/words.js";

import { writeMove, writeMoveLog } from "../io/moveLog.js";
import { referee } from "../referee/referee.js";
import { DEFAULT_LIMITS, solve } from "../solver/solve.js";

/** `ricochet solve BOARD` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = parseArguments(args, {
    name: `${puzzle.command} solve`,
    operands: ["BOARD"],
    summary: "Prints a shortest solution, as a log that replay accepts.",
    options: {
      timeout: positive("timeout", DEFAULT_LIMITS.timeout, "Give up after this many seconds"),
      "max-memory": positive(
        "max-memory",
        DEFAULT_LIMITS.maxMemory,
        "Give up when the search needs more MiB than this",
      ),
      format: { ...valued("The kind of report"), choices: ["text", "json"], default: "text" },
      output: valued("Write the report to this file, and still print the text"),
    },
    examples: [["board.txt --output best.txt", "Save a shortest solution"]],
    epilogue: "Exit status: 0 solved, 1 proved unsolvable, 2 gave up or could not read the board.",
  });
  const { timeout, "max-memory": maxMemory, format, output } = flags;
  protect(output, operands);
  const { board } = openBoard(referee, operands[0]);

  const started = performance.now();
  const seconds = () => (performance.now() - started) / 1000;
  const { status, moves, lowerBound } = await solve(board, {
    timeout,
    maxMemory,
    onProgress: (bound) => showProgress(() => `solving: at least ${plural(bound, "move")}, ${Math.floor(seconds())} s`),
  });

  const limit = seconds() >= timeout ? `${timeout} s (--timeout)` : `${maxMemory} MiB (--max-memory)`;
  const remark = {
    solved: `the fewest is ${plural(moves.length, "move")}`,
    unsolvable: "no moves can stop a robot on its goal",
    "gave-up": `reached the limit of ${limit}; a solution takes at least ${plural(lowerBound, "move")}`,
  }[status];
  const log = status === "solved" ? writeMoveLog(moves) : "";
  const json = writeJson({ version: 1, status, moves: moves.map(writeMove), lowerBound });
  if (output) writeOutput(output, format === "json" ? json : log || `# ${status}: ${remark}\n`);
  if (format === "json" && !output) stdout.write(json);
  else {
    stdout.write(log);
    stderr.write(`${status}: ${remark}\n`);
  }
  return { solved: 0, unsolvable: 1, "gave-up": 2 }[status];
};
