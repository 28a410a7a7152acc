import { fstatSync, writeSync } from "node:fs";
import { UsageError } from "../core/UsageError.js";
import { errorCode, pause } from "../files/system.js";
import { type Paint, PLAIN } from "../reports/Paint.js";
import { printable } from "../reports/printable.js";

/** Standard output or error. Writes are direct, so a long trace waits for its reader instead of filling memory. */
class Stream {
  /** Whether the reader has gone, as `head` does. What is written then is dropped in silence. */
  isClosed = false;
  #isTerminal: boolean | undefined;

  constructor(readonly fd: 1 | 2) {}

  get isTerminal(): boolean {
    // Node's own stream is slow to set up, so it is asked only about a device.
    this.#isTerminal ??= fstatSync(this.fd).isCharacterDevice() && this.#native.isTTY === true;
    return this.#isTerminal;
  }

  get #native(): NodeJS.WriteStream {
    return this.fd === 1 ? process.stdout : process.stderr;
  }

  write(text: string): void {
    clearProgress();
    // On a Windows console only Node's stream gets the encoding right.
    if (this.isTerminal) return void this.#native.write(text);
    const bytes = Buffer.from(text);
    for (let written = 0; written < bytes.length && !this.isClosed; ) {
      try {
        written += writeSync(this.fd, bytes, written);
      } catch (error) {
        const code = errorCode(error);
        if (code === "EAGAIN") pause();
        else this.isClosed = true;
        if (this.fd === 1 && !["EAGAIN", "EPIPE", "EOF", "ECONNRESET"].includes(code ?? "")) {
          throw new UsageError(`cannot write to standard output (${code})`);
        }
      }
    }
  }
}

/** Standard output. */
export const stdout = new Stream(1);
/** Standard error. */
export const stderr = new Stream(2);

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
