import { MIB } from "../../../shared/engine/limits.js";
import { Memory } from "../../../shared/engine/Solver.js";

/** The work in one turn of a search. */
export const TURN = 40_000;

/** Work that yields whenever its turn is over. */
export type Turns<T> = Generator<undefined, T>;

/** Counts a search's memory, and its work. A unit of work is about what it takes to visit one square. */
export class Meter extends Memory {
  work = 0;
  private turnEnd: number;

  constructor(
    maxMemory = Number.POSITIVE_INFINITY,
    private readonly turn = TURN,
  ) {
    super(maxMemory * MIB);
    this.turnEnd = turn;
  }

  /** Whether it is time to yield. If so, the next turn begins. */
  endsTurn(): boolean {
    if (this.work < this.turnEnd) return false;
    this.turnEnd = this.work + this.turn;
    return true;
  }

  /** A meter for other work, which takes with it a share of the memory that is left. */
  split(share: number): Meter {
    const other = new Meter((share * this.bytesLeft) / MIB);
    this.bytesLeft *= 1 - share;
    return other;
  }

  override integers(length: number): Int32Array {
    this.work += 50 + (length >> 3);
    return super.integers(length);
  }
}
