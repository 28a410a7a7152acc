import type { Placement } from "../model/Maze.js";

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
export class Pushes {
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
