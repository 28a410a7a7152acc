import { GameError } from "../shared/engine/GameError.js";
import { cached } from "../shared/engine/lists.js";
import { listed, quoted } from "../shared/engine/text/words.js";
import {
  type Board,
  type Cell,
  cellName,
  DIRECTIONS,
  type Direction,
  neighbour,
  type Robot,
  robotNamed,
  sameCell,
} from "./Board.js";

/** One robot, sent one way. */
export interface Move {
  readonly robot: string;
  readonly direction: Direction;
}

/** A move as a log has it: `A right`. */
export function writeMove({ robot, direction }: Move): string {
  return `${robot} ${direction}`;
}

/** A robot's four moves, which all games share. Their `toString` is hidden, so they still equal plain moves. */
const movesOf = cached((robot) =>
  DIRECTIONS.map((direction): Move => {
    const move = { robot, direction };
    return Object.freeze(Object.defineProperty(move, "toString", { value: () => writeMove(move) }));
  }),
);

/** Slides robots over a board until one stops on its goal. */
export class Game {
  readonly board: Board;
  #robots: readonly Robot[];
  #isSolved = false;

  /** Starts with the robots where the board has them. `parseBoard` gives a board, which no game changes. */
  constructor(board: Board) {
    this.board = board;
    this.#robots = board.robots;
  }

  /** Where the robots stand now, in the board's order. */
  get robots(): readonly Robot[] {
    return this.#robots;
  }

  /** Whether a robot has stopped on a goal that it may use. Starting on one does not count. */
  get isSolved(): boolean {
    return this.#isSolved;
  }

  /**
   * Plays a move, and returns it with the robot's name as the board spells it.
   * Throws `no-movement`, `unknown-robot` or `after-finish`, and then changes nothing.
   */
  play(move: Move): Move {
    this.requireOpen();
    const robot = robotNamed(this.#robots, move.robot);
    if (!robot) {
      throw new GameError("unknown-robot", `there is no robot ${quoted(move.robot)}`, {
        help: `this board has ${listed(
          this.#robots.map(({ name }) => name),
          62,
        )}`,
      });
    }
    const stop = this.#stop(robot, move.direction);
    if (stop === robot) throw this.#stuck(robot, move.direction);
    const moved = { name: robot.name, row: stop.row, column: stop.column };
    this.#robots = this.#robots.map((other) => (other === robot ? moved : other));
    this.#isSolved = this.board.isGoalOf(moved);
    return robot.name === move.robot ? move : { ...move, robot: robot.name };
  }

  /** Whether `play` would accept the move. */
  canPlay({ robot: name, direction }: Move): boolean {
    const robot = robotNamed(this.#robots, name);
    return !this.#isSolved && robot !== undefined && this.#next(robot, direction) !== undefined;
  }

  /**
   * Whether the move is of a robot that cannot go that way.
   * @internal
   */
  isBlocked({ robot: name, direction }: Move): boolean {
    const robot = robotNamed(this.#robots, name);
    return robot !== undefined && this.#next(robot, direction) === undefined;
  }

  /** Every move that can be played now: none, once the game is won. They print as a log has them. */
  legalMoves(): Move[] {
    return this.#robots.flatMap(({ name }) => movesOf(name).filter((move) => this.canPlay(move)));
  }

  /** The same for two games on one board exactly when each robot is on the same cell, and both or neither are won. */
  key(): string {
    return `${this.#robots.map(({ row, column }) => row * this.board.columns + column)}${this.#isSolved ? "*" : ""}`;
  }

  /** The position now, as the assignment draws it. */
  toString(): string {
    return this.board.drawnWith(this.#robots);
  }

  /** A copy that plays on without affecting this game. */
  clone(): Game {
    const copy = new Game(this.board);
    copy.#robots = this.#robots;
    copy.#isSolved = this.#isSolved;
    return copy;
  }

  /**
   * Puts the robots where they once stood, in a game that is not yet won.
   * @internal
   */
  putBack(robots: readonly Robot[]): void {
    this.#robots = robots;
  }

  /**
   * Throws `after-finish` once the game is won.
   * @internal
   */
  requireOpen(): void {
    if (!this.#isSolved) return;
    throw new GameError("after-finish", "the game is already won", { help: "no move may follow the winning one" });
  }

  #stop(robot: Robot, direction: Direction): Cell {
    let cell: Cell = robot;
    for (let next = this.#next(cell, direction); next; next = this.#next(cell, direction)) cell = next;
    return cell;
  }

  /** The cell that a robot slides on to, unless a wall or a robot stops it. */
  #next(cell: Cell, direction: Direction): Cell | undefined {
    if (this.board.hasWall(cell, direction)) return undefined;
    const next = neighbour(cell, direction);
    return this.#robotAt(next) ? undefined : next;
  }

  #robotAt(cell: Cell): Robot | undefined {
    return this.#robots.find((robot) => sameCell(robot, cell));
  }

  #stuck(robot: Robot, direction: Direction): GameError {
    const blocker = this.board.hasWall(robot, direction) ? undefined : this.#robotAt(neighbour(robot, direction));
    const obstacle = blocker ? `robot ${blocker.name} at ${cellName(blocker)}` : "a wall";
    const open = DIRECTIONS.filter((way) => this.#next(robot, way));
    return new GameError(
      "no-movement",
      `robot ${robot.name} at ${cellName(robot)} cannot go ${direction}: ${obstacle} is in the way`,
      {
        help:
          open.length > 0
            ? `from here ${robot.name} can go ${listed(open, 4, "or")}`
            : `${robot.name} is boxed in: move another robot`,
        squares: [blocker ?? robot],
      },
    );
  }
}
