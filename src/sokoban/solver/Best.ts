import type { Finding } from "../../shared/engine/Solver.js";
import { gaveUp, solved } from "../../shared/engine/search/findings.js";
import type { Game } from "../Game.js";
import type { Move } from "../moves/Move.js";

/** The best that a search has so far. */
export class Best {
  /** No solution has fewer steps than this. */
  lowerBound = 1;
  private moves: readonly Move[] | undefined;

  constructor(private readonly game: Game) {}

  get steps(): number {
    return this.moves?.length ?? Number.POSITIVE_INFINITY;
  }

  /** Plays a solution first, so that none is given that the rules have not accepted. Each move is one step. */
  keep(moves: readonly Move[]): void {
    const game = this.game.clone();
    for (const move of moves) game.play(move);
    if (!game.isSolved) throw new Error("the solver's moves do not solve the board");
    if (moves.length < this.steps) this.moves = moves;
  }

  finding(): Finding<Move> {
    return this.moves ? solved(this.moves, this.steps, this.lowerBound) : gaveUp(this.lowerBound);
  }
}
