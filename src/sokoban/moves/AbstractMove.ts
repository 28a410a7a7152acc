import { GameError } from "../../shared/core/GameError.js";
import { plural } from "../../shared/text/words.js";
import type { Board } from "../Board.js";
import { DIRECTIONS, type Direction } from "../util/Direction.js";
import type { Position } from "../util/Position.js";
import type { Move } from "./Move.js";

/** The most steps that one move may take. */
export const MAX_STEPS = 9;

const LETTERS = { walk: "W", push: "P", pull: "L" };

/** A move of some steps in one direction, and the checks that walking, pushing and pulling share. */
export abstract class AbstractMove implements Move {
  abstract readonly kind: "walk" | "push" | "pull";

  /** Throws a RangeError unless `steps` is a whole number from 1 to 9. */
  constructor(
    readonly direction: Direction,
    readonly steps: number,
  ) {
    if (!Number.isInteger(steps) || steps < 1 || steps > MAX_STEPS) {
      throw new RangeError(`a move takes 1 to ${MAX_STEPS} steps, not ${steps}`);
    }
  }

  abstract apply(board: Board): Move;

  /** The move as the course writes it: `P(E;2)`. */
  toString(): string {
    return `${LETTERS[this.kind]}(${this.direction.name.charAt(0).toUpperCase()};${this.steps})`;
  }

  /**
   * Whether the piece in the cell `from` has room for every step.
   * @internal
   */
  protected hasRoom(board: Board, from: number, step: number): boolean {
    return board.room(from, step, this.steps) === this.steps;
  }

  /**
   * Why the move is illegal. `leader` is the cell of the piece that goes first, and `crate` of the crate that it needs.
   * @internal
   */
  protected refusal(board: Board, leader: number, crate?: number): GameError {
    if (crate !== undefined && !board.hasCrate(crate)) return this.#noCrate(board, board.positionOf(crate));
    const room = board.room(leader, board.step(this.direction), this.steps);
    return this.#blocked(board, board.positionOf(leader), leader === crate ? "crate" : "player", room);
  }

  #blocked(board: Board, from: Position, mover: "player" | "crate", room: number): GameError {
    const { direction, steps } = this;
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

  #noCrate(board: Board, position: Position): GameError {
    const side = this.kind === "push" ? 1 : -1;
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
