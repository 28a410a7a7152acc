import { fstatSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { onStopSignal, stdout } from "../../shared/cli/terminal.js";
import { readSource } from "../../shared/system/files/readFile.js";
import { ConsoleUI } from "../ui/ConsoleUI.js";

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
