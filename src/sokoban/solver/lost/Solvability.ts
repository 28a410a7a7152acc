import type { LostBudget } from "../../../shared/engine/LostBudget.js";
import type { Board } from "../../Board.js";
import { anySolution } from "../any/anySolution.js";
import { portfolio } from "../any/portfolio.js";
import { StaticDeadlocks } from "../deadlocks/StaticDeadlocks.js";
import type { Placement } from "../model/Maze.js";
import { Meter, TURN } from "../model/Meter.js";

/** The work that a search takes to set up, for each square. With less to spend there is no point in starting one. */
const SET_UP = 50;
/** With less work than this, the other explorers would take longer to compile than to run. */
const GREEDY_ONLY = 15 * TURN;

/** Says of positions on one board whether pushing can still solve them, within one game's share of a budget. */
export class Solvability {
  /** Logs for one board mostly come together. To remember every board would cost a batch more than it saves. */
  private static last: StaticDeadlocks | undefined;
  readonly deadlocks: StaticDeadlocks;
  private workLeft: number;

  constructor(
    private readonly board: Board,
    private readonly budget: LostBudget | undefined,
  ) {
    if (Solvability.last?.problem.maze.board !== board)
      Solvability.last = new StaticDeadlocks(board, false, new Meter());
    this.deadlocks = Solvability.last;
    this.workLeft = TURN * (budget?.allowance ?? 0);
  }

  /** Searches with half of the work that is left, unless the position has been searched before. */
  verdictOn(placement: Placement): "solvable" | "unsolvable" | "unknown" {
    const { budget, board } = this;
    const { maze } = this.deadlocks.problem;
    if (placement.crates.every((square) => maze.isStorage[square] === 1)) return "solvable";
    if (!budget) return "unknown";
    const verdicts = budget.verdicts.get(board) ?? new Map();
    budget.verdicts.set(board, verdicts);
    const key = `${this.deadlocks.areaOf(placement)}:${placement.crates.toSorted()}`;
    if (!verdicts.has(key) && this.workLeft / 2 >= SET_UP * maze.size)
      verdicts.set(key, this.search(placement, budget));
    return verdicts.get(key) ?? "unknown";
  }

  private search(placement: Placement, budget: LostBudget): "solvable" | "unsolvable" | "unknown" {
    const allowed = this.workLeft / 2;
    const meter = new Meter(undefined, Math.min(TURN, allowed / 8));
    const { problem } = this.deadlocks;
    const entrants = portfolio(problem, placement, meter).slice(0, allowed < GREEDY_ONLY ? 1 : undefined);
    const search = anySolution(problem, placement, meter, entrants);
    let turn = search.next();
    while (!turn.done && meter.work < allowed) turn = search.next();
    this.workLeft -= meter.work;
    budget.spend(meter.work / TURN);
    if (!turn.done) return "unknown";
    return turn.value ? "solvable" : "unsolvable";
  }
}
