import type { DeclaredNotation } from "../engine/DeclaredNotation.js";
import type { Referee, StartingBoard } from "../engine/Referee.js";
import { drawDiagnostic } from "../reports/drawDiagnostic.js";
import { readSource } from "../system/files/readFile.js";
import { paintFor, stderr } from "./terminal.js";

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
