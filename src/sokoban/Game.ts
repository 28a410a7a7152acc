import { GameError } from "../shared/engine/GameError.js";
import type { Leniency } from "../shared/engine/Referee.js";
import type { Board } from "./Board.js";
import { AbstractMove } from "./moves/AbstractMove.js";
import { type Move, NO_STEP } from "./moves/Move.js";
import { PullingMove } from "./moves/PullingMove.js";
import { PushingMove } from "./moves/PushingMove.js";
import { WalkingMove } from "./moves/WalkingMove.js";
import { STORED_CRATE } from "./pieces/CratePiece.js";
import { DIRECTIONS } from "./util/Direction.js";

/** What has been played. */
export type Counts = {
  /** Entries of the log, `F` not counted. */
  readonly moves: number;
  /** Squares that the player travelled. */
  readonly steps: number;
  /** Squares that crates were pushed. */
  readonly pushes: number;
  /** Squares that crates were pulled. */
  readonly pulls: number;
};

/** The counts before any move. */
export const NO_COUNTS: Counts = { moves: 0, steps: 0, pushes: 0, pulls: 0 };

/** The rules that a game may change. */
export interface GameRules extends Leniency {
  /** False forbids pulling. */
  readonly pulls?: boolean;
}

const SINGLE_STEPS = DIRECTIONS.flatMap((way) =>
  [WalkingMove, PushingMove, PullingMove].map((Kind) => new Kind(way, 1)),
);

/** Plays moves on a board, and counts them. */
export class Game {
  /** The position now. It is the game's own copy of the board that it was given. */
  readonly board: Board;
  readonly #rules: GameRules;
  readonly #hasCrates: boolean;
  #moves = 0;
  #steps = 0;
  #pushes = 0;
  #pulls = 0;
  #skipped = 0;
  #finished = false;

  /** Pulling is allowed unless `rules.pulls` is false. */
  constructor(board: Board, rules: GameRules = {}) {
    this.board = board.clone();
    this.#rules = rules;
    this.#hasCrates = board.looseCrates > 0 || board.count(STORED_CRATE) > 0;
  }

  /** @internal */
  get mayPull(): boolean {
    return this.#rules.pulls ?? true;
  }

  /** @internal */
  get rules(): GameRules {
    return this.#rules;
  }

  /** Under `skipBlocked`, how many steps were blocked. `counts` leaves them out. */
  get skipped(): number {
    return this.#skipped;
  }

  /**
   * Whether the game has stopped, at its win or at its limit of steps.
   * @internal
   */
  get hasStopped(): boolean {
    const { stopAtWin, maxSteps } = this.#rules;
    return (stopAtWin === true && this.isSolved) || (maxSteps !== undefined && this.#steps + this.#skipped >= maxSteps);
  }

  /** The legal moves played so far. */
  get counts(): Counts {
    return { moves: this.#moves, steps: this.#steps, pushes: this.#pushes, pulls: this.#pulls };
  }

  /** Whether every crate is on storage. A board with no crates is solved only by `F`. */
  get isSolved(): boolean {
    return this.#hasCrates ? this.board.looseCrates === 0 : this.#finished;
  }

  /**
   * Plays a move and returns it as it was made. An illegal move throws a GameError and changes nothing.
   * One that the rules skip, or that follows the end under `stopAtWin` or `maxSteps`, comes back with 0 steps.
   */
  play(move: Move): Move {
    if (this.hasStopped) return NO_STEP;
    const wanted = this.withinLimit(move);
    if (!this.allows(move)) throw this.#finished ? afterFinish() : pullForbidden();
    const made = this.possible(wanted).apply(this.board);
    const { kind, steps } = made;
    this.#steps += steps;
    if (this.#rules.skipBlocked) this.#skipped += wanted.steps - steps;
    if (kind === "push") this.#pushes += steps;
    else if (kind === "pull") this.#pulls += steps;
    if (steps > 0) this.#moves++;
    else if (kind === "finish") this.#finished = true;
    return made;
  }

  /** Whether `play` would accept the move. */
  canPlay(move: Move): boolean {
    return this.hasStopped || (this.allows(move) && this.possible(this.withinLimit(move)).canApply(this.board));
  }

  /** Every walk, push and pull of one step that would move the player now. `F` is not among them. */
  legalMoves(): AbstractMove[] {
    return SINGLE_STEPS.filter((move) => !this.hasStopped && this.allows(move) && move.canApply(this.board));
  }

  /** The same for two games from one board exactly when they are in the same position, however each got there. */
  key(): string {
    return `${this.board.playerCell}:${this.board.crateCells()}${this.#finished ? "F" : ""}`;
  }

  /** The position now, as its board shows it. */
  toString(): string {
    return String(this.board);
  }

  /** A copy that plays on without affecting this game. */
  clone(): Game {
    const copy = new Game(this.board, this.#rules);
    [copy.#moves, copy.#steps, copy.#pushes, copy.#pulls] = [this.#moves, this.#steps, this.#pushes, this.#pulls];
    [copy.#skipped, copy.#finished] = [this.#skipped, this.#finished];
    return copy;
  }

  private withinLimit(move: Move): Move {
    const { maxSteps } = this.#rules;
    if (maxSteps === undefined || !(move instanceof AbstractMove)) return move;
    return move.shortenedTo(maxSteps - this.#steps - this.#skipped);
  }

  private possible(move: Move): Move {
    return this.#rules.skipBlocked ? move.upToObstacle(this.board) : move;
  }

  private allows(move: Move): boolean {
    return !this.#finished && (move.kind !== "pull" || this.mayPull);
  }
}

function afterFinish(): GameError {
  return new GameError("after-finish", "the game has already finished", {
    label: "this comes after F",
    help: "F must be the last move: remove what follows it, or move the F to the end",
  });
}

/**
 * The error for a pull in a game that has none.
 * @internal
 */
export function pullForbidden(): GameError {
  return new GameError("pull-forbidden", "pulling is not allowed in this game", {
    label: "this is a pull",
    help: "walk round to the other side of the crate and push it",
  });
}
