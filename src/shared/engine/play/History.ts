import { GameError } from "../GameError.js";
import { type Playable, Timeline } from "./Timeline.js";

const KEYFRAME_SPACING = 32;

/** A game with undo to any depth, and revert. */
export class History<G extends Playable<G, M>, M> {
  readonly #timeline: Timeline<G, M>;
  #game: G;

  /** Plays on a copy of `start`. */
  constructor(start: G) {
    this.#timeline = new Timeline(start, KEYFRAME_SPACING);
    this.#game = start.clone();
  }

  /** The game now. Play on it only through this history. */
  get game(): G {
    return this.#game;
  }

  /** The moves that count: those not undone, and not made before a revert. */
  get moves(): readonly M[] {
    return this.#timeline.moves as readonly M[];
  }

  /** Plays a move. An illegal one throws a GameError and changes nothing. */
  play(move: M): void {
    this.#timeline.add(this.#game, this.#game.play(move));
  }

  /** Takes back the last move that counts. Throws `nothing-to-undo`. */
  undo(): void {
    if (this.moves.length === 0) {
      throw new GameError("nothing-to-undo", "there is no move to undo", {
        help: "the board is as it started, and a revert cannot be undone",
      });
    }
    this.#backTo(this.moves.length - 1);
  }

  /** Goes back to the start. */
  revert(): void {
    this.#backTo(0);
  }

  /** The game now, as a picture. */
  toString(): string {
    return String(this.#game);
  }

  #backTo(index: number): void {
    this.#timeline.cut(index);
    this.#game = this.#timeline.at(index);
  }
}
