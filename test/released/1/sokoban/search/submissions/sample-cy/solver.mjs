// A sample that is wrong: it only ever goes right, and calls that a solution.
export function solve(start) {
  const right = start.next().find(({ log }) => log.endsWith("D"));
  return right ? solve(right) : start;
}
