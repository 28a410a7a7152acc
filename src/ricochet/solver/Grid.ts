import type { Board } from "../Board.js";
import { DIRECTIONS } from "../util/Direction.js";

/** A board's walls, as the search reads them. Cells are numbered row by row, and directions as in `DIRECTIONS`. */
export class Grid {
  readonly cells: number;
  readonly columns: number;
  /** What one step in each direction adds to a cell's number. A direction's opposite is `direction ^ 1`. */
  readonly steps: Int32Array;
  /** At `4 * cell + direction`, where walls alone would stop a robot. */
  readonly stops: Uint16Array;
  /** At `2 * cell + (direction >> 1)`, the line along which that slide goes: the cell's column, then its row. */
  readonly lines: Uint8Array;

  constructor(board: Board) {
    const { rows, columns } = board;
    this.cells = rows * columns;
    this.columns = columns;
    this.steps = Int32Array.of(-columns, columns, -1, 1);
    this.stops = new Uint16Array(4 * this.cells);
    this.lines = new Uint8Array(2 * this.cells).map((_, at) =>
      at % 2 ? Math.floor((at >> 1) / columns) : (at >> 1) % columns,
    );
    DIRECTIONS.forEach((name, direction) => {
      const step = this.steps[direction]!;
      // Against the direction, so that the next cell's stop is already known.
      for (let count = 0; count < this.cells; count++) {
        const cell = step < 0 ? count : this.cells - 1 - count;
        const isWalled = board.hasWall({ row: Math.floor(cell / columns), column: cell % columns }, name);
        this.stops[4 * cell + direction] = isWalled ? cell : this.stops[4 * (cell + step) + direction]!;
      }
    });
  }
}
