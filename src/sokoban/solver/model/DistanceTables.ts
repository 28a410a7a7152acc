import { FreezeDeadlocks } from "../deadlocks/FreezeDeadlocks.js";
import { Layout } from "./Layout.js";
import { MacroMoves } from "./MacroMoves.js";
import { NEVER } from "./Maze.js";
import type { Meter } from "./Meter.js";
import type { ShiftProblem } from "./ShiftProblem.js";

/** How many integers the tables may take. Past that, the oldest table makes way. */
const ROOM = 2 ** 22;

/**
 * The fewest shifts from every square to every target, with frozen crates as walls: a table for each set of those. The
 * player must get round the crate to turn it, so a crate cannot turn in a corridor.
 */
export class DistanceTables {
  readonly targets: number;
  private readonly tables = new Map<string, Int32Array>();
  private readonly layout: Layout;
  private readonly freezing: FreezeDeadlocks;
  /** They go backwards, from the targets. */
  private readonly macros: MacroMoves;
  /** The shifts to each of their stops. */
  private readonly depths: Int32Array;

  constructor(
    private readonly problem: ShiftProblem,
    crates: number,
    private readonly meter: Meter,
  ) {
    this.targets = problem.targets.length;
    this.layout = new Layout(problem.maze, crates, meter);
    this.freezing = new FreezeDeadlocks(this.layout, problem);
    this.macros = new MacroMoves(this.layout, problem.backToAnywhere(meter));
    this.depths = meter.integers(4 * problem.maze.size);
  }

  /** The table for a position, with a distance at `square * targets + target`. Throws OutOfMemory. */
  tableFor({ player, crates, count }: Layout): Int32Array {
    const { freezing, tables } = this;
    this.layout.load(player, crates, 0, count);
    freezing.loses();
    const frozen = freezing.frozen.subarray(0, freezing.count).sort();
    const key = frozen.join();
    this.meter.work += 30 + 4 * frozen.length;
    if (!tables.has(key)) tables.set(key, this.build(frozen));
    return tables.get(key)!;
  }

  private build(frozen: Int32Array): Int32Array {
    const { maze, targets } = this.problem;
    const { macros, depths } = this;
    const { occupant } = this.layout.place({ player: 0, crates: frozen });
    const table = this.emptyTable(maze.size * targets.length).fill(NEVER);
    macros.components.survey();
    targets.forEach((target, index) => {
      table[target * targets.length + index] = 0;
      if (occupant[target] !== 0) return;
      for (const side of macros.sidesApart(target)) {
        macros.list(target, side);
        for (let at = 1; at < macros.count; at++) {
          const entry = (macros.stops[at]! >> 2) * targets.length + index;
          depths[at] = depths[macros.previous[at]!]! + 1;
          table[entry] = Math.min(table[entry]!, depths[at]!);
        }
      }
    });
    this.meter.work += table.length >> 2;
    return table;
  }

  private emptyTable(length: number): Int32Array {
    const [oldest] = this.tables;
    if (!oldest || this.tables.size * length < ROOM) return this.meter.integers(length);
    this.tables.delete(oldest[0]);
    return oldest[1];
  }
}
