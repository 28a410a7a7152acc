import type { Piece } from "./Piece.js";
import { StorablePiece } from "./StorablePiece.js";

/** The player. A board has exactly one. */
export class PlayerPiece extends StorablePiece {
  readonly kind = "player";

  /** The stored player on storage, and the plain one on floor. */
  on(square: Piece | null): PlayerPiece {
    return square === null ? PLAYER : STORED_PLAYER;
  }
}

/** The player on floor, as all boards share it. */
export const PLAYER = new PlayerPiece(false);
/** The player on storage, as all boards share it. */
export const STORED_PLAYER = new PlayerPiece(true);
