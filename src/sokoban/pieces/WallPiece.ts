import type { Piece } from "./Piece.js";

/** A wall, which nothing enters. */
export class WallPiece implements Piece {
  readonly kind = "wall";
  readonly blocks = true;
}

/** The wall that all boards share. */
export const WALL = new WallPiece();
