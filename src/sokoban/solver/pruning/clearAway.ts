import type { Layout } from "../model/Layout.js";
import type { Problem } from "../model/Problem.js";
import type { Trips } from "../model/Trips.js";

/** Takes away each crate that is on a target, or can be taken straight to one. What is left is a knot. */
export function clearAway(layout: Layout, trips: Trips, { distance }: Problem): void {
  for (let index = layout.count - 1; index >= 0; index--)
    if (distance[layout.crates[index]!] === 0) layout.remove(index);
  layout.walk();
  for (let index = 0, stuck = 0; stuck < layout.count; index %= layout.count || 1) {
    if (goesToTarget(layout, trips, index)) {
      layout.remove(index);
      layout.walk();
      stuck = 0;
    } else {
      index++;
      stuck++;
    }
  }
}

function goesToTarget(layout: Layout, trips: Trips, index: number): boolean {
  const square = layout.crates[index]!;
  const side = trips.sideToShift(square);
  if (side < 0) return false;
  layout.lift(index);
  const arrives = trips.list(square, side, true);
  layout.drop(index, square);
  return arrives;
}
