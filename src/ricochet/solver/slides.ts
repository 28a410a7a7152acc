import type { Grid } from "./Grid.js";
import { ifEqual, least, scratch } from "./integers.js";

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
