import type { Piece } from "./Piece.js";

/** An empty storage square. While a piece stands on it, that piece `isStored` instead. */
export class StoragePiece implements Piece {
  readonly kind = "storage";
  readonly blocks = false;
}

/** The empty storage that all boards share. */
export const STORAGE = new StoragePiece();
