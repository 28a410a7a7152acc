// How `solve` and `shorten` write what they have found.

import type { SearchReport } from "../../shared/cli/search/SearchReport.js";
import type { LevelName } from "../../shared/engine/Result.js";
import type { Finding } from "../../shared/engine/Solver.js";
import { printable } from "../../shared/engine/text/printable.js";
import type { GameRules } from "../Game.js";
import { type Level, rulesOn } from "../io/Level.js";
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

/** The file that `shorten` writes: each level once, with its solutions below it. */
export class SolutionFile {
  #last: Level | undefined;
  /** How many of the `unsolved` levels have been written. */
  #passed = 0;

  /** The `unsolved` levels of a collection are written in their places among the others, once there is a solution. */
  constructor(
    private readonly report: SearchReport,
    private readonly unsolved: readonly Level[],
    private readonly isAlone: boolean,
  ) {}

  add(level: Level, moves: readonly Move[]): void {
    this.#passUnsolved(level.name?.number ?? 0);
    if (level.board !== this.#last?.board) this.#writeBoard(level);
    this.report.write(logText(level, moves));
  }

  end(): void {
    if (this.#last) this.#passUnsolved(Number.POSITIVE_INFINITY);
  }

  #passUnsolved(before: number): void {
    for (let next = this.unsolved[this.#passed]; next && (next.name?.number ?? 0) < before; ) {
      this.#writeBoard(next);
      next = this.unsolved[++this.#passed];
    }
  }

  #writeBoard(level: Level): void {
    this.report.write((this.#last ? "\n" : "") + boardText(level, level.name, this.isAlone));
    this.#last = level;
  }
}
