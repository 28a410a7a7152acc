import type { Square } from "../core/Diagnostic.js";
import type { Referee, StartingBoard } from "../core/Referee.js";
import type { Playable } from "../play/Timeline.js";
import type { PlayPage } from "./PageData.js";

/** A drawn board. */
export interface Drawing<G> {
  readonly element: SVGSVGElement;
  /** Shows a position on the same board, with some squares marked as at fault. */
  draw(game: G, marks: readonly Square[]): void;
}

/** What a game brings to the pages. */
export interface PageGame<L extends StartingBoard, G extends Playable<G, M>, M> {
  readonly referee: Referee<L, G, M>;
  drawing(game: G): Drawing<G>;
  /** The game's counts, in words. */
  counts(game: G): string;
  /** Starts a game on the level, and gives the element in which it is played. */
  play(level: L, page: PlayPage): HTMLElement;
}
