import type { Memory } from "../../../shared/engine/Solver.js";
import { type Board, isStorage } from "../../Board.js";
import { DIRECTIONS } from "../../util/Direction.js";
import type { Position } from "../../util/Position.js";
import type { Meter } from "./Meter.js";

/** Where the player and the crates stand, by the numbers of a maze's squares. */
export interface Placement {
  readonly player: number;
  readonly crates: Int32Array;
}

/** The ways in which the player may shift a crate. A search that goes backwards undoes each with the other. */
export interface Shifts {
  readonly pushes: boolean;
  readonly pulls: boolean;
}

/**
 * What never changes on a board: the squares that no wall parts from the player, numbered from 1. Square 0 stands for
 * every wall. Directions are numbered as in `DIRECTIONS`, so the opposite of one is `direction ^ 1`.
 *
 * A stop is where a crate has been taken: `4 * square + side`, with the side of it on which the player stands.
 */
export class Maze {
  /** One more than the last square. */
  readonly size: number;
  /** At `4 * square + direction`, the square next to it. */
  readonly next: Int32Array;
  readonly storage: Int32Array;
  /** 1 for each square of storage. */
  readonly isStorage: Int32Array;
  /** Each square's cell on the board, and each cell's square. */
  private readonly cells: Int32Array;
  private readonly squares: Int32Array;

  /** Throws OutOfMemory. */
  constructor(
    readonly board: Board,
    memory: Memory,
  ) {
    const steps = DIRECTIONS.map((direction) => board.step(direction));
    const squares = memory.integers((board.width + 2) * (board.height + 2));
    const cells = memory.integers(board.width * board.height + 1);
    let size = 1;
    squares[board.playerCell] = size;
    cells[size++] = board.playerCell;
    for (let square = 1; square < size; square++) {
      for (let direction = 0; direction < 4; direction++) {
        const cell = cells[square]! + steps[direction]!;
        if (squares[cell] !== 0 || board.pieceIn(cell)?.kind === "wall") continue;
        squares[cell] = size;
        cells[size++] = cell;
      }
    }
    this.size = size;
    this.cells = cells;
    this.squares = squares;
    this.next = memory.integers(4 * size);
    this.isStorage = memory.integers(size);
    const storage: number[] = [];
    for (let square = 1; square < size; square++) {
      const cell = cells[square]!;
      for (let direction = 0; direction < 4; direction++)
        this.next[4 * square + direction] = squares[cell + steps[direction]!]!;
      const piece = board.pieceIn(cell);
      if (!piece || !isStorage(piece)) continue;
      this.isStorage[square] = 1;
      storage.push(square);
    }
    this.storage = new Int32Array(storage);
  }

  /** Where things stand on a board with these walls. Crates that are walled off from the player are left out. */
  placementOf(board: Board): Placement {
    const crates: number[] = [];
    for (let square = 1; square < this.size; square++) if (board.hasCrate(this.cells[square]!)) crates.push(square);
    return { player: this.squareIn(board.playerCell), crates: new Int32Array(crates) };
  }

  /** The board with the player and its crates standing as in a placement. */
  boardWith({ crates, player }: Placement): Board {
    return this.board.rearranged(
      this.cells[player]!,
      Array.from(crates, (square) => this.cells[square]!),
    );
  }

  /** A square and then the others, nearest first, for as long as they are asked for. Crates are not in the way. */
  *nearest(from: number, mayEnter = (square: number) => square !== 0): Generator<number, void> {
    const squares = new Set([from]);
    for (const square of squares) {
      yield square;
      for (let side = 4 * square; side < 4 * square + 4; side++)
        if (mayEnter(this.next[side]!)) squares.add(this.next[side]!);
    }
  }

  /** The square in a cell of the board, or 0 if it is none of the maze's. */
  squareIn(cell: number): number {
    return this.squares[cell]!;
  }

  positionOf(square: number): Position {
    return this.board.positionOf(this.cells[square]!);
  }
}

/** The distance of what can never arrive. */
export const NEVER = 0x3fffffff;

/**
 * For each square, the fewest shifts that bring a crate from there to one of the targets, if no other crate were in the
 * way and the player could be wherever needed. A square at distance NEVER is dead, as is every wall.
 */
export function distances(
  { size, next }: Pick<Maze, "size" | "next">,
  targets: ArrayLike<number>,
  shifts: Shifts,
  meter: Meter,
  distance = meter.integers(size),
): Int32Array {
  distance.fill(NEVER);
  const queue = Array.from(targets);
  for (const target of queue) distance[target] = 0;
  for (let head = 0; head < queue.length; head++) {
    const to = queue[head]!;
    for (let back = 0; back < 4; back++) {
      const from = next[4 * to + back]!;
      if (from === 0 || distance[from] !== NEVER) continue;
      const canPush = shifts.pushes && next[4 * from + back] !== 0;
      const canPull = shifts.pulls && next[4 * to + (back ^ 1)] !== 0;
      if (!canPush && !canPull) continue;
      distance[from] = distance[to]! + 1;
      queue.push(from);
    }
  }
  meter.work += 20 + 2 * queue.length;
  return distance;
}
