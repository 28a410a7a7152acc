// The flags that say by which rules, and in which notation, games are played.

import { UsageError } from "../engine/GameError.js";
import type { Puzzle } from "../engine/Puzzle.js";
import type { DeclaredNotation, Referee, Rules, StartingBoard } from "../engine/Referee.js";
import { drawDiagnostic } from "../reports/drawDiagnostic.js";
import { readSource } from "../system/files/readFile.js";
import { switched, valued, whole } from "./parseArguments.js";
import { paintFor, stderr } from "./terminal.js";

type Flags = Readonly<Record<string, unknown>>;

/** The flags for judging what agents have played. */
export const AGENT_OPTIONS = {
  "skip-blocked": switched("Skip a blocked move, in place of calling it illegal"),
  "stop-at-win": switched("End the game at the first move that solves it"),
  "max-steps": whole("max-steps", undefined, "End the game after this many steps, skipped ones included"),
  answer: valued("Take the moves, and nothing else, from this pattern's brackets in the last answer"),
} as const;

/** The flags that turn a game's rules on and off, such as `--pull` and `--no-pull`. */
export function ruleOptions({ rules }: Puzzle): object {
  return Object.fromEntries(
    rules.flatMap(({ flag, on, off }) => [
      [flag, switched(on)],
      [`no-${flag}`, switched(off)],
    ]),
  );
}

/** The rules that the flags have set. Throws a UsageError. */
export function rulesFrom({ rules }: Puzzle, flags: Flags): Rules {
  const set = rules.flatMap(({ name, flag }) => {
    const [isOn, isOff] = [flags[flag] === true, flags[`no-${flag}`] === true];
    if (isOn && isOff) throw new UsageError(`--${flag} and --no-${flag} contradict each other`, "keep one of the two");
    return isOn || isOff ? [[name, isOn]] : [];
  });
  return {
    ...Object.fromEntries(set),
    ...(flags["skip-blocked"] ? { skipBlocked: true } : {}),
    ...(flags["stop-at-win"] ? { stopAtWin: true } : {}),
    ...(typeof flags["max-steps"] === "number" ? { maxSteps: flags["max-steps"] } : {}),
  };
}

/** `--notation`, in a game that has it. */
export function notationOption({ hasNotations }: Puzzle): object {
  return hasNotations ? { notation: valued("A YAML file with your own glyphs (board) and steps (moves)") } : {};
}

/** The notation that the flag declares, if it was given. Throws a GameError. */
export async function notationFrom({ referee }: Puzzle, { notation }: Flags): Promise<DeclaredNotation | undefined> {
  if (typeof notation !== "string") return undefined;
  return (await import("../system/files/readConfig.js")).readNotation(referee, notation);
}

/** Reads the board that a command works on, and prints its warnings. Throws a GameError. */
export function openBoard<L extends StartingBoard>(
  referee: Pick<Referee<L>, "readBoard">,
  path: string,
  level?: string,
  notation?: DeclaredNotation,
): L {
  const board = referee.readBoard(readSource(path), level, notation);
  printWarnings(board);
  return board;
}

/** Prints a board's warnings. */
export function printWarnings({ warnings }: StartingBoard): void {
  for (const warning of warnings) stderr.write(`${drawDiagnostic(warning, "warning", paintFor(stderr))}\n\n`);
}
