import { openBoard } from "../../shared/cli/flags.js";
import { isStudentsCopy } from "../../shared/cli/installed.js";
import type { Command } from "../../shared/cli/main.js";
import { parseArguments, valued } from "../../shared/cli/parseArguments.js";
import { stdout } from "../../shared/cli/terminal.js";
import { play } from "../../shared/engine/play/play.js";
import { printable } from "../../shared/engine/text/printable.js";
import { plural } from "../../shared/engine/text/words.js";
import { requireWritable, writeOutput } from "../../shared/system/files/writeFile.js";
import { Game } from "../Game.js";
import { writeMoveLog } from "../io/moveLog.js";
import { referee } from "../referee/referee.js";
import { parseBoard } from "../referee/replay.js";
import { COACH } from "../ui/coach.js";
import { openConsole, openScreen } from "./terminalGames.js";

/** The board that is played if none is named. */
const FIRST_BOARD = [
  "5 5",
  "0 2 B",
  "2 0 R",
  "2 3 R",
  "3 4 L",
  "3 3 B",
  "4 1 T",
  "4 1 R",
  "-1 -1",
  "A 0 1",
  "C 1 0",
  "B 4 4",
  "* 1 3",
  "$",
];

/** `ricochet play [BOARD]` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    name: `${puzzle.command} play`,
    operands: ["[BOARD]"],
    summary: "Plays in the terminal, on the built-in board if none is named. Type help there for the commands.",
    options: { record: valued("Save the moves that count, as a log that replay accepts") },
    examples: [["board.txt --record moves.txt", "Play, and keep the log to hand in"]],
  });
  const { record } = flags;
  const board = operands.length > 0 ? openBoard(referee, operands[0]).board : parseBoard(FIRST_BOARD.join("\n"));
  if (record) requireWritable(record);

  const game = new Game(board);
  const canDraw = process.stdin.isTTY && stdout.isTerminal && process.env.TERM !== "dumb";
  const { ui, close } = canDraw ? openScreen(game) : openConsole();
  const moves = await play(game, ui, COACH, { hasHints: !isStudentsCopy() }).finally(close);
  if (record) {
    writeOutput(record, writeMoveLog(moves));
    stdout.write(`${printable(`Saved ${plural(moves.length, "move")} to ${record}.`)}\n`);
  }
  return 0;
};
