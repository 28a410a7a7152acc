/** Breadth first, so the first solution is a shortest one. */
export function solve(start) {
  const reached = new Map([[start.key, start]]);
  for (const position of reached.values()) {
    if (position.isSolved) return position;
    for (const next of position.next()) if (!reached.has(next.key)) reached.set(next.key, next);
  }
}
