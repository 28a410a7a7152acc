import type { Finding } from "../../shared/engine/Solver.js";
import { DEFAULT_MEMORY, searchInTime } from "../../shared/engine/search.js";
import type { Board } from "../Board.js";
import { Game } from "../Game.js";
import { FinishingMove } from "../moves/FinishingMove.js";
import type { Move } from "../moves/Move.js";
import { playInSteps } from "./model/Route.js";
import { search } from "./search.js";

/** What to search for, and when to stop. */
export interface SolveOptions {
  /** False forbids pulling. Otherwise a board may be solved with pulls, and a game keeps its own rules. */
  readonly pulls?: boolean;
  /** Stops at the first solution. */
  readonly any?: boolean;
  /** In seconds; 10 if not given. */
  readonly timeout?: number;
  /** For the search's tables, in MiB; 1024 if not given. */
  readonly maxMemory?: number;
  readonly signal?: AbortSignal;
  /** Called every few milliseconds with the bound proved so far. */
  readonly onProgress?: (lowerBound: number) => void;
}

/** What a search came to. */
export interface Solution {
  /** `unsolvable` is a proof. */
  readonly status: "solved" | "unsolvable" | "gave-up";
  /** The best solution found, a step to a move; otherwise empty. A board with no crates takes `F`. */
  readonly moves: readonly Move[];
  /** The steps of that solution. */
  readonly steps: number | null;
  /** Whether it is proved that no solution has fewer. */
  readonly shortest: boolean;
  /** No solution has fewer steps than this. */
  readonly lowerBound: number;
}

/** @internal */
export const DEFAULT_TIMEOUT = 10;

/**
 * Solves from a board's start or a game's position, and then looks for the fewest steps; or proves that there is no
 * solution. At a limit, or when `signal` aborts, it gives the best so far and throws nothing. It changes no game.
 */
export async function solve(from: Board | Game, options: SolveOptions = {}): Promise<Solution> {
  return searchFrom(startOf(from, options), options);
}

/**
 * Looks for a solution with fewer steps than `moves`, until the shortest is proved or a limit is reached. The result is
 * never longer, and `before` is the steps that were given. Moves that are illegal or do not solve throw a GameError.
 */
export async function shorten(
  from: Board | Game,
  moves: Iterable<Move>,
  options: Omit<SolveOptions, "any"> = {},
): Promise<Solution & { readonly before: number }> {
  const start = startOf(from, options);
  const end = start.clone();
  const known = playInSteps(end, moves);
  // The error of an early `F` says which crates are left.
  if (end.board.looseCrates > 0) end.play(new FinishingMove());
  return { ...(await searchFrom(start, options, known)), before: known.length };
}

function startOf(from: Board | Game, { pulls = true }: SolveOptions): Game {
  const game = from instanceof Game ? from.clone() : new Game(from);
  return pulls || game.isSolved ? game : new Game(game.board, { pulls });
}

async function searchFrom(start: Game, options: SolveOptions, known?: readonly Move[]): Promise<Solution> {
  const { any, timeout = DEFAULT_TIMEOUT, maxMemory = DEFAULT_MEMORY, signal, onProgress } = options;
  const clock = { timeout, signal, onProgress: ({ lowerBound }: Finding) => onProgress?.(lowerBound) };
  const finding = await searchInTime(search(start, { any, maxMemory }, known), clock);
  const { status, moves, length, shortest, lowerBound } = finding;
  return { status, moves, steps: status === "solved" ? length : null, shortest, lowerBound };
}
