import { fstatSync, writeFileSync, writeSync } from "node:fs";
import { printable, printableLines } from "../engine/text/printable.js";
import { type Paint, PLAIN } from "../reports/Report.js";
import { quietly } from "../system/files/errors.js";
import { unwritable } from "../system/files/writeFile.js";

/** Standard output or error. */
class Stream {
  /** Whether the reader has gone, as `head` does. What is written then is dropped in silence. */
  isClosed = false;
  #native: NodeJS.WriteStream | undefined;
  #isTerminal: boolean | undefined;

  constructor(readonly fd: 1 | 2) {}

  get isTerminal(): boolean {
    // Node's own stream is slow to set up, so it is asked only about a device.
    this.#isTerminal ??= fstatSync(this.fd).isCharacterDevice() && this.#stream.isTTY === true;
    return this.#isTerminal;
  }

  get #stream(): NodeJS.WriteStream {
    if (this.#native) return this.#native;
    this.#native = (this.fd === 1 ? process.stdout : process.stderr).on("error", () => {});
    // A long trace must wait for its reader, and not fill memory.
    (this.#native as { _handle?: { setBlocking(is: boolean): void } })._handle?.setBlocking(true);
    return this.#native;
  }

  /** Throws a UsageError if standard output is a file that cannot take all of the text. */
  write(text: string): void {
    clearProgress();
    if (this.isClosed) return;
    // Most texts go in one call. Node's stream takes the rest, and all that goes to a terminal.
    const bytes = Buffer.from(text);
    const rest = bytes.subarray(this.isTerminal ? 0 : quietly(() => writeSync(this.fd, bytes)));
    if (rest.length === 0) return;
    const stream = this.#stream;
    try {
      // For a file, the stream would not notice that a full disk took only part of the text.
      if ("_handle" in stream) stream.write(rest);
      else writeFileSync(this.fd, rest);
      this.isClosed = stream.errored !== null;
    } catch (error) {
      this.isClosed = true;
      if (this.fd === 1) throw unwritable("to standard output", error);
    }
  }
}

/** Standard output. */
export const stdout = new Stream(1);
/** Standard error. */
export const stderr = new Stream(2);

/** Prints the text of a user's file. For a person to read, as on a terminal or beside a saved copy, it is made harmless. */
export function printFile(text: string, isCopy = false): void {
  stdout.write(isCopy || stdout.isTerminal ? printableLines(text) : text);
}

/** Colours for a stream: on a terminal, unless the flag, `NO_COLOR` or `FORCE_COLOR` says otherwise. */
export function paintFor(stream: Stream): Paint {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (process.argv.includes("--no-color") || NO_COLOR) return PLAIN;
  const wanted = FORCE_COLOR ? !["0", "false"].includes(FORCE_COLOR) : stream.isTerminal && TERM !== "dumb";
  // Loading picocolors sets up Node's own standard output, which would slow a run that prints no colour.
  return wanted ? (require("picocolors") as typeof import("picocolors")).createColors(true) : PLAIN;
}

let progressDue = 1;
let isProgressShown = false;

/** Shows a passing line on a terminal, once the work has taken a second. The next write wipes it. */
export function showProgress(describe: () => string): void {
  if (!stderr.isTerminal || process.uptime() < progressDue) return;
  progressDue = process.uptime() + 0.1;
  process.stderr.write(`\r\x1b[K${printable(describe()).slice(0, (process.stderr.columns || 80) - 1)}`);
  isProgressShown = true;
}

function clearProgress(): void {
  if (isProgressShown) process.stderr.write("\r\x1b[K");
  isProgressShown = false;
}

/** Calls `listener`, in place of ending the process, on Ctrl-C, on `kill` and when the terminal closes. */
export function onStopSignal(listener: () => void): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, listener);
}

/** Makes Ctrl-C and its like end the run in order: between two pieces of work, and through the `exit` handlers. */
export function exitOnSignal(): void {
  onStopSignal(() => process.exit(2));
}
