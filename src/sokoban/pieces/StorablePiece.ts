import type { Piece } from "./Piece.js";

/** A piece that moves, and so may stand on storage. */
export abstract class StorablePiece implements Piece {
  abstract readonly kind: "crate" | "player";

  /** @param isStored Whether its square is storage. */
  constructor(readonly isStored: boolean) {}
}
