import type { Layout } from "./Layout.js";

/** Lists the areas into which the crates part the floor, each by its lowest square. It spoils the last walk. */
export function areasOf(layout: Layout): number[] {
  const { maze, occupant, reached, player } = layout;
  const isListed = new Uint8Array(maze.size);
  const areas: number[] = [];
  for (let square = 1; square < maze.size; square++) {
    if (isListed[square] === 1 || occupant[square] !== 0) continue;
    layout.player = square;
    areas.push(layout.walk());
    for (let at = 0; at < layout.reachedCount; at++) isListed[reached[at]!] = 1;
  }
  layout.player = player;
  layout.meter.work += 50;
  return areas;
}
