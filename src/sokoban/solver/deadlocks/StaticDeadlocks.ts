import type { Square } from "../../../shared/engine/GameError.js";
import { listed, plural } from "../../../shared/engine/text/words.js";
import { type Board, isLooseCrate } from "../../Board.js";
import type { Position } from "../../util/Position.js";
import { Layout } from "../model/Layout.js";
import { Maze, NEVER, type Placement } from "../model/Maze.js";
import { Meter } from "../model/Meter.js";
import { ShiftProblem } from "../model/ShiftProblem.js";
import { FreezeDeadlocks } from "./FreezeDeadlocks.js";

/** Why a position cannot be solved. */
export interface Deadlock {
  /** As in "the crate at (3,1) is in a corner". */
  readonly reason: string;
  /** The crates to blame. */
  readonly squares: readonly Square[];
}

/** The wall in each of the maze's directions. */
const WALLS = ["top", "bottom", "right", "left"];

/** The proofs that a position is unsolvable which take no search, for the positions of one board. */
export class StaticDeadlocks {
  readonly problem: ShiftProblem;
  readonly start: Placement;
  /** What is wrong wherever the crates are moved. */
  private readonly flaw: Deadlock | undefined;
  private readonly layout: Layout;
  private readonly freezing: FreezeDeadlocks;

  /** Throws OutOfMemory. */
  constructor(board: Board, pulls: boolean, meter: Meter) {
    const maze = new Maze(board, meter);
    this.problem = new ShiftProblem(maze, maze.storage, { pushes: true, pulls }, meter);
    this.start = maze.placementOf(board);
    this.flaw = walledOff(maze, this.start) ?? tooLittleStorage(maze, this.start);
    this.layout = new Layout(maze, this.start.crates.length, meter);
    this.freezing = new FreezeDeadlocks(this.layout, this.problem);
  }

  /** Whether `deadlock` would find one. */
  isDead(placement: Placement): boolean {
    const { distance } = this.problem;
    this.layout.place(placement);
    if (this.flaw || placement.crates.some((square) => distance[square] === NEVER)) return true;
    return this.freezing.loses();
  }

  /** Follows a push from the position last looked at, which was not dead, and says whether the new one is. */
  diesAfter(from: number, to: number): boolean {
    this.layout.move(this.layout.occupant[from]! - 1, to);
    return this.problem.distance[to] === NEVER || this.freezing.losesAt(to);
  }

  /** Names the area that the player can walk in, as `Layout.walk` does. */
  areaOf(placement: Placement): number {
    return this.layout.place(placement).walk();
  }

  /** Why the position is unsolvable, if that can be seen at a glance. */
  deadlock(placement: Placement): Deadlock | undefined {
    if (!this.isDead(placement)) return undefined;
    if (this.flaw) return this.flaw;
    const { distance, maze } = this.problem;
    const stranded = placement.crates.find((square) => distance[square] === NEVER);
    if (stranded !== undefined) return blame(maze, [maze.positionOf(stranded)], this.plightOf(stranded));

    // Of all that are frozen, only those that touch the first loose one are to blame.
    const { frozen, count } = this.freezing;
    this.freezing.losesAt(frozen.subarray(0, count).find((square) => maze.isStorage[square] === 0)!);
    const crates = Array.from(frozen.subarray(0, this.freezing.count), (square) => maze.positionOf(square));
    return blame(maze, crates, "block each other for good");
  }

  /** What keeps a crate on a dead square from storage. */
  private plightOf(square: number): string {
    const { maze, shifts } = this.problem;
    const isWalled = (at: number, direction: number) => maze.next[4 * at + direction] === 0;
    if (shifts.pulls) return "cannot be pushed or pulled to any storage";
    const walls = [0, 1, 2, 3].filter((direction) => isWalled(square, direction));
    if (walls.some((wall) => wall < 2) && walls.some((wall) => wall >= 2)) return "is in a corner";
    const followsWall = (wall: number, direction: number) => {
      let at = square;
      while (at !== 0 && isWalled(at, wall)) at = maze.next[4 * at + direction]!;
      return at === 0;
    };
    const wall = walls.find((wall) => followsWall(wall, wall ^ 2) && followsWall(wall, wall ^ 3));
    return wall === undefined ? "cannot be pushed to any storage" : `cannot leave the ${WALLS[wall]} wall`;
  }
}

function blame({ board }: Maze, positions: Position[], plight: string): Deadlock {
  const crates = positions.sort((a, b) => b.y - a.y || a.x - b.x);
  return {
    reason: `the ${crates.length > 1 ? "crates" : "crate"} at ${listed(crates.map(String))} ${plight}`,
    squares: crates.map((position) => board.square(position)),
  };
}

function walledOff(maze: Maze, { crates }: Placement): Deadlock | undefined {
  const { board } = maze;
  const loose = crates.filter((square) => maze.isStorage[square] === 0);
  if (loose.length === board.looseCrates) return undefined;
  const within = new Set(Array.from(loose, (square) => String(maze.positionOf(square))));
  const beyond = board.find(isLooseCrate).filter((position) => !within.has(String(position)));
  return blame(maze, beyond, `${beyond.length > 1 ? "are" : "is"} walled off from the player`);
}

function tooLittleStorage({ storage }: Maze, { crates }: Placement): Deadlock | undefined {
  if (crates.length <= storage.length) return undefined;
  const room = storage.length > 0 ? `only ${plural(storage.length, "storage square")}` : "no storage";
  return { reason: `the player can reach ${plural(crates.length, "crate")} but ${room}`, squares: [] };
}

/** Why a position is unsolvable, if that takes no search to prove. It costs about as much as drawing the board. */
export function deadlockOf(board: Board, { pulls }: { readonly pulls: boolean }): Deadlock | undefined {
  const deadlocks = new StaticDeadlocks(board, pulls, new Meter());
  return deadlocks.deadlock(deadlocks.start);
}
