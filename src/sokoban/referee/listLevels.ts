import { GameError, orError } from "../../shared/engine/GameError.js";
import { LIMITS } from "../../shared/engine/limits.js";
import type { Result } from "../../shared/engine/Result.js";
import { isEnclosed } from "../Board.js";
import type { Counts, GameRules } from "../Game.js";
import { type Boards, openLevel, rulesOn, UNCLEAR_TITLES } from "../io/Level.js";
import { tooManySquares } from "../io/Log.js";
import { CRATE, STORED_CRATE } from "../pieces/CratePiece.js";
import { deadlockOf } from "../solver/deadlocks/StaticDeadlocks.js";
import { keyOfBoard } from "./Collection.js";

/** Something that is wrong with a level. */
export interface LevelProblem {
  readonly code: string;
  readonly message: string;
}

/** What is known of one level of a collection. A board that cannot be read has no size or crates. */
export interface LevelRow {
  readonly number: number;
  readonly title: string | null;
  readonly width: number | null;
  readonly height: number | null;
  readonly crates: number | null;
  /** Of the solution with the fewest steps, and among those the fewest pushes. */
  readonly best: { readonly steps: number; readonly pushes: number } | null;
  readonly problems: readonly LevelProblem[];
}

/** Lists a file's levels, given the results of the logs that were played on them. Throws `too-large`. */
export function listLevels(file: Boards, results: readonly Result<Counts>[], rules: GameRules): LevelRow[] {
  const bests = new Map<number, NonNullable<LevelRow["best"]>>();
  for (const { verdict, level, counts } of results) {
    const number = level?.number ?? 1;
    const { steps, pushes } = counts;
    const best = bests.get(number);
    if (verdict === "solved" && (!best || (steps - best.steps || pushes - best.pushes) < 0)) {
      bests.set(number, { steps, pushes });
    }
  }

  const firstWith = new Map<string, number>();
  let squares = 0;
  return file.boards.map((entry): LevelRow => {
    const { number, title } = entry;
    const best = bests.get(number) ?? null;
    const level = orError(() => openLevel(file, entry));
    if (level instanceof GameError) {
      const message = level.line ? `line ${level.line}: ${level.message}` : level.message;
      return {
        number,
        title,
        width: null,
        height: null,
        crates: null,
        best,
        problems: [{ code: level.code, message }],
      };
    }
    const { board } = level;
    const { width, height } = board;
    squares += width * height;
    if (squares > LIMITS.sokobanSquares) throw tooManySquares();

    const problems: LevelProblem[] = [...level.warnings];
    if (number === 1 && file.hasUnclearTitles) problems.push({ code: "ambiguous-level", message: UNCLEAR_TITLES });
    if (!isEnclosed(board)) problems.push({ code: "not-enclosed", message: "the player can walk to the edge" });
    const key = keyOfBoard(board);
    const twin = firstWith.get(key);
    if (twin) problems.push({ code: "duplicate", message: `the same board as level ${twin}` });
    else firstWith.set(key, number);
    const reason = best ? undefined : deadlockOf(board, rulesOn(level, rules))?.reason;
    if (reason) problems.push({ code: "unsolvable", message: reason });
    return { number, title, width, height, crates: board.count(CRATE, STORED_CRATE), best, problems };
  });
}
