import { CRATE, STORED_CRATE } from "./CratePiece.js";
import type { Piece } from "./Piece.js";
import { PLAYER, STORED_PLAYER } from "./PlayerPiece.js";
import { STORAGE } from "./StoragePiece.js";
import { WALL } from "./WallPiece.js";

/** What a square holds. A crate or the player is added to floor or storage. Numbers compare faster than pieces. */
export enum Holds {
  Floor = 0,
  Storage = 1,
  Crate = 2,
  Player = 4,
  Wall = 6,
}

/** The piece for each such sum; null is floor. */
export const PIECES: readonly (Piece | null)[] = [null, STORAGE, CRATE, STORED_CRATE, PLAYER, STORED_PLAYER, WALL];

/** The characters that stand for the pieces, as tables with which a board is read and written in one pass. */
export class Signs {
  /** What each character code stands for. */
  readonly holds = new Array<Holds | undefined>(128).fill(undefined);
  /** The character code to write for each of `PIECES`, or 0 if there is none. */
  readonly codes: readonly number[];

  /** Takes the characters for each of `PIECES`. All are read, and the first is written. */
  constructor(signs: readonly string[]) {
    signs.forEach((choices, holds) => {
      for (const sign of choices) this.holds[sign.charCodeAt(0)] = holds;
    });
    this.codes = signs.map((choices) => choices.charCodeAt(0) || 0);
  }
}

/** The signs in which a board prints itself, which are those of XSB. */
export const SIGNS = new Signs([..." .$*@+#"]);
