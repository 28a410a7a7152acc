import { GameError, orError, type Place } from "../../shared/engine/GameError.js";
import { LIMITS } from "../../shared/engine/limits.js";
import { figure } from "../../shared/engine/text/words.js";
import { Board } from "../Board.js";
import { PIECES, Signs } from "../pieces/Signs.js";

/** Where the glyph in a row and a column, counted from the top left, stands in the file. */
export type PlaceOf = (row: number, column: number) => Place;

/** What each of `PIECES` is called. */
const MEANINGS = ["floor", "storage", "crate", "stored crate", "player", "stored player", "wall"] as const;

/** Which glyph stands for which piece in one notation. */
export class Legend {
  /** The legend in words, as help for a broken board. */
  readonly help: string;
  readonly #signs: Signs;

  /** Of each meaning's glyphs, all are read and the first is written. A stored piece may have none. */
  constructor(glyphs: Record<(typeof MEANINGS)[number], string>) {
    this.#signs = new Signs(MEANINGS.map((meaning) => glyphs[meaning]));
    const words = (["wall", "floor", "player", "crate", "storage", "stored crate", "stored player"] as const)
      .filter((meaning) => glyphs[meaning])
      .map((meaning) => `${glyphs[meaning].charAt(0).replace(" ", "space")} ${meaning}`);
    this.help = `a board has one player, and these squares: ${words.join(", ")}`;
  }

  /** Whether there is a glyph for every piece of the board. */
  canWrite(board: Board): boolean {
    return PIECES.every((piece) => !piece || this.#signs.codeOf(piece) || board.count(piece) === 0);
  }

  /** The board as rows of glyphs, from the top. */
  write(board: Board): string[] {
    return board.rows(this.#signs);
  }

  /** Builds a board from at least one row; short rows end in floor. Throws `bad-board` or `too-large`. */
  read(rows: readonly string[], placeOf: PlaceOf): Board {
    const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
    if (Math.max(width, rows.length) > LIMITS.sokobanSide) throw boardTooLarge(placeOf(0, 0));
    const board = orError(() => Board.of(rows, width, this.#signs));
    if (!(board instanceof GameError)) return board;
    const { row, column } = board.diagnostic.squares?.[0] ?? { row: 0, column: 0 };
    throw new GameError(board.code, board.message, { place: placeOf(row, column), help: this.help });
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

/** How a board is written. */
export type Notation = "course" | "xsb";

/** A board in a file, found but not yet read, so that a broken one fails only its own logs. */
export interface FoundBoard {
  /** Its position in the file, from 1. */
  readonly number: number;
  readonly title: string | null;
  readonly notation: Notation;
  /** The glyphs, if they are declared ones. The notation is then `xsb`, whose rules such boards share. */
  readonly legend?: Legend | undefined;
  /** Where it starts in the text. */
  readonly offset: number;
  /** Where the text of its level starts, which may be a title above it. A level of an SLC file has no such text. */
  readonly start?: number;
  /** What an SLC file says of it, as lines such as `Copyright: Sample`. */
  readonly notes?: readonly string[];
  place(): Place;
  /** Its rows as they are written, each with a line break. */
  rows(): string;
  /** Throws a GameError. */
  read(): Board;
}
