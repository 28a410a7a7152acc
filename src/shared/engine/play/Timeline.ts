/** A game that can be played, and copied. */
export interface Playable<G, M> {
  readonly isSolved: boolean;
  /** Returns the move as it was made. An illegal move throws a GameError and changes nothing. */
  play(move: M): M;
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
