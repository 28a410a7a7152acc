import { basename, extname } from "node:path";
import { printable } from "../engine/text/printable.js";
import { playPage } from "../reports/pages/play/playPage.js";
import { writeOutput } from "../system/files/writeFile.js";
import { notationFrom, notationOption, openBoard, ruleOptions, rulesFrom } from "./flags.js";
import { isStudentsCopy, writePage } from "./installed.js";
import type { Command } from "./main.js";
import { LEVEL_OPTION, parseArguments, valued } from "./parseArguments.js";
import { stdout } from "./terminal.js";

/** `page BOARD --output FILE` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    name: `${puzzle.command} page`,
    operands: ["BOARD"],
    summary: "Writes one web page, which works offline, on which to play the board and save the log.",
    options: {
      output: { ...valued("The page to write"), demandOption: true },
      ...(puzzle.hasCollections && { level: LEVEL_OPTION }),
      ...notationOption(puzzle),
      ...ruleOptions(puzzle),
    },
    examples: [["board.txt --output play.html", "Then open play.html in a browser"]],
  });
  const [path] = operands;
  const level = flags.level as string | undefined;
  const board = openBoard(puzzle.referee, path, level, await notationFrom(puzzle, flags));
  const title = basename(path, extname(path)) + (level === undefined ? "" : `, level ${level}`);
  const page = playPage(puzzle, board, {
    title,
    rules: rulesFrom(puzzle, flags),
    hasHints: !isStudentsCopy(),
    saveAs: "moves.txt",
  });
  writeOutput(flags.output, writePage(puzzle, page));
  stdout.write(`${printable(`Wrote ${flags.output}; open it in a browser`)}\n`);
  return 0;
};
