import { CHECK_EXITS, CHECK_OPTIONS, checkFiles } from "../../shared/cli/checkFiles.js";
import type { Command } from "../../shared/cli/main.js";
import { parseArguments } from "../../shared/cli/parseArguments.js";
import { orError } from "../../shared/engine/GameError.js";
import { readSource } from "../../shared/system/files/readFile.js";

/** `ricochet replay BOARD MOVES...` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    name: `${puzzle.command} replay`,
    operands: ["BOARD", "MOVES..."],
    summary: "Judges the move logs in the files and folders on one board; - is standard input.",
    options: CHECK_OPTIONS,
    examples: [
      ["board.txt moves.txt", "Print the final board, or what to fix"],
      ["board.txt moves.txt --format html --output replay.html", "Watch the game in a browser"],
    ],
    epilogue: `A log has a move on each line, such as "A right" or "AR", or undo, revert or quit.\n\n${CHECK_EXITS}`,
  });
  const [boardFile, ...paths] = operands;
  const board = orError(() => puzzle.referee.readBoard(readSource(boardFile)));
  return checkFiles(puzzle, paths, flags, async () => ({ board }));
};
