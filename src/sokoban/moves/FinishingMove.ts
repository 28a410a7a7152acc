import { GameError } from "../../shared/engine/GameError.js";
import { listed, plural } from "../../shared/engine/text/words.js";
import { type Board, isLooseCrate, isStorage } from "../Board.js";
import type { Move } from "./Move.js";

/** `F`: the claim that every crate is on storage. */
export class FinishingMove implements Move {
  readonly kind = "finish";
  readonly steps = 0;

  /** Whether every crate is on storage. */
  canApply(board: Board): boolean {
    return board.looseCrates === 0;
  }

  /** This move, as it takes no step. */
  upToObstacle(): this {
    return this;
  }

  /** Changes nothing, and returns this move. Throws `not-finished`. */
  apply(board: Board): this {
    if (this.canApply(board)) return this;
    const spare = board.find((piece) => isStorage(piece) && piece.kind !== "crate");
    throw new GameError("not-finished", `the game is not finished: ${whatIsLeft(board)}`, {
      label: "needs every crate on storage",
      help:
        spare.length < board.looseCrates
          ? "this board has too little storage for its crates: leave out the F"
          : `storage is still free at ${listed(spare.map(String))}: move the crates there before the F`,
      squares: board.find(isLooseCrate).map((position) => board.square(position)),
    });
  }

  /** `F` */
  toString(): string {
    return "F";
  }
}

/** Says why a game on this board is not solved yet. */
export function whatIsLeft(board: Board): string {
  const loose = board.find(isLooseCrate).map(String);
  if (loose.length === 0) return "the board has no crates, so only F finishes it";
  return `${plural(loose.length, "crate")} ${loose.length === 1 ? "is" : "are"} not on storage, at ${listed(loose)}`;
}
