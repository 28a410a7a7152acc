import type { Move } from "../moves/Move.js";
import { PullingMove } from "../moves/PullingMove.js";
import { PushingMove } from "../moves/PushingMove.js";
import { WalkingMove } from "../moves/WalkingMove.js";
import { DIRECTIONS } from "../util/Direction.js";
import type { Layout } from "./Layout.js";

const WALKS = DIRECTIONS.map((direction) => new WalkingMove(direction, 1));
const PUSHES = DIRECTIONS.map((direction) => new PushingMove(direction, 1));
const PULLS = DIRECTIONS.map((direction) => new PullingMove(direction, 1));

/** Spells shifts out as moves of one step each, with the shortest walks between them. */
export class Route {
  readonly moves: Move[] = [];

  /** The layout starts where the route does, and follows it. */
  constructor(private readonly layout: Layout) {}

  /** Shifts the crate on `from` to the square next to it, after which the player stands on `player`. */
  shift(from: number, to: number, player: number): void {
    const { layout } = this;
    const direction = this.directionOf(from, to);
    const isPush = player === from;
    this.walkTo(isPush ? layout.maze.next[4 * from + (direction ^ 1)]! : to);
    this.moves.push((isPush ? PUSHES : PULLS)[direction]!);
    layout.move(layout.occupant[from]! - 1, to);
    layout.player = player;
  }

  private walkTo(goal: number): void {
    const { layout } = this;
    layout.walk(goal);
    const steps: Move[] = [];
    // Going on in the same direction where that is as short gives a course log fewer moves.
    for (let square = goal, back = 0; square !== layout.player; square = layout.maze.next[4 * square + back]!) {
      const leadsBack = (direction: number) => {
        const before = layout.maze.next[4 * square + direction]!;
        return layout.reaches(before) && layout.stepsTo(before) < layout.stepsTo(square);
      };
      back = [back, 0, 1, 2, 3].find(leadsBack)!;
      steps.push(WALKS[back ^ 1]!);
    }
    for (const step of steps.reverse()) this.moves.push(step);
  }

  private directionOf(from: number, to: number): number {
    return this.layout.maze.next.indexOf(to, 4 * from) - 4 * from;
  }
}
