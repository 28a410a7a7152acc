import type { Command } from "../../shared/cli/main.js";
import { main } from "../../shared/cli/main.js";
import { parseArguments } from "../../shared/cli/parseArguments.js";
import { SHARED_COMMANDS, SHARED_HELP } from "../../shared/cli/sharedCommands.js";
import { UsageError } from "../../shared/engine/GameError.js";
import { listed, quoted } from "../../shared/engine/text/words.js";
import { RICOCHET } from "./puzzle.js";

const COMMANDS = {
  replay: () => import("./replay.js"),
  play: () => import("./play.js"),
  solve: () => import("./solve.js"),
  ...SHARED_COMMANDS,
};

/** With no command there is only the help, or a word on what is missing. */
const noCommand: Command = async ({ command }, args) => {
  const [word] = args;
  if (word === undefined || word.startsWith("-")) {
    await parseArguments(args, {
      name: command,
      operands: ["COMMAND..."],
      summary: "Referees, plays and solves Ricochet Robots.",
      commands: [
        ["replay BOARD MOVES...", "judge move logs"],
        ["play [BOARD]", "play in the terminal"],
        ["solve BOARD", "print a shortest solution"],
        ...SHARED_HELP,
      ],
      options: {},
      examples: [
        ["play", "Play on the built-in board"],
        ["replay board.txt moves.txt", "Print the final board, or what to fix"],
      ],
    });
  }
  throw new UsageError(
    `${quoted(word ?? "")} is not a command`,
    `the first word is ${listed(Object.keys(COMMANDS), 8, "or")}`,
  );
};

void main(RICOCHET, COMMANDS, noCommand);
