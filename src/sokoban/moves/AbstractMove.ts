import { GameError } from "../../shared/engine/GameError.js";
import { plural } from "../../shared/engine/text/words.js";
import type { Board } from "../Board.js";
import { DIRECTIONS, type Direction } from "../util/Direction.js";
import { type Move, NO_STEP } from "./Move.js";

/** The most steps that one move may take. */
export const MAX_STEPS = 9;

const LETTERS = { walk: "W", push: "P", pull: "L" };
const NO_CRATE = -1;

/**
 * The one rule of walking, pushing and pulling: the player goes in a straight line, and so does the move's crate, if it
 * has one. Whichever goes first needs room for every step.
 */
export abstract class AbstractMove implements Move {
  abstract readonly kind: "walk" | "push" | "pull";
  /** Where the move's crate is: 1 just ahead of the player, -1 just behind, and 0 if there is none. */
  protected abstract readonly crateSide: -1 | 0 | 1;

  /** Throws a RangeError unless `steps` is a whole number from 1 to 9. */
  constructor(
    readonly direction: Direction,
    readonly steps: number,
  ) {
    if (!Number.isInteger(steps) || steps < 1 || steps > MAX_STEPS) {
      throw new RangeError(`a move takes 1 to ${MAX_STEPS} steps, not ${steps}`);
    }
  }

  /** Whether the move has its crate, if it needs one, and room for every step. */
  canApply(board: Board): boolean {
    return this.room(board, board.step(this.direction)) === this.steps;
  }

  /** Moves the player and the crate, and returns this move. Throws `no-crate`, `player-blocked` or `crate-blocked`. */
  apply(board: Board): this {
    const { playerCell } = board;
    const { crateSide, steps } = this;
    const step = board.step(this.direction);
    const room = this.room(board, step);
    if (room < steps) throw room === NO_CRATE ? this.#noCrate(board) : this.#blocked(board, room);
    const arrival = playerCell + step * steps;
    if (crateSide > 0) board.moveCrate(playerCell + step, arrival + step);
    board.movePlayer(arrival);
    if (crateSide < 0) board.moveCrate(playerCell - step, arrival - step);
    return this;
  }

  /** The same move, with as many of its steps as there is room for. A move that has no crate stays illegal. */
  upToObstacle(board: Board): Move {
    const room = this.room(board, board.step(this.direction));
    return room === NO_CRATE ? this : this.shortenedTo(room);
  }

  /**
   * The same move, with at most so many steps.
   * @internal
   */
  shortenedTo(steps: number): Move {
    if (steps >= this.steps) return this;
    return steps < 1
      ? NO_STEP
      : new (this.constructor as new (way: Direction, steps: number) => Move)(this.direction, steps);
  }

  /** The move as the course writes it: `P(E;2)`. */
  toString(): string {
    return `${LETTERS[this.kind]}(${this.direction.name.charAt(0).toUpperCase()};${this.steps})`;
  }

  /** How many of the steps can be taken, or `NO_CRATE`. */
  private room(board: Board, step: number): number {
    const { playerCell } = board;
    const { crateSide } = this;
    if (crateSide !== 0 && !board.hasCrate(playerCell + crateSide * step)) return NO_CRATE;
    return board.room(crateSide > 0 ? playerCell + step : playerCell, step, this.steps);
  }

  #blocked(board: Board, room: number): GameError {
    const { crateSide, direction, steps } = this;
    const mover = crateSide > 0 ? "crate" : "player";
    const from = crateSide > 0 ? board.player.toward(direction, 1) : board.player;
    const obstacle = from.toward(direction, room + 1);
    const kind = board.at(obstacle)?.kind;
    const crash = board.contains(obstacle) ? `run into the ${kind} at` : "leave the board at";
    const reach = room > 0 ? `can go at most ${plural(room, "step")}` : "cannot go";
    const aboutCrates = mover === "crate" ? "only one crate moves at a time" : "only a push moves a crate ahead";
    return new GameError(`${mover}-blocked`, `the ${mover} would ${crash} ${obstacle}`, {
      label: steps > 1 ? `blocked on step ${room + 1} of ${steps}` : `blocked going ${direction.name}`,
      help: `from here the ${mover} ${reach} ${direction.name}${kind === "crate" ? `; ${aboutCrates}` : ""}`,
      squares: [board.square(obstacle)],
    });
  }

  #noCrate(board: Board): GameError {
    const side = this.crateSide;
    const position = board.player.toward(this.direction, side);
    const ways = DIRECTIONS.filter((way) => board.at(board.player.toward(way, side))?.kind === "crate");
    const where = side > 0 ? "ahead of" : "behind";
    return new GameError("no-crate", `there is no crate at ${position} to ${this.kind} ${this.direction.name}`, {
      label: `needs a crate just ${where} the player, who is at ${board.player}`,
      help: ways.length
        ? `from here a ${this.kind} finds a crate if it goes ${ways.map(({ name }) => name).join(" or ")}`
        : "no crate is next to the player: walk up to one first",
      squares: [board.square(position)],
    });
  }
}
