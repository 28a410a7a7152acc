import { notationFrom, notationOption, ruleOptions, rulesFrom } from "../../shared/cli/flags.js";
import type { Command } from "../../shared/cli/main.js";
import { parseArguments, valued } from "../../shared/cli/parseArguments.js";
import { paintFor, printFile, stderr } from "../../shared/cli/terminal.js";
import { GameError, orError } from "../../shared/engine/GameError.js";
import { printable } from "../../shared/engine/text/printable.js";
import { drawDiagnostic } from "../../shared/reports/drawDiagnostic.js";
import { Original } from "../../shared/system/files/Original.js";
import { convert, Refusal } from "../referee/convert.js";
import { BOARD_OPTIONS, boardFinder } from "./boardFinder.js";

const OTHER_RULE = {
  course: "pulls were not legal in this game, but they are on the course's board; to forbid them there, add --no-pull",
  sok: "pulls were legal in this game, but they are not on an XSB board; to allow them there, add --pull",
};

/** `sokoban-check convert FILE --to course|sok` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    name: `${puzzle.command} convert`,
    operands: ["FILE"],
    summary: "Rewrites a board and its log in the other notation, with the same verdict, steps and pushes.",
    options: {
      to: { ...valued("The notation to write"), choices: ["course", "sok"], demandOption: true },
      ...BOARD_OPTIONS,
      ...notationOption(puzzle),
      ...ruleOptions(puzzle),
      output: valued("Write to this file instead of standard output"),
    },
    examples: [
      ["game.txt --to sok", "Write XSB and LURD, for a desktop Sokoban program"],
      ["levels.sok --level 3 --to course", "Write one level and its first solution as a game file"],
    ],
    epilogue: "Exit status: 0 converted, 1 the file is illegal, malformed or has no such form, 2 anything else.",
  });
  const [path] = operands;
  const options = await boardFinder(flags, await notationFrom(puzzle, flags))(path);

  const rules = { ...options.rules, ...rulesFrom(puzzle, flags) };

  const converted = orError(() => {
    const original = new Original(path);
    return { original, ...convert(original.source, { ...options, rules }, flags.to) };
  });
  if (converted instanceof GameError) {
    const { code, diagnostic } = converted;
    if (converted instanceof Refusal ? converted.verdict === "error" : ["unreadable", "no-level"].includes(code))
      throw converted;
    stderr.write(
      `${drawDiagnostic(diagnostic, "malformed", paintFor(stderr))}\n\n${printable(`cannot convert ${path}`)}\n`,
    );
    return 1;
  }
  const { original, text, isWhole, changesRules } = converted;
  if (flags.output) original.saverTo(flags.output, isWhole)(text);
  else printFile(text);
  if (changesRules) stderr.write(`note: ${OTHER_RULE[flags.to]}\n`);
  return 0;
};
