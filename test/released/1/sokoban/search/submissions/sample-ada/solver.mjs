// A sample that is right: it goes one step further each round.
export function solve(start) {
  const seen = new Set();
  let round = [start];
  while (round.length > 0 && !round.some(({ isSolved }) => isSolved)) {
    round = round.flatMap((position) => position.next()).filter(({ key }) => !seen.has(key) && seen.add(key));
  }
  return round.find(({ isSolved }) => isSolved);
}
