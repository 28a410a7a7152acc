import type { Aim, Search } from "../Solver.js";
import type { Playable } from "./Timeline.js";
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
