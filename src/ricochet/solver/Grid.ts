import { type Board, DIRECTIONS } from "../Board.js";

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

// The search's parts are closures over typed arrays rather than classes. V8 compiles a closure's constants into its
// code, the arrays' addresses and lengths among them, where it would read an object's fields again at every use.

/**
 * Zeroed working space. It has a buffer of its own, as V8 keeps a small array in its heap, where it has no fixed
 * address.
 */
export function scratch(length: number): Int32Array {
  return new Int32Array(new ArrayBuffer(4 * length));
}

/**
 * The lesser of two small integers. `Math.min` would branch, and in the search the processor cannot guess which way.
 */
export const least = (a: number, b: number): number => (b + ((a - b) & ((a - b) >> 31))) | 0;

/** All ones if two small natural numbers are equal, and otherwise 0; also without a branch. */
const ifEqual = (a: number, b: number): number => ((a ^ b) - 1) >> 31;

/** Finds the slides from the position in `cells`. Each is numbered `4 * robot + direction`. */
export function createSlides(grid: Grid, cells: Int32Array) {
  const { columns, lines, stops: wallStops } = grid;
  const robots = cells.length;
  /** Where each slide stops, after `findStops`. */
  const stops = scratch(4 * robots);
  /** The slides that `findUseful` counts. */
  const useful = scratch(4 * robots);

  const lineOf = (cell: number, axis: number): number => lines[(cell << 1) | axis]!;

  /** Shortens the slides of two robots in one line toward each other. `back` is up or left, and `step` its size. */
  const block = (a: number, b: number, back: number, step: number): void => {
    const first = b + ((a - b) & ((cells[a]! - cells[b]!) >> 31));
    const second = a + b - first;
    const forward = (first << 2) + back + 1;
    const backward = (second << 2) + back;
    stops[forward] = least(stops[forward]!, cells[second]! - step);
    stops[backward] = ~least(~stops[backward]!, ~(cells[first]! + step));
  };

  const findStops = (): void => {
    for (let robot = 0; robot < robots; robot++) {
      const cell = cells[robot]!;
      stops[robot << 2] = wallStops[cell << 2]!;
      stops[(robot << 2) | 1] = wallStops[(cell << 2) | 1]!;
      stops[(robot << 2) | 2] = wallStops[(cell << 2) | 2]!;
      stops[(robot << 2) | 3] = wallStops[(cell << 2) | 3]!;
      const column = lineOf(cell, 0);
      const row = lineOf(cell, 1);
      for (let other = 0; other < robot; other++) {
        if (lineOf(cells[other]!, 0) === column) block(robot, other, 0, columns);
        else if (lineOf(cells[other]!, 1) === row) block(robot, other, 2, 1);
      }
    }
  };

  /** Lists the slide unless it goes nowhere or `skip` is all ones, and gives the list's new length. */
  const list = (length: number, slide: number, cell: number, skip: number): number => {
    useful[length] = slide;
    return (length + 1 + (ifEqual(stops[slide]!, cell) | skip)) | 0;
  };

  /**
   * Lists the slides worth trying after a move `from` one cell `to` another (the same cell at the start), and counts
   * them. Left out are those whose position another order of moves gives as soon. A robot that slides along one line
   * twice could have gone there at once. And two moves that keep off each other's lines can be made in either order, so
   * the one from the higher cell may as well be the later.
   */
  const findUseful = (from: number, to: number): number => {
    const hasMoved = ~ifEqual(from, to);
    const along = ifEqual(lineOf(from, 0), lineOf(to, 0)) + 1;
    const across = along ^ 1;
    const line = lineOf(from, along);
    const [firstEnd, secondEnd] = [lineOf(from, across), lineOf(to, across)];
    let length = 0;
    for (let robot = 0; robot < robots; robot++) {
      const cell = cells[robot]!;
      const isEarlier = hasMoved & ((cell - from) >> 31) & ~ifEqual(lineOf(cell, along), line);
      const parallel = (robot << 2) | (along << 1);
      const skipParallel = isEarlier | (hasMoved & ifEqual(cell, to));
      length = list(length, parallel, cell, skipParallel);
      length = list(length, parallel | 1, cell, skipParallel);

      const crossing = parallel ^ 2;
      const ownLine = lineOf(cell, across);
      const missesEnds = isEarlier & ~(ifEqual(ownLine, firstEnd) | ifEqual(ownLine, secondEnd));
      length = list(length, crossing, cell, missesEnds & ~ifEqual(lineOf(stops[crossing]!, along), line));
      length = list(length, crossing | 1, cell, missesEnds & ~ifEqual(lineOf(stops[crossing | 1]!, along), line));
    }
    return length;
  };

  return { stops, useful, findStops, findUseful };
}
