import type { DistanceTables } from "../model/DistanceTables.js";
import type { Layout } from "../model/Layout.js";
import { NEVER } from "../model/Maze.js";

/** A sum of real distances stays below this, and NEVER less such a sum stays above. */
const TOO_FAR = NEVER >> 1;

/**
 * Gives each crate a target of its own, so that the distances add up to the least (the Hungarian method). If that
 * cannot be done the position is dead, as when two crates are against a wall that has one target.
 */
export class Matching {
  private table: Int32Array = new Int32Array(0);
  /** The prices of crates and of targets. No crate is nearer to a target than the two prices added up. */
  private readonly cratePrice: Int32Array;
  private readonly targetPrice: Int32Array;
  /** For each target its crate, or -1. The one past the last holds the crate that is being placed. */
  private readonly crateOf: Int32Array;
  /**
   * For each target, while a crate is placed: how far it is over its price, from which target, and if it is reached.
   */
  private readonly excess: Int32Array;
  private readonly cameFrom: Int32Array;
  private readonly isReached: Int32Array;

  constructor(
    private readonly layout: Layout,
    private readonly tables: DistanceTables,
  ) {
    const table = () => layout.meter.integers(tables.targets + 1);
    this.cratePrice = table();
    this.targetPrice = table();
    this.crateOf = table();
    this.excess = table();
    this.cameFrom = table();
    this.isReached = table();
  }

  /** Matches the layout's crates, and says whether that can be done. Throws OutOfMemory. */
  solve(): boolean {
    this.table = this.tables.tableFor(this.layout);
    this.cratePrice.fill(0);
    this.targetPrice.fill(0);
    this.crateOf.fill(-1);
    for (let crate = 0; crate < this.layout.count; crate++) if (!this.place(crate)) return false;
    return true;
  }

  /** The sum of the distances, in the matching that was last solved. */
  sum(): number {
    let sum = 0;
    for (let index = 0; index < this.tables.targets; index++) sum += this.cratePrice[index]! + this.targetPrice[index]!;
    return sum;
  }

  /**
   * The least by which the sum would change if a crate went to this square, or NEVER if it has no target from there.
   */
  change(crate: number, square: number): number {
    const { table, targetPrice } = this;
    const { targets } = this.tables;
    let least = NEVER;
    for (let target = 0; target < targets; target++) {
      least = Math.min(least, table[square * targets + target]! - targetPrice[target]!);
    }
    return least > TOO_FAR ? NEVER : least - this.cratePrice[crate]!;
  }

  /** Finds the cheapest chain of crates that each move on to another target, and so make room for this one. */
  private place(crate: number): boolean {
    const { cratePrice, targetPrice, crateOf, excess, cameFrom, isReached } = this;
    const { targets } = this.tables;
    for (let target = 0; target <= targets; target++) {
      excess[target] = NEVER;
      isReached[target] = 0;
    }
    let last = targets;
    for (crateOf[last] = crate; crateOf[last] !== -1; ) {
      last = this.nearestFrom(last);
      const rise = excess[last]!;
      if (rise > TOO_FAR) return false;
      for (let target = 0; target <= targets; target++) {
        if (isReached[target] === 0) {
          excess[target]! -= rise;
        } else {
          cratePrice[crateOf[target]!]! += rise;
          targetPrice[target]! -= rise;
        }
      }
      this.layout.meter.work += targets >> 1;
    }
    for (; last !== targets; last = cameFrom[last]!) crateOf[last] = crateOf[cameFrom[last]!]!;
    return true;
  }

  /** Reaches a target, and gives the cheapest of those not yet reached; of equals, one that is free. */
  private nearestFrom(reached: number): number {
    const { table, targetPrice, crateOf, excess, isReached } = this;
    const { targets } = this.tables;
    const crate = crateOf[reached]!;
    const row = this.layout.crates[crate]! * targets;
    isReached[reached] = 1;
    let nearest = -1;
    for (let target = 0; target < targets; target++) {
      if (isReached[target] === 1) continue;
      const over = table[row + target]! - this.cratePrice[crate]! - targetPrice[target]!;
      if (over < excess[target]!) {
        excess[target] = over;
        this.cameFrom[target] = reached;
      }
      const gain = nearest < 0 ? 1 : excess[nearest]! - excess[target]!;
      if (gain > 0 || (gain === 0 && crateOf[target] === -1)) nearest = target;
    }
    return nearest;
  }
}
