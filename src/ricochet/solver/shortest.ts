import type { Solution } from "../../shared/play/play.js";
import { byText } from "../../shared/text/words.js";
import { type Cell, mayUse } from "../Board.js";
import type { Game, Move } from "../Game.js";
import { buildTables } from "./estimator.js";
import { Grid } from "./Grid.js";
import { Memory, OutOfMemory } from "./Memory.js";
import { type Slide, search } from "./search.js";

/**
 * Searches for a shortest win from the game's position, in at most `maxBytes`. Every few milliseconds it yields the
 * bound proved so far; the caller owns the clock, and cancels it by not resuming.
 */
export function* shortest(game: Game, maxBytes: number): Generator<number, Solution<Move>> {
  if (game.isSolved) return { status: "solved", moves: [], lowerBound: 0 };
  const grid = new Grid(game.board);
  const numberOf = ({ row, column }: Cell) => row * grid.columns + column;
  const goalSets = new Map<string, number[]>();
  const robots = game.robots
    .map((robot) => {
      const goals = [...new Set(game.board.goals.filter((goal) => mayUse(goal, robot)).map(numberOf))].sort(
        (a, b) => a - b,
      );
      const key = goals.join();
      if (!goalSets.has(key)) goalSets.set(key, goals);
      return { cell: numberOf(robot), key, goals: goalSets.get(key) as number[] };
    })
    // Robots with the same goals come together, and those with none last.
    .sort((a, b) => byText(b.key, a.key) || a.cell - b.cell);

  const memory = new Memory(maxBytes);
  let lowerBound = 1;
  try {
    const building = buildTables(
      grid,
      robots.map(({ goals }) => goals),
      memory,
    );
    let tables = building.next();
    for (; !tables.done; tables = building.next()) yield lowerBound;

    const searching = search(grid, tables.value, robots, memory);
    let found = searching.next();
    for (; !found.done; found = searching.next()) {
      lowerBound = found.value;
      yield lowerBound;
    }
    if (!found.value) return { status: "unsolvable", moves: [], lowerBound };
    return { status: "solved", moves: replayed(game.clone(), found.value, numberOf), lowerBound: found.value.length };
  } catch (error) {
    if (error instanceof OutOfMemory) return { status: "gave-up", moves: [], lowerBound };
    throw error;
  }
}

/** Names the slides by playing them, so that no solution is given that the rules have not accepted. */
function replayed(game: Game, slides: readonly Slide[], numberOf: (cell: Cell) => number): Move[] {
  const moves = slides.map(([from, to]) => {
    const robot = game.robots.find((robot) => numberOf(robot) === from)?.name ?? "";
    const isVertical = (to - from) % game.board.columns === 0;
    return game.play({ robot, direction: isVertical ? (to < from ? "up" : "down") : to < from ? "left" : "right" });
  });
  if (!game.isSolved) throw new Error("the solver's moves do not win");
  return moves;
}
