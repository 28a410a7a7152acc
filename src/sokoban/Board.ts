import type { Square } from "../shared/core/Diagnostic.js";
import { GameError } from "../shared/core/GameError.js";
import { CRATE, STORED_CRATE } from "./pieces/CratePiece.js";
import type { Piece } from "./pieces/Piece.js";
import { PLAYER, STORED_PLAYER } from "./pieces/PlayerPiece.js";
import { StorablePiece } from "./pieces/StorablePiece.js";
import { STORAGE } from "./pieces/StoragePiece.js";
import { WALL } from "./pieces/WallPiece.js";
import type { Direction } from "./util/Direction.js";
import { Position } from "./util/Position.js";

/** Each shared piece, and floor, with its sign in XSB. */
export const SIGNS: ReadonlyMap<Piece | null, string> = new Map<Piece | null, string>([
  [null, " "],
  [WALL, "#"],
  [STORAGE, "."],
  [CRATE, "$"],
  [STORED_CRATE, "*"],
  [PLAYER, "@"],
  [STORED_PLAYER, "+"],
]);

/** What a square holds. A crate or the player is added to floor or storage. Numbers compare faster than pieces. */
enum Holds {
  Floor = 0,
  Storage = 1,
  Crate = 2,
  Player = 4,
  Wall = 6,
}

/** The piece for each such sum; null is floor. */
const PIECES: readonly (Piece | null)[] = [null, STORAGE, CRATE, STORED_CRATE, PLAYER, STORED_PLAYER, WALL];

/**
 * The pieces on their squares. Moves change it; `clone` keeps a position.
 *
 * Moves address a square by its `cell`, an index into one flat array that has a ring of wall around the board. So the
 * edge blocks like a wall, and a step allocates nothing.
 */
export class Board {
  /** Row after row from the top. */
  private readonly cells: Holds[];
  private loose: number;
  /** @internal */
  playerCell: number;

  private constructor(
    readonly width: number,
    readonly height: number,
    cells: Holds[],
    playerCell: number,
    loose: number,
  ) {
    this.cells = cells;
    this.playerCell = playerCell;
    this.loose = loose;
  }

  /**
   * A board with the shared pieces that `pieceAt` gives, or null for floor. Throws `bad-board` without exactly one
   * player.
   * @internal
   */
  static of(width: number, height: number, pieceAt: (row: number, column: number) => Piece | null): Board {
    const board = new Board(width, height, new Array((width + 2) * (height + 2)).fill(Holds.Wall), 0, 0);
    for (let row = 0; row < height; row++) {
      for (let column = 0, cell = board.cellAt(row, 0); column < width; column++, cell++) {
        const holds = PIECES.indexOf(pieceAt(row, column));
        board.cells[cell] = holds;
        if (holds === Holds.Crate) board.loose++;
        if ((holds & ~Holds.Storage) !== Holds.Player) continue;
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
    return this.contains(position) ? this.pieceAt(this.height - 1 - position.y, position.x) : WALL;
  }

  /** The positions of the pieces that pass `test`, in reading order. */
  find(test: (piece: Piece) => boolean): Position[] {
    const positions: Position[] = [];
    for (let row = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column++) {
        const piece = this.pieceAt(row, column);
        if (piece && test(piece)) positions.push(new Position(column, this.height - 1 - row));
      }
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
    return sameSize && this.cells.every((holds, cell) => holds === other.cells[cell]);
  }

  /** Every square, in the signs of XSB, to look at. `writeBoard` writes a board for a file. */
  toString(): string {
    let text = "";
    for (let row = 0; row < this.height; row++) {
      if (row > 0) text += "\n";
      for (let column = 0; column < this.width; column++) text += SIGNS.get(this.pieceAt(row, column));
    }
    return text;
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
      const holds = PIECES.indexOf(piece);
      for (let cell = this.cells.indexOf(holds); cell >= 0; cell = this.cells.indexOf(holds, cell + 1)) count++;
    }
    return count;
  }

  /**
   * The piece so many rows from the top and columns from the left. The ring of wall is at -1 and past the end.
   * @internal
   */
  pieceAt(row: number, column: number): Piece | null {
    return this.pieceIn(this.cellAt(row, column));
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
    return PIECES[this.cells[cell] as Holds] as Piece | null;
  }

  /** @internal */
  hasCrate(cell: number): boolean {
    return ((this.cells[cell] as Holds) & ~Holds.Storage) === Holds.Crate;
  }

  /**
   * How many of the next `most` cells after `from` are floor or empty storage, with nothing between.
   * @internal
   */
  room(from: number, step: number, most: number): number {
    let steps = 0;
    for (let cell = from + step; steps < most && (this.cells[cell] as Holds) <= Holds.Storage; cell += step) steps++;
    return steps;
  }

  /**
   * Moves the player to a free cell. Storage stays where it is.
   * @internal
   */
  movePlayer(to: number): void {
    const { cells, playerCell } = this;
    cells[playerCell] = (cells[playerCell] as Holds) - Holds.Player;
    cells[to] = (cells[to] as Holds) + Holds.Player;
    this.playerCell = to;
  }

  /**
   * Moves a crate to a free cell. Storage stays where it is.
   * @internal
   */
  moveCrate(from: number, to: number): void {
    const { cells } = this;
    const left = (cells[from] as Holds) - Holds.Crate;
    const reached = cells[to] as Holds;
    cells[from] = left;
    cells[to] = reached + Holds.Crate;
    this.loose += left - reached;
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

  private cellAt(row: number, column: number): number {
    return (row + 1) * (this.width + 2) + column + 1;
  }
}

/** Whether the piece is a crate that is not on storage. */
export function isLooseCrate(piece: Piece | null): boolean {
  return piece === CRATE;
}

/** Whether the piece is storage, or stands on it. */
export function isStorage(piece: Piece): boolean {
  return piece instanceof StorablePiece ? piece.isStored : piece === STORAGE;
}
