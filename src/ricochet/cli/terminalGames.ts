import { fstatSync } from "node:fs";
import { createInterface, emitKeypressEvents } from "node:readline";
import { Readable } from "node:stream";
import { onStopSignal, paintFor, stdout } from "../../shared/cli/terminal.js";
import { PLAIN } from "../../shared/reports/Report.js";
import { readSource } from "../../shared/system/files/readFile.js";
import type { Game } from "../Game.js";
import { ConsoleUI } from "../ui/ConsoleUI.js";
import { type Key, ScreenUI } from "../ui/ScreenUI.js";

/** Plays by lines: from a pipe, a file, or a terminal that cannot be drawn on. */
export function openConsole(): { ui: ConsoleUI; close(): void } {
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
  onStopSignal(close);
  reader.on("SIGINT", close).on("error", close);

  const lines = reader[Symbol.asyncIterator]();
  const ui = new ConsoleUI({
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
  });
  return { ui, close };
}

const CODES = {
  /** To the terminal's spare screen and back, so that what it showed before is kept. */
  enter: "\x1b[?1049h",
  leave: "\x1b[?1049l",
  home: "\x1b[H",
  clearLine: "\x1b[K",
  clearBelow: "\x1b[J",
};

/** Takes over the terminal for a game. `close` gives it back, with the last position printed. */
export function openScreen(game: Game): { ui: ScreenUI; close(): void } {
  const { stdin } = process;
  const hasColour = paintFor(stdout) !== PLAIN;
  const ui = new ScreenUI(
    {
      room: () => ({ rows: process.stdout.rows || 24, columns: process.stdout.columns || 80, hasColour }),
      draw: (lines) => stdout.write(CODES.home + lines.join(`${CODES.clearLine}\r\n`) + CODES.clearBelow),
    },
    game,
  );
  const redraw = () => ui.redraw();
  const leave = () => ui.leave();
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  stdin.on("keypress", (_, key: Key) => ui.press(key));
  stdin.on("end", leave).on("error", leave);
  // A terminal that has hung up refuses every write, and the game is still to be saved.
  process.stdout.on("resize", redraw).on("error", leave);
  onStopSignal(leave);
  stdout.write(CODES.enter);

  const close = () => {
    process.stdout.off("resize", redraw);
    stdin.setRawMode(false).destroy();
    stdout.write(`${CODES.leave}${ui.finalLines.join("\n")}\n`);
  };
  return { ui, close };
}
