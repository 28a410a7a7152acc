import { StorablePiece } from "./StorablePiece.js";

/** A crate, which the player pushes or pulls. */
export class CratePiece extends StorablePiece {
  readonly kind = "crate";
}

/** The loose crate that all boards share. */
export const CRATE = new CratePiece(false);
/** The stored crate that all boards share. */
export const STORED_CRATE = new CratePiece(true);
