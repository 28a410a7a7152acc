import type { Game } from "../../Game.js";
import { AbstractMove } from "../../moves/AbstractMove.js";
import type { Move } from "../../moves/Move.js";
import { PullingMove } from "../../moves/PullingMove.js";
import { PushingMove } from "../../moves/PushingMove.js";
import { WalkingMove } from "../../moves/WalkingMove.js";
import { DIRECTIONS } from "../../util/Direction.js";
import { Layout } from "./Layout.js";
import { MacroMoves } from "./MacroMoves.js";
import type { Maze, Placement } from "./Maze.js";
import type { Meter, Turns } from "./Meter.js";
import { type Shift, standFor } from "./Shift.js";
import type { ShiftProblem } from "./ShiftProblem.js";

/** A solution, as moves of one step each and as the shifts among them. */
interface Spelled {
  readonly moves: readonly Move[];
  readonly shifts: readonly Shift[];
}

/** Spells out what a search has found as moves of one step each, with the shortest walks between shifts. */
export class Route {
  private solution: { moves: Move[]; shifts: Shift[] } = { moves: [], shifts: [] };
  private readonly layout: Layout;
  /** The position that the route is to reach next. */
  private readonly goal: Layout;
  private readonly macros: MacroMoves;

  /** It takes all its memory now, so that no solution is found and then lost for want of it. Throws OutOfMemory. */
  constructor(
    problem: ShiftProblem,
    private readonly start: Placement,
    private readonly meter: Meter,
  ) {
    this.layout = new Layout(problem.maze, start.crates.length, meter);
    this.goal = new Layout(problem.maze, start.crates.length, meter);
    this.macros = new MacroMoves(this.layout, problem);
  }

  *ofShifts(shifts: readonly Shift[]): Turns<Spelled> {
    this.restart();
    for (const shift of shifts) yield* this.shift(shift);
    return this.solution;
  }

  /** For positions that are each a macro move from the last, with the player anywhere in the area where that ends. */
  *ofMacroMoves(path: readonly Placement[]): Turns<Spelled> {
    const { layout, goal } = this;
    this.restart();
    for (let at = 1; at < path.length; at++) {
      const [from] = missing(layout, goal.place(path[at]!));
      const [to] = missing(goal, layout);
      if (from === undefined || to === undefined) {
        // The crates stand as before, so one of them went out and came back to let the player by.
        for (const square of goal.crates) if (yield* this.macro(square, square)) break;
        continue;
      }
      // Macro moves of one crate in a row are made as one.
      if (path[at + 1]?.crates.includes(to) === false && !path[at + 1]!.crates.includes(from)) continue;
      yield* this.macro(from, to);
    }
    return this.solution;
  }

  private restart(): void {
    this.solution = { moves: [], shifts: [] };
    this.layout.place(this.start);
  }

  /** Takes a crate to a square and the player to the goal's area, and says whether that could be done. */
  private *macro(from: number, to: number): Turns<boolean> {
    const { layout, goal, macros } = this;
    const { next } = layout.maze;
    const index = layout.occupant[from]! - 1;
    goal.walk();
    layout.walk();
    const side = macros.sideToShift(from);
    if (side < 0) return false;
    macros.components.survey();
    layout.lift(index);
    macros.list(from, side);
    layout.drop(index, from);
    const stops: number[] = [];
    const last = macros.stops
      .subarray(0, macros.count)
      .findIndex((stop) => stop >> 2 === to && goal.reaches(next[stop]!));
    for (let at = last; at > 0; at = macros.previous[at]!) stops.push(macros.stops[at]!);
    for (const stop of stops.reverse()) yield* this.shift({ from: layout.crates[index]!, stop });
    return last >= 0;
  }

  private *shift(shift: Shift): Turns<void> {
    const { layout } = this;
    const side = shift.stop & 3;
    const isPush = layout.maze.next[shift.stop] === shift.from;
    this.walkTo(standFor(layout.maze, shift));
    this.solution.moves.push(isPush ? PUSHES[side ^ 1]! : PULLS[side]!);
    layout.make(shift);
    this.solution.shifts.push(shift);
    if (this.meter.endsTurn()) yield;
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
    for (const step of steps.reverse()) this.solution.moves.push(step);
  }
}

/** The squares on which one layout has a crate and the other has none. */
function missing({ crates }: Layout, { occupant }: Layout): Int32Array {
  return crates.filter((square) => occupant[square] === 0);
}

// The solver takes and gives solutions as moves of one step each.

/** One step in each of a maze's directions. */
const WALKS = DIRECTIONS.map((direction) => new WalkingMove(direction, 1));
/** The same, with a push. */
const PUSHES = DIRECTIONS.map((direction) => new PushingMove(direction, 1));
/** The same, with a pull. */
const PULLS = DIRECTIONS.map((direction) => new PullingMove(direction, 1));

/** Plays moves, and gives the single steps that they took. An illegal move throws a GameError. */
export function playInSteps(game: Game, moves: Iterable<Move>): Move[] {
  const steps: Move[] = [];
  for (const move of moves) {
    const made = game.play(move);
    if (!(made instanceof AbstractMove)) continue;
    const ways = made.kind === "push" ? PUSHES : made.kind === "pull" ? PULLS : WALKS;
    for (let count = made.steps; count > 0; count--) steps.push(ways[DIRECTIONS.indexOf(made.direction)]!);
  }
  return steps;
}

/** The shifts among legal single steps that start with the player on a square. */
export function shiftsAmong({ next }: Maze, start: number, steps: readonly Move[]): Shift[] {
  const shifts: Shift[] = [];
  let player = start;
  for (const step of steps) {
    const ahead = DIRECTIONS.indexOf((step as AbstractMove).direction);
    const to = next[4 * player + ahead]!;
    if (step.kind === "push") shifts.push({ from: to, stop: 4 * next[4 * to + ahead]! + (ahead ^ 1) });
    if (step.kind === "pull") shifts.push({ from: next[4 * player + (ahead ^ 1)]!, stop: 4 * player + ahead });
    player = to;
  }
  return shifts;
}
