import { MIB } from "../../shared/core/limits.js";
import type { Aim, Search } from "../../shared/core/Solver.js";
import { gaveUp, solved, unsolvable } from "../../shared/core/search/findings.js";
import { Memory, OutOfMemory } from "../../shared/core/search/Memory.js";
import { byText } from "../../shared/text/words.js";
import { type Cell, mayUse } from "../Board.js";
import type { Game, Move } from "../Game.js";
import { buildTables } from "./estimator.js";
import { Grid } from "./Grid.js";
import { type Slide, search } from "./search.js";

/** Searches for a shortest win from the game's position. */
export function* shortest(game: Game, { maxMemory }: Aim): Search<Move> {
  if (game.isSolved) return solved([], 0, 0);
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

  const memory = new Memory(maxMemory * MIB);
  let lowerBound = 1;
  try {
    const building = buildTables(
      grid,
      robots.map(({ goals }) => goals),
      memory,
    );
    let tables = building.next();
    for (; !tables.done; tables = building.next()) yield gaveUp(lowerBound);

    const searching = search(grid, tables.value, robots, memory);
    let found = searching.next();
    for (; !found.done; found = searching.next()) {
      lowerBound = found.value;
      yield gaveUp(lowerBound);
    }
    if (!found.value) return unsolvable("no moves can stop a robot on its goal", lowerBound);
    return solved(replayed(game.clone(), found.value, numberOf), found.value.length, found.value.length);
  } catch (error) {
    if (error instanceof OutOfMemory) return gaveUp(lowerBound);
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
