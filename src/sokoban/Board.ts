import { type Diagnostic, GameError, type Square } from "../shared/engine/GameError.js";
import { found } from "../shared/engine/text/words.js";
import { CRATE, type CratePiece, STORED_CRATE } from "./pieces/CratePiece.js";
import type { Piece } from "./pieces/Piece.js";
import { PLAYER, type PlayerPiece, STORED_PLAYER } from "./pieces/PlayerPiece.js";
import { SIGNS } from "./pieces/Signs.js";
import { StorablePiece } from "./pieces/StorablePiece.js";
import { STORAGE } from "./pieces/StoragePiece.js";
import { WALL } from "./pieces/WallPiece.js";
import { DIRECTIONS, type Direction } from "./util/Direction.js";
import { Position } from "./util/Position.js";

/**
 * The pieces on their squares. Moves change it; `clone` keeps a position.
 *
 * Moves address a square by its `cell`, an index into one flat array that has a ring of wall around the board. So the
 * edge blocks like a wall, and a step allocates nothing.
 */
export class Board {
  private constructor(
    readonly width: number,
    readonly height: number,
    /** Row after row from the top; null is floor. */
    private readonly cells: (Piece | null)[],
    /** @internal */
    public playerCell: number,
    private loose: number,
  ) {}

  /**
   * The board with these rows, from the top; short ones end in floor. Throws `bad-board` for a character that is no
   * sign, and without exactly one player.
   * @internal
   */
  static of(rows: readonly string[], width: number, { pieces } = SIGNS): Board {
    const cells = new Array<Piece | null>((width + 2) * (rows.length + 2)).fill(WALL);
    const board = new Board(width, rows.length, cells, 0, 0);
    for (let row = 0, cell = width + 3; row < rows.length; row++, cell += 2) {
      const signs = rows[row] as string;
      for (let column = 0, written = signs.length; column < width; column++, cell++) {
        const piece = column < written ? pieces[signs.charCodeAt(column)] : null;
        if (piece === undefined) throw notASquare(found(signs, column), { squares: [{ row, column }] });
        cells[cell] = piece;
        if (piece === CRATE) board.loose++;
        if (piece !== PLAYER && piece !== STORED_PLAYER) continue;
        if (board.playerCell > 0) {
          const message = `the board has two players, at ${board.player} and ${board.positionOf(cell)}`;
          throw new GameError("bad-board", message, { squares: [{ row, column }] });
        }
        board.playerCell = cell;
      }
    }
    if (board.playerCell === 0) throw new GameError("bad-board", "the board has no player");
    return board;
  }

  /** Where the player stands. */
  get player(): Position {
    return this.positionOf(this.playerCell);
  }

  /** How many crates are not on storage. */
  get looseCrates(): number {
    return this.loose;
  }

  /** Whether the position is on the board. */
  contains({ x, y }: Position): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  /** The piece on a square, or null for floor. Everything beyond the edge is wall. */
  at(position: Position): Piece | null {
    return this.contains(position) ? this.pieceIn(this.cellAt(position)) : WALL;
  }

  /** The positions of the pieces that pass `test`, in reading order. */
  find(test: (piece: Piece) => boolean): Position[] {
    const positions: Position[] = [];
    for (let cell = 0; cell < this.cells.length; cell++) {
      const piece = this.pieceIn(cell);
      if (piece && test(piece) && this.contains(this.positionOf(cell))) positions.push(this.positionOf(cell));
    }
    return positions;
  }

  /** A copy that moves on its own. */
  clone(): Board {
    return new Board(this.width, this.height, this.cells.slice(), this.playerCell, this.loose);
  }

  /** Whether both boards have the same pieces on the same squares. */
  equals(other: Board): boolean {
    const sameSize = this.width === other.width && this.height === other.height;
    return sameSize && this.cells.every((piece, cell) => piece === other.cells[cell]);
  }

  /** Every square, in the signs of XSB, to look at. `writeBoard` writes a board for a file. */
  toString(): string {
    return this.rows().join("\n");
  }

  /**
   * The rows that `of` would read back.
   * @internal
   */
  rows(signs = SIGNS): string[] {
    const { width, height } = this;
    const codes = new Array<number>(width).fill(0);
    const rows: string[] = [];
    for (let cell = width + 3; rows.length < height; cell += 2) {
      for (let column = 0; column < width; column++) codes[column] = signs.codeOf(this.pieceIn(cell++));
      rows.push(String.fromCharCode.apply(null, codes));
    }
    return rows;
  }

  /**
   * The cells of the crates, in reading order.
   * @internal
   */
  crateCells(): number[] {
    const cells: number[] = [];
    for (let cell = 0; cell < this.cells.length; cell++) if (this.hasCrate(cell)) cells.push(cell);
    return cells;
  }

  /**
   * How many of these pieces there are.
   * @internal
   */
  count(...pieces: Piece[]): number {
    let count = 0;
    for (const piece of pieces) {
      for (let cell = this.cells.indexOf(piece); cell >= 0; cell = this.cells.indexOf(piece, cell + 1)) count++;
    }
    return count;
  }

  /**
   * What one step in a direction adds to a cell.
   * @internal
   */
  step({ dx, dy }: Direction): number {
    return (dx - Math.imul(dy, this.width + 2)) | 0;
  }

  /** @internal */
  pieceIn(cell: number): Piece | null {
    return this.cells[cell] as Piece | null;
  }

  /** @internal */
  hasCrate(cell: number): boolean {
    const piece = this.cells[cell];
    return piece === CRATE || piece === STORED_CRATE;
  }

  /**
   * How many of the next `most` cells after `from` are free, with nothing between.
   * @internal
   */
  room(from: number, step: number, most: number): number {
    let steps = 0;
    for (let cell = from + step; steps < most && !this.cells[cell]?.blocks; cell += step) steps++;
    return steps;
  }

  /**
   * Moves the player to a cell that does not block.
   * @internal
   */
  movePlayer(to: number): void {
    const { cells, playerCell } = this;
    const player = cells[playerCell] as PlayerPiece;
    cells[playerCell] = player.leavesBehind;
    cells[to] = player.on(this.pieceIn(to));
    this.playerCell = to;
  }

  /**
   * Moves a crate to a cell that does not block.
   * @internal
   */
  moveCrate(from: number, to: number): void {
    const { cells } = this;
    const crate = cells[from] as CratePiece;
    const moved = crate.on(this.pieceIn(to));
    cells[from] = crate.leavesBehind;
    cells[to] = moved;
    if (moved !== crate) this.loose += moved.isStored ? -1 : 1;
  }

  /**
   * A copy with the player and the crates in these cells.
   * @internal
   */
  rearranged(playerCell: number, crateCells: readonly number[]): Board {
    const cells = this.cells.map((piece) => (piece instanceof StorablePiece ? piece.leavesBehind : piece));
    for (const cell of crateCells) cells[cell] = CRATE.on(cells[cell] ?? null);
    cells[playerCell] = PLAYER.on(cells[playerCell] ?? null);
    const loose = crateCells.filter((cell) => cells[cell] === CRATE).length;
    return new Board(this.width, this.height, cells, playerCell, loose);
  }

  /** @internal */
  positionOf(cell: number): Position {
    return new Position((cell % (this.width + 2)) - 1, this.height - Math.floor(cell / (this.width + 2)));
  }

  /**
   * A position as diagnostics count it.
   * @internal
   */
  square({ x, y }: Position): Square {
    return { row: this.height - 1 - y, column: x };
  }

  private cellAt({ x, y }: Position): number {
    return (this.height - y) * (this.width + 2) + x + 1;
  }
}

/** The error for a character, as `found` names it, that stands for no piece. */
export function notASquare(sign: string, details: Omit<Diagnostic, "code" | "message">): GameError {
  return new GameError("bad-board", `${sign} is not a square of the board`, details);
}

/** Whether the piece is a crate that is not on storage. */
export function isLooseCrate(piece: Piece | null): boolean {
  return piece === CRATE;
}

/** Whether the piece is storage, or stands on it. */
export function isStorage(piece: Piece): boolean {
  return piece instanceof StorablePiece ? piece.isStored : piece === STORAGE;
}

/** Whether walls part the player from every edge of the board. */
export function isEnclosed(board: Board): boolean {
  return enclosure(board).every(({ x, y }) => x > 0 && y > 0 && x < board.width - 1 && y < board.height - 1);
}

/** The squares that no wall parts from the player. */
export function enclosure(board: Board): Position[] {
  const squares = [board.player];
  const seen = new Set([board.player.y * board.width + board.player.x]);
  for (const position of squares) {
    for (const next of DIRECTIONS.map((direction) => position.toward(direction))) {
      const key = next.y * board.width + next.x;
      if (board.at(next)?.kind === "wall" || seen.has(key)) continue;
      seen.add(key);
      squares.push(next);
    }
  }
  return squares;
}
