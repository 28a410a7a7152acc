import { CHECK_EXITS, CHECK_OPTIONS, checkFiles } from "../../shared/cli/checkFiles.js";
import { notationFrom, notationOption, ruleOptions } from "../../shared/cli/flags.js";
import type { Command } from "../../shared/cli/main.js";
import { parseArguments } from "../../shared/cli/parseArguments.js";
import { SHARED_HELP } from "../../shared/cli/sharedCommands.js";
import { BOARD_OPTIONS, boardFinder } from "./boardFinder.js";

/** `sokoban-check FILE...` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    name: puzzle.command,
    operands: ["FILE..."],
    summary: `Judges every Sokoban move log in the files and folders; - is standard input.
The board comes from --board, an assignment.yaml beside the file, the file itself, or else
NAME.board.txt, NAME.xsb, NAME.sok or board.txt beside it.`,
    commands: [
      ["solve FILE", "solve a board, or each level of a collection"],
      ["shorten FILE", "find shorter solutions than the logs in a file"],
      ["levels FILE [LOGS...]", "list a collection's levels, best solutions and problems"],
      ["convert FILE", "rewrite a board and its log in the other notation"],
      ...SHARED_HELP,
    ],
    options: { ...BOARD_OPTIONS, ...notationOption(puzzle), ...ruleOptions(puzzle), ...CHECK_OPTIONS },
    examples: [
      ["game.txt", "Print the final board, or what to fix"],
      ["game.txt --board board.txt --require-solved", "Fail unless the log solves that board"],
      ["mine.lurd --board levels.sok --level 12", "Check a solution to one level of a collection"],
      ["solutions/ --board levels.sok", "Check each log on the level that its title or its file's name gives"],
      ["game.txt --format html --output replay.html", "Watch the game in a browser"],
    ],
    epilogue: `A game file is a header (moves, then width,height) and moves, or LURD letters:
  4 8,8   W(N;1) walks   P(E;2) pushes   L(W;1) pulls   F finishes

${CHECK_EXITS}`,
  });

  return checkFiles(puzzle, operands, flags, boardFinder(flags, await notationFrom(puzzle, flags)));
};
