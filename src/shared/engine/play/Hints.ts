import type { Aim, Finding, Search } from "../Solver.js";
import { searchInTime } from "../search.js";
import { plural } from "../text/words.js";
import type { Playable } from "./History.js";
import type { Remark } from "./UI.js";

/** A game whose positions can be told apart, as hints need. */
export interface Coachable<G, M> extends Playable<G, M> {
  key(): string;
}

/** What a game can tell its player. */
export interface Coach<G, M> {
  /** What the length of a game counts, in the singular. */
  readonly unit: string;
  lengthOf(moves: readonly M[]): number;
  search(game: G, aim: Aim): Search<M>;
  /** Puts into words how a solution from this position begins. */
  advise(game: G, solution: readonly M[]): Remark;
  /** Why the game can no longer be won, if that can be seen without a search. */
  lossIn?(game: G): Remark | undefined;
  /** Names the move that lost a game which is known to be lost, unless it was lost from the start. */
  blame?(moves: readonly M[]): Remark | undefined;
}

/** In seconds: the longest wait for a hint, and the wait after which any solution will do. */
const PATIENCE = { hint: 30, shortest: 1 };
/** Less than `solve` may use, as a hint also runs in a browser's tab. */
const MAX_MEMORY = 400;

interface Hint extends Remark {
  /** Whether it is proved that no win is possible. */
  readonly isLost?: boolean;
}

/** Gives hints that grow gently: first how far a win is, and if asked again, what to play. */
export class Hints<G extends Coachable<G, M>, M> {
  readonly #coach: Coach<G, M>;
  /** The last solution found. A player who follows it gets the rest at once, and is not sent another way. */
  #plan: { readonly from: G; readonly moves: readonly M[]; readonly shortest: boolean } | undefined;
  /** The key of the position whose distance from a win has been told. */
  #told: string | undefined;
  /** The searches that found no solution, by the key of their position. To repeat one would find no more. */
  readonly #failures = new Map<string, Finding<M>>();

  constructor(coach: Coach<G, M>) {
    this.#coach = coach;
  }

  /** The next hint for a game that is not won, or nothing if `signal` aborts first. */
  async next(game: G, signal: AbortSignal): Promise<Hint | undefined> {
    const coach = this.#coach;
    const more = (length: number) => plural(length, `more ${coach.unit}`);
    this.#plan = this.#restOfPlan(game);
    if (!this.#plan) {
      const finding = this.#failures.get(game.key()) ?? (await this.#search(game, PATIENCE.hint, signal));
      const { status, moves, shortest, lowerBound, reason } = finding;
      if (signal.aborted) return undefined;
      if (status !== "solved") this.#failures.set(game.key(), finding);
      if (status === "unsolvable")
        return { text: `No win is possible from here${reason ? `: ${reason}` : ""}.`, isLost: true };
      if (status === "gave-up") return { text: `No hint was found in time. A win takes at least ${more(lowerBound)}.` };
      this.#plan = { from: game.clone(), moves, shortest };
    }
    const { moves, shortest } = this.#plan;
    if (this.#told === game.key() || coach.lengthOf(moves) === 0) return coach.advise(game, moves);
    this.#told = game.key();
    const length = `${more(coach.lengthOf(moves))}${shortest ? "" : ", or perhaps fewer"}`;
    return { text: `You can win in ${length}. Ask again to see how.` };
  }

  /** The length of the shortest win from a position, if that is proved at once. */
  async fewest(game: G, signal: AbortSignal): Promise<number | undefined> {
    const { shortest, length } = await this.#search(game, PATIENCE.shortest, signal);
    return shortest ? length : undefined;
  }

  #search(game: G, timeout: number, signal: AbortSignal): Promise<Finding<M>> {
    return searchInTime(goodEnough(this.#coach.search(game, { maxMemory: MAX_MEMORY })), { timeout, signal });
  }

  #restOfPlan(game: G) {
    if (!this.#plan) return undefined;
    const { moves, shortest } = this.#plan;
    const [from, key] = [this.#plan.from.clone(), game.key()];
    for (const [index, move] of moves.entries()) {
      if (from.key() === key) return { from, moves: moves.slice(index), shortest };
      from.play(move);
    }
    return undefined;
  }
}

/** The same search, which stops looking for a shorter solution once the player has waited. */
function* goodEnough<M>(search: Search<M>): Search<M> {
  for (const until = performance.now() + 1000 * PATIENCE.shortest; ; ) {
    const { done, value } = search.next();
    if (done || (value.status === "solved" && performance.now() > until)) return value;
    yield value;
  }
}
