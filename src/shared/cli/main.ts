import { GameError, internalError, UsageError } from "../engine/GameError.js";
import type { Puzzle } from "../engine/Puzzle.js";
import { printable } from "../engine/text/printable.js";
import { drawDiagnostic, drawHelp } from "../reports/drawDiagnostic.js";
import { paintFor, stderr } from "./terminal.js";

/**
 * Commands by name, which is one word in lower case. Each is loaded only when it is run, as most of a short run is
 * start-up.
 */
export type Commands = Readonly<Record<string, () => Promise<{ readonly run: Command }>>>;

/** Runs the command that the first argument names, or else `fallback`. No stack trace gets past it. */
export async function main(puzzle: Puzzle, commands: Commands, fallback: Command): Promise<void> {
  const args = process.argv.slice(2);
  const [name = "", ...rest] = args;
  process.on("uncaughtException", (error) => process.exit(fail(error)));
  try {
    const load = Object.hasOwn(commands, name) ? commands[name] : undefined;
    process.exitCode = await (load ? (await load()).run(puzzle, rest) : fallback(puzzle, args));
  } catch (error) {
    process.exitCode = fail(error);
  }
}

function fail(error: unknown): number {
  const paint = paintFor(stderr);
  if (error instanceof UsageError) {
    const help = error.help ? `${drawHelp(error.help, paint)}\n` : "";
    stderr.write(`${paint.bold(paint.red("error"))}: ${printable(error.message)}\n${help}`);
  } else {
    const { diagnostic } = error instanceof GameError ? error : internalError(error);
    stderr.write(`${drawDiagnostic(diagnostic, "error", paint)}\n`);
  }
  return 2;
}

/** Runs with the arguments after its name, and gives the exit status. */
export type Command = (puzzle: Puzzle, args: readonly string[]) => Promise<number>;
