import type { Layout } from "../model/Layout.js";
import { distances, NEVER } from "../model/Maze.js";
import type { Meter, Turns } from "../model/Meter.js";
import type { ShiftProblem } from "../model/ShiftProblem.js";

/** Finds the crates that are in the way of others. A square is a hotspot for a crate if a wall there would lengthen its way. */
export class Hotspots {
  /** For each square, its hotspots. */
  private readonly ofSquare: number[][];
  /** For each square, how many of the position's crates it is a hotspot for. */
  private readonly heat: Int32Array;

  private constructor(
    squares: number,
    private readonly meter: Meter,
  ) {
    this.ofSquare = Array.from({ length: squares }, () => []);
    this.heat = meter.integers(squares);
  }

  /** Walls up each square in turn, and measures the distances again. Throws OutOfMemory. */
  static *of({ maze: { size, next }, distance, targets, shifts }: ShiftProblem, meter: Meter): Turns<Hotspots> {
    const hotspots = new Hotspots(size, meter);
    const longer = meter.integers(size);
    for (let wall = 1; wall < size; wall++) {
      if (distance[wall] === 0 || distance[wall] === NEVER) continue;
      distances({ size, next: next.map((square) => (square === wall ? 0 : square)) }, targets, shifts, meter, longer);
      for (let square = 1; square < size; square++) {
        if (square === wall || longer[square] === distance[square]) continue;
        meter.spend(16);
        hotspots.ofSquare[square]!.push(wall);
      }
      meter.work += 2 * size;
      if (meter.endsTurn()) yield;
    }
    return hotspots;
  }

  /** Takes on a position, and gives how many of its crates are on a hotspot. */
  load({ crates }: Layout): number {
    this.heat.fill(0);
    for (const square of crates) this.add(square, 1);
    return crates.reduce((count, square) => count + this.at(square), 0);
  }

  /** Counts one crate more on a square, or with -1 one fewer. */
  add(square: number, crates: 1 | -1): void {
    const hotspots = this.ofSquare[square]!;
    for (let at = 0; at < hotspots.length; at++) this.heat[hotspots[at]!]! += crates;
    this.meter.work += hotspots.length >> 1;
  }

  /** 1 if a crate on this square would be in the way of another, or else 0. */
  at(square: number): number {
    return this.heat[square]! > 0 ? 1 : 0;
  }
}
