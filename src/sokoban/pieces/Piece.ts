/** What stands on a square. Pieces never change and know no position, so boards share them. */
export interface Piece {
  readonly kind: "wall" | "storage" | "crate" | "player";
  /** Whether it keeps the player and the crates off its square. */
  readonly blocks: boolean;
}
