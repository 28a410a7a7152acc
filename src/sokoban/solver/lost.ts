import type { LostBudget } from "../../shared/engine/LostBudget.js";
import type { Board } from "../Board.js";
import type { Game } from "../Game.js";
import type { AbstractMove } from "../moves/AbstractMove.js";
import type { Move } from "../moves/Move.js";
import { anySolution } from "./any/anySolution.js";
import { portfolio } from "./any/portfolio.js";
import { StaticDeadlocks } from "./deadlocks/StaticDeadlocks.js";
import type { Placement } from "./model/Maze.js";
import { Meter, TURN } from "./model/Meter.js";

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

/** Calls `visit` with each legal move of a game, and its offset in the text if there is one. */
type Moves = (visit: (move: Move, offset: number) => void) => void;

/**
 * Finds the earliest position of a lost game that can be proved unsolvable, and the push that led to it. Dead stays
 * dead, so it bisects. `exact` says that the position before is proved solvable, or that there is none.
 * It plays the moves in `game`, which is at its start.
 */
export function findLoss(game: Game, moves: Moves, solvability: Solvability) {
  const pushes = pushesUntilDead(game, moves, solvability.deadlocks);
  let dead = pushes.last;
  let notDead = -1;
  let exact = pushes.leadingTo(0) === undefined;
  // Most often the last push is the one to blame, so the position before it is tried first.
  for (let position = dead - 1; position > notDead; position = (notDead + dead) >> 1) {
    const verdict = solvability.verdictOn(pushes.placement(position));
    if (verdict === "unsolvable") {
      dead = position;
    } else {
      notDead = position;
      exact = verdict === "solvable";
    }
  }
  return { push: pushes.leadingTo(dead), placement: pushes.placement(dead), exact };
}

/** Plays the moves, as far as the first position that takes no search to prove dead. */
function pushesUntilDead(game: Game, moves: Moves, deadlocks: StaticDeadlocks): Pushes {
  const { maze } = deadlocks.problem;
  const pushes = new Pushes(deadlocks.start);
  const { board } = game;
  let isDead = deadlocks.isDead(deadlocks.start);
  let number = 0;
  moves((move, offset) => {
    if (isDead) return;
    const made = game.play(move);
    number++;
    if (made.kind !== "push") return;
    const step = board.step((made as AbstractMove).direction);
    const to = maze.squareIn(board.playerCell + step);
    const from = maze.squareIn(board.playerCell + step - made.steps * step);
    pushes.add({ move: number, offset, from, to, player: maze.squareIn(board.playerCell) });
    isDead = deadlocks.diesAfter(from, to);
  });
  return pushes;
}

/** Of a longer game only the later pushes are kept, so that memory stays small. */
const MAX_PUSHES = 2 ** 16;

/** A move that took a crate from one square to another. */
export interface Push {
  /** Its number in the log, and its offset in the text. */
  readonly move: number;
  readonly offset: number;
  readonly from: number;
  readonly to: number;
  /** Where it left the player. */
  readonly player: number;
}

/** The pushes of a game. Walks are left out, as a walk can be walked back and so never loses. */
class Pushes {
  /** The push that led to the first position, unless that is the start. */
  private before: Push | undefined;
  private readonly list: Push[] = [];

  constructor(private first: Placement) {}

  /** The number of the last position. The first is 0. */
  get last(): number {
    return this.list.length;
  }

  add(push: Push): void {
    if (this.list.push(push) < 2 * MAX_PUSHES) return;
    this.first = this.placement(MAX_PUSHES);
    this.before = this.list.splice(0, MAX_PUSHES).at(-1);
  }

  /** The push that led to a position. */
  leadingTo(position: number): Push | undefined {
    return position > 0 ? this.list[position - 1] : this.before;
  }

  placement(position: number): Placement {
    const crates = new Set(this.first.crates);
    for (const { from, to } of this.list.slice(0, position)) {
      crates.delete(from);
      crates.add(to);
    }
    return { player: this.leadingTo(position)?.player ?? this.first.player, crates: Int32Array.from(crates) };
  }
}
