import { DEFAULT_MEMORY, searchInTime } from "../../shared/engine/search/searchInTime.js";
import type { Board } from "../Board.js";
import { Game, type Move } from "../Game.js";
import { shortest } from "./shortest.js";

/** What a search for a shortest solution came to. */
export interface Solution<M> {
  /** `unsolvable` is a proof. */
  readonly status: "solved" | "unsolvable" | "gave-up";
  /** A shortest solution if it is solved, and otherwise empty. */
  readonly moves: readonly M[];
  /** No solution is shorter than this. */
  readonly lowerBound: number;
}

/** When to give up. */
export interface SolveOptions {
  /** In seconds; 60 if not given. */
  readonly timeout?: number;
  /** For the search's tables, in MiB; 1024 if not given. */
  readonly maxMemory?: number;
  readonly signal?: AbortSignal;
  /** Called every few milliseconds with the bound proved so far. */
  readonly onProgress?: (lowerBound: number) => void;
}

/** @internal */
export const DEFAULT_TIMEOUT = 60;

/**
 * Finds a shortest win from a board's start or a game's position, proves that there is none, or gives up at a limit.
 */
export async function solve(from: Board | Game, options: SolveOptions = {}): Promise<Solution<Move>> {
  const { timeout = DEFAULT_TIMEOUT, maxMemory = DEFAULT_MEMORY, signal, onProgress } = options;
  const search = shortest(from instanceof Game ? from.clone() : new Game(from), { maxMemory });
  const clock = { timeout, signal, onProgress: ({ lowerBound }: Solution<Move>) => onProgress?.(lowerBound) };
  const { status, moves, lowerBound } = await searchInTime(search, clock);
  return { status, moves, lowerBound };
}
