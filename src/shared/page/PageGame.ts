import type { Square } from "../core/Diagnostic.js";
import type { ReplayCodec } from "../core/Referee.js";

/** A position to draw. */
export interface Scene<G> {
  readonly game: G;
  /** The game before the move that led here, if one did. */
  readonly before?: G;
  /** Squares to cross out as at fault. */
  readonly marks?: readonly Square[];
  /** Squares to which a hint points. */
  readonly hints?: readonly Square[];
}

/** A drawn board. */
export interface Drawing<G> {
  /** The board with its axes. It fits whatever room it is given. */
  readonly element: HTMLElement;
  readonly zoom: HTMLElement;
  /** Zooms if the key is + or -, and says whether it was. */
  zoomBy(key: string): boolean;
  /** Shows a position on the same board. */
  draw(scene: Scene<G>): void;
  /** Calls `listener` on each click or tap on the board. */
  onSquare(listener: (square: Square, isShifted: boolean) => void): void;
}

/** What a game brings to a replay. */
export interface PageGame<G, M> {
  readonly codec: ReplayCodec<G, M>;
  drawing(game: G): Drawing<G>;
  /** How the game stands, in a few words. */
  tally(game: G): string;
}
