import { MIB } from "../../shared/core/limits.js";
import type { Solution } from "../../shared/play/play.js";
import type { Board } from "../Board.js";
import { Game, type Move } from "../Game.js";
import { shortest } from "./shortest.js";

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
export const DEFAULT_LIMITS = { timeout: 60, maxMemory: 1024 } as const;

/** How long the search runs before it lets a page or a terminal answer its user. */
const SLICE_MILLISECONDS = 30;

/**
 * Finds a shortest win from a board's start or a game's position, proves that there is none, or gives up at a limit.
 */
export async function solve(from: Board | Game, options: SolveOptions = {}): Promise<Solution<Move>> {
  const { timeout = DEFAULT_LIMITS.timeout, maxMemory = DEFAULT_LIMITS.maxMemory, signal, onProgress } = options;
  const search = shortest(from instanceof Game ? from.clone() : new Game(from), maxMemory * MIB);
  const deadline = performance.now() + 1000 * timeout;
  for (let sliceEnd = performance.now() + SLICE_MILLISECONDS; ; ) {
    const { done, value } = search.next();
    if (done) return value;
    if (performance.now() > deadline || signal?.aborted) return { status: "gave-up", moves: [], lowerBound: value };
    onProgress?.(value);
    if (performance.now() < sliceEnd) continue;
    await new Promise((resume) => setTimeout(resume));
    sliceEnd = performance.now() + SLICE_MILLISECONDS;
  }
}
