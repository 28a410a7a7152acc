import { GameError } from "../GameError.js";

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

/** A game that can be played, and copied. */
export interface Playable<G, M> {
  readonly isSolved: boolean;
  /** Returns the move as it was made. An illegal move throws a GameError and changes nothing. */
  play(move: M): M;
  /** Gives a copy that plays on alone. */
  clone(): G;
}

/** Every position of a game. Moves have no inverse, so it keeps a clone now and then, and plays on from the nearest. */
export class Timeline<G extends Playable<G, M>, M> {
  readonly #moves: (M | undefined)[] = [];
  readonly #keyframes = new Map<number, G>();
  readonly #spacing: number;

  /** A clone is kept after every `spacing` moves. */
  constructor(start: G, spacing: number) {
    this.#keyframes.set(0, start.clone());
    this.#spacing = spacing;
  }

  /** What led to each position after the first; undefined for a jump. */
  get moves(): readonly (M | undefined)[] {
    return this.#moves;
  }

  /** Adds the position that `move` led to, or that the game jumped to without one. */
  add(game: G, move: M | undefined): void {
    const index = this.#moves.push(move);
    if (move === undefined || index % this.#spacing === 0) this.#keyframes.set(index, game.clone());
  }

  /** A copy of the game as it was after `index` additions. */
  at(index: number): G {
    let from = index;
    while (!this.#keyframes.has(from)) from--;
    const game = (this.#keyframes.get(from) as G).clone();
    while (from < index) game.play(this.#moves[from++] as M);
    return game;
  }

  /** Forgets every position after `index`. */
  cut(index: number): void {
    for (; this.#moves.length > index; this.#moves.pop()) this.#keyframes.delete(this.#moves.length);
  }
}
