import type { Maze, Shifts } from "./Maze.js";
import type { Meter } from "./Meter.js";

/** The distance of what can never arrive. */
export const NEVER = 0x3fffffff;

/**
 * For each square, the fewest shifts that bring a crate from there to one of the targets, if no other crate were in the
 * way and the player could be wherever needed. A square at distance NEVER is dead, as is every wall.
 */
export function distances(
  { size, next }: Pick<Maze, "size" | "next">,
  targets: ArrayLike<number>,
  shifts: Shifts,
  meter: Meter,
  distance = meter.integers(size),
): Int32Array {
  distance.fill(NEVER);
  const queue = Array.from(targets);
  for (const target of queue) distance[target] = 0;
  for (let head = 0; head < queue.length; head++) {
    const to = queue[head]!;
    for (let back = 0; back < 4; back++) {
      const from = next[4 * to + back]!;
      if (from === 0 || distance[from] !== NEVER) continue;
      const canPush = shifts.pushes && next[4 * from + back] !== 0;
      const canPull = shifts.pulls && next[4 * to + (back ^ 1)] !== 0;
      if (!canPush && !canPull) continue;
      distance[from] = distance[to]! + 1;
      queue.push(from);
    }
  }
  meter.work += 20 + 2 * queue.length;
  return distance;
}
