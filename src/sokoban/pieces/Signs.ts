import { CRATE, STORED_CRATE } from "./CratePiece.js";
import type { Piece } from "./Piece.js";
import { PLAYER, STORED_PLAYER } from "./PlayerPiece.js";
import { STORAGE } from "./StoragePiece.js";
import { WALL } from "./WallPiece.js";

/** All that a square can hold; null is floor. */
export const PIECES: readonly (Piece | null)[] = [null, STORAGE, CRATE, STORED_CRATE, PLAYER, STORED_PLAYER, WALL];

/** The characters that stand for the pieces, as tables with which a board is read and written in one pass. */
export class Signs {
  /** What each character code stands for. */
  readonly pieces = new Array<Piece | null | undefined>(128).fill(undefined);
  /** The character code to write for each of `PIECES`. */
  readonly #codes: readonly number[];

  /** Takes the characters for each of `PIECES`. All are read, and the first is written. */
  constructor(signs: readonly string[]) {
    signs.forEach((choices, index) => {
      for (const sign of choices) this.pieces[sign.charCodeAt(0)] = PIECES[index];
    });
    this.#codes = signs.map((choices) => choices.charCodeAt(0) || 0);
  }

  /** The character code to write for a piece, or 0 if there is none. */
  codeOf(piece: Piece | null): number {
    return this.#codes[piece === null ? 0 : piece === WALL ? 6 : PIECES.indexOf(piece)] as number;
  }
}

/** The signs in which a board prints itself, which are those of XSB. */
export const SIGNS = new Signs([..." .$*@+#"]);
