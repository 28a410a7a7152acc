import type { Place } from "../../shared/core/Diagnostic.js";
import { GameError, orError } from "../../shared/core/GameError.js";
import { LIMITS } from "../../shared/core/limits.js";
import { figure, found } from "../../shared/text/words.js";
import { Board } from "../Board.js";
import { CRATE, STORED_CRATE } from "../pieces/CratePiece.js";
import type { Piece } from "../pieces/Piece.js";
import { PLAYER, STORED_PLAYER } from "../pieces/PlayerPiece.js";
import { STORAGE } from "../pieces/StoragePiece.js";
import { WALL } from "../pieces/WallPiece.js";

/** Where the glyph in a row and a column, counted from the top left, stands in the file. */
export type PlaceOf = (row: number, column: number) => Place;

const MEANINGS = {
  wall: WALL,
  floor: null,
  player: PLAYER,
  crate: CRATE,
  storage: STORAGE,
  "stored crate": STORED_CRATE,
  "stored player": STORED_PLAYER,
};

const PIECES: readonly (Piece | null)[] = Object.values(MEANINGS);

/** Which glyph stands for which piece in one notation. */
export class Legend {
  /** The legend in words, as help for a broken board. */
  readonly help: string;
  /** By character code. */
  readonly #pieces = new Array<Piece | null | undefined>(128).fill(undefined);
  /** The character code to write for each of `PIECES`. */
  readonly #codes: number[] = [];

  /** Of each meaning's glyphs, all are read and the first is written. A stored piece may have none. */
  constructor(glyphs: Record<keyof typeof MEANINGS, string>) {
    const words: string[] = [];
    for (const [meaning, piece] of Object.entries(MEANINGS)) {
      const choices = glyphs[meaning as keyof typeof MEANINGS];
      for (const glyph of choices) this.#pieces[glyph.charCodeAt(0)] = piece;
      this.#codes.push(choices.charCodeAt(0));
      if (choices) words.push(`${choices[0] === " " ? "space" : choices[0]} ${meaning}`);
    }
    this.help = `a board has one player, and these squares: ${words.join(", ")}`;
  }

  /** Whether there is a glyph for every piece of the board. */
  canWrite(board: Board): boolean {
    return PIECES.every((piece, index) => !piece || this.#codes[index] || board.count(piece) === 0);
  }

  /** The board as rows of glyphs, from the top. */
  write(board: Board): string[] {
    const { width, height } = board;
    const codes = new Array<number>(width);
    const rows: string[] = [];
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) codes[column] = this.#codeOf(board.pieceAt(row, column));
      rows.push(String.fromCharCode.apply(null, codes));
    }
    return rows;
  }

  #codeOf(piece: Piece | null): number {
    let index = 0;
    while (PIECES[index] !== piece) index++;
    return this.#codes[index] as number;
  }

  /** Builds a board from at least one row; short rows end in floor. Throws `bad-board` or `too-large`. */
  read(rows: readonly string[], placeOf: PlaceOf): Board {
    let width = 0;
    for (const row of rows) width = Math.max(width, row.length);
    if (Math.max(width, rows.length) > LIMITS.sokobanSide) throw boardTooLarge(placeOf(0, 0));

    const pieceAt = (row: number, column: number) => {
      const glyphs = rows[row] as string;
      const piece = column < glyphs.length ? this.#pieces[glyphs.charCodeAt(column)] : null;
      if (piece === undefined) throw this.unknown(found(glyphs, column), placeOf(row, column));
      return piece;
    };
    const board = orError(() => Board.of(width, rows.length, pieceAt));
    if (!(board instanceof GameError)) return board;
    if (board.line) throw board;
    const { row, column } = board.diagnostic.squares?.[0] ?? { row: 0, column: 0 };
    throw new GameError(board.code, board.message, { place: placeOf(row, column), help: this.help });
  }

  /** The error for a glyph that is not in the legend. */
  unknown(glyph: string, place: Place): GameError {
    return new GameError("bad-board", `${glyph} is not a square of the board`, { place, help: this.help });
  }
}

/** The error for a board past the limit. */
export function boardTooLarge(place: Place): GameError {
  const side = figure(LIMITS.sokobanSide);
  return new GameError("too-large", `the board is larger than the limit of ${side} by ${side}`, {
    place,
    help: "use a smaller board",
  });
}
