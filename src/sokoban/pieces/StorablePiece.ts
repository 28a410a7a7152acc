import type { Piece } from "./Piece.js";
import type { StoragePiece } from "./StoragePiece.js";
import { STORAGE } from "./StoragePiece.js";

/** A piece that moves, and so may stand on storage. */
export abstract class StorablePiece implements Piece {
  abstract readonly kind: "crate" | "player";
  readonly blocks = true;

  /** @param isStored Whether its square is storage. */
  constructor(readonly isStored: boolean) {}

  /** What is on its square once it has gone: storage, or null for floor. */
  get leavesBehind(): StoragePiece | null {
    return this.isStored ? STORAGE : null;
  }

  /** What it becomes on a square that does not block: stored on storage, and loose on floor, which is null. */
  abstract on(square: Piece | null): StorablePiece;
}
