import { MIB } from "../../shared/engine/limits.js";
import {
  type Aim,
  type Finding,
  gaveUp,
  Memory,
  OutOfMemory,
  type Search,
  solved,
  unsolvable,
} from "../../shared/engine/Solver.js";
import { DEFAULT_MEMORY, searchInTime } from "../../shared/engine/search.js";
import { byText } from "../../shared/engine/text/words.js";
import { type Board, type Cell, mayUse } from "../Board.js";
import { Game, type Move } from "../Game.js";
import { buildTables } from "./bounds.js";
import { Grid } from "./Grid.js";
import { type Mover, type Slide, search } from "./search.js";

/** Searches for a shortest win from the game's position. */
export function* shortest(game: Game, { maxMemory }: Aim): Search<Move> {
  if (game.isSolved) return solved([], 0, 0);
  const grid = new Grid(game.board);
  const numberOf = ({ row, column }: Cell) => row * grid.columns + column;
  const memory = new Memory(maxMemory * MIB);
  let lowerBound = 1;
  try {
    const robots = yield* settingUp(runnersOf(game, numberOf, memory));
    const goalsOf = robots.map(({ goals }) => goals);
    const tables = yield* settingUp(buildTables(grid, goalsOf, memory));
    const searching = search(grid, tables, robots, memory);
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

/** Passes on the turns of work that proves no bound. */
function* settingUp<T>(work: Generator<undefined, T>): Generator<Finding<never>, T> {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
    yield gaveUp(1);
  }
}

/**
 * Each robot's cell and goals. Robots with the same goals share an array and come together, and those with none last.
 */
function* runnersOf({ robots, board }: Game, numberOf: (cell: Cell) => number, memory: Memory) {
  const goalSets = new Map<string, number[]>();
  const movers: (Mover & { key: string })[] = [];
  for (const robot of robots) {
    const goals = [...new Set(board.goals.filter((goal) => mayUse(goal, robot)).map(numberOf))].sort((a, b) => a - b);
    const key = goals.join();
    memory.spend(key.length + 8 * goals.length);
    if (!goalSets.has(key)) goalSets.set(key, goals);
    movers.push({ cell: numberOf(robot), key, goals: goalSets.get(key) as number[] });
    yield;
  }
  return movers.sort((a, b) => byText(b.key, a.key) || a.cell - b.cell);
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

/** What a search for a shortest solution came to. */
export interface Solution<M> {
  /** `unsolvable` is a proof. */
  readonly status: "solved" | "unsolvable" | "gave-up";
  /** A shortest solution if it is solved, and otherwise empty. */
  readonly moves: readonly M[];
  /** No solution is shorter than this. */
  readonly lowerBound: number;
}

/** When to give up. */
export interface SolveOptions {
  /** In seconds; 60 if not given. */
  readonly timeout?: number;
  /** For the search's tables, in MiB; 1024 if not given. */
  readonly maxMemory?: number;
  readonly signal?: AbortSignal;
  /** Called every few milliseconds with the bound proved so far. */
  readonly onProgress?: (lowerBound: number) => void;
}

/** @internal */
export const DEFAULT_TIMEOUT = 60;

/**
 * Finds a shortest win from a board's start or a game's position, proves that there is none, or gives up at a limit.
 * The result's `status` says which. It changes no game, and an aborted `signal` gives a result and throws nothing.
 */
export async function solve(from: Board | Game, options: SolveOptions = {}): Promise<Solution<Move>> {
  const { timeout = DEFAULT_TIMEOUT, maxMemory = DEFAULT_MEMORY, signal, onProgress } = options;
  const search = shortest(from instanceof Game ? from.clone() : new Game(from), { maxMemory });
  const clock = { timeout, signal, onProgress: ({ lowerBound }: Solution<Move>) => onProgress?.(lowerBound) };
  const { status, moves, lowerBound } = await searchInTime(search, clock);
  return { status, moves, lowerBound };
}
