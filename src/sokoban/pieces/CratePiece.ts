import type { Piece } from "./Piece.js";
import { StorablePiece } from "./StorablePiece.js";

/** A crate, which the player pushes or pulls. */
export class CratePiece extends StorablePiece {
  readonly kind = "crate";

  /** The stored crate on storage, and the loose one on floor. */
  on(square: Piece | null): CratePiece {
    return square === null ? CRATE : STORED_CRATE;
  }
}

/** The loose crate that all boards share. */
export const CRATE = new CratePiece(false);
/** The stored crate that all boards share. */
export const STORED_CRATE = new CratePiece(true);
