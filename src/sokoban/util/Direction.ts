/** A way to move. North is up. */
export class Direction {
  static readonly North = new Direction("north", 0, 1);
  static readonly South = new Direction("south", 0, -1);
  static readonly East = new Direction("east", 1, 0);
  static readonly West = new Direction("west", -1, 0);

  private constructor(
    readonly name: "north" | "south" | "east" | "west",
    readonly dx: number,
    readonly dy: number,
  ) {}

  /** Its name, such as `north`. */
  toString(): string {
    return this.name;
  }
}

/** The four directions. */
export const DIRECTIONS = [Direction.North, Direction.South, Direction.East, Direction.West] as const;
