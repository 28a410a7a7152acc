// How `solve` and `shorten` write what they have found.

import type { LevelName } from "../../shared/engine/Result.js";
import type { Finding } from "../../shared/engine/Solver.js";
import { printable } from "../../shared/engine/text/printable.js";
import type { GameRules } from "../Game.js";
import type { Level } from "../io/Level.js";
import { rulesOn } from "../io/Level.js";
import { writeLevel } from "../io/write.js";
import type { Move } from "../moves/Move.js";
import { isLurd, solver } from "../referee/solver.js";

/** A file's logs are all in one notation. So where one of several may be a course log, all must be. */
export function needCourseLogs(boards: readonly Pick<Level, "notation">[], rules: GameRules): boolean {
  return boards.length > 1 && boards.some((board) => board.notation === "course" || rulesOn(board, rules).pulls);
}

/** A board below its title. In a collection each has one, or a reader would give a title to the board above it. */
export function boardText(board: Level, name: LevelName | null, isAlone: boolean): string {
  const title = name?.title ?? (isAlone || !name ? undefined : `Level ${name.number}`);
  return `${title ? `; ${printable(title.replace(/\s+/g, " "))}\n\n` : ""}${writeLevel(board)}`;
}

/** A solution, to follow its board. */
export function logText(board: Level, moves: readonly Move[]): string {
  const pushes = moves.filter(({ kind }) => kind === "push").length;
  return `\n${isLurd(board, moves) ? `Solution ${moves.length}/${pushes}\n` : ""}${solver.writeLog(board, moves)}`;
}

/** The fields that every result has in JSON. */
export function findingJson(board: Level | undefined, { status, moves, length, shortest, lowerBound }: Finding<Move>) {
  if (!board || status !== "solved") return { status, log: null, steps: null, shortest, lowerBound };
  const log = solver.writeLog(board, moves).trimEnd();
  return { status, log: isLurd(board, moves) ? log.replaceAll("\n", "") : log, steps: length, shortest, lowerBound };
}
