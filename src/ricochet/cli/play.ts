import { fstatSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { Command } from "../../shared/cli/Command.js";
import { openBoard } from "../../shared/cli/openBoard.js";
import { parseArguments, valued } from "../../shared/cli/parseArguments.js";
import { stdout } from "../../shared/cli/terminal.js";
import { readSource } from "../../shared/files/readFile.js";
import { protect, requireWritable, writeOutput } from "../../shared/files/writeFile.js";
import { play } from "../../shared/play/play.js";
import { printable } from "../../shared/reports/printable.js";
import { plural } from "../../shared/text/words.js";
import { Game } from "../Game.js";
import { writeMoveLog } from "../io/moveLog.js";
import { referee } from "../referee/referee.js";
import { parseBoard } from "../referee/replay.js";
import { type Console, ConsoleUI } from "../ui/ConsoleUI.js";
import { COACH } from "../ui/coach.js";

/** The example board of the assignment. */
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
  const { operands, flags } = parseArguments(args, {
    name: `${puzzle.command} play`,
    operands: ["[BOARD]"],
    summary: "Plays in the terminal, on the built-in board if none is named. Type help there for the commands.",
    options: { record: valued("Save the moves that count, as a log that replay accepts") },
    examples: [["board.txt --record moves.txt", "Play, and keep the log to hand in"]],
  });
  const { record } = flags;
  protect(record, operands);
  if (record) requireWritable(record);
  const board = operands.length > 0 ? openBoard(referee, operands[0]).board : parseBoard(FIRST_BOARD.join("\n"));

  const terminal = openConsole();
  const moves = await play(new Game(board), new ConsoleUI(terminal), COACH).finally(terminal.close);
  if (record) {
    writeOutput(record, writeMoveLog(moves));
    terminal.print(printable(`Saved ${plural(moves.length, "move")} to ${record}.`));
  }
  return 0;
};

function openConsole(): Console & { close(): void } {
  const isTyped = process.stdin.isTTY && stdout.isTerminal;
  const reader = createInterface({
    // A file may be in any encoding that a log may be.
    input: fstatSync(0).isFile() ? Readable.from([readSource("-").text]) : process.stdin,
    output: isTyped ? process.stdout : undefined,
    crlfDelay: Number.POSITIVE_INFINITY,
  });
  const leaving = new AbortController();
  let isOpen = true;
  let isPrompting = false;
  reader.on("line", () => {
    isPrompting = false;
  });
  reader.on("close", () => {
    isOpen = false;
    if (isPrompting) stdout.write("\n");
    // Piped lines that were read before the end are still to be played, and their hints answered.
    if (isTyped) leaving.abort();
  });
  const close = () => {
    leaving.abort();
    reader.close();
    process.stdin.destroy();
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, close);
  reader.on("SIGINT", close).on("error", close);

  const lines = reader[Symbol.asyncIterator]();
  return {
    lines: { [Symbol.asyncIterator]: () => lines },
    closed: leaving.signal,
    print(text) {
      stdout.write(`${text}\n`);
      if (stdout.isClosed) close();
    },
    prompt() {
      isPrompting = isTyped && isOpen;
      if (isPrompting) reader.prompt();
    },
    close,
  };
}
