import { listed } from "../shared/engine/text/words.js";

/** The ways a robot slides, in an order that puts each beside its opposite. */
export const DIRECTIONS = ["up", "down", "left", "right"] as const;

/** A way to slide. */
export type Direction = (typeof DIRECTIONS)[number];

/** A cell, counted from 0 at the top left. */
export interface Cell {
  readonly row: number;
  readonly column: number;
}

/** A robot and where it stands. */
export interface Robot extends Cell {
  readonly name: string;
}

/** A cell on which to stop. With no owner, any robot may. */
export interface Goal extends Cell {
  readonly owner: string | null;
}

/** A wall on one side of a cell. */
export interface Wall extends Cell {
  readonly side: Direction;
}

const OFFSETS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] } as const;

/** The cell next to this one, whether or not it is on the board. */
export function neighbour({ row, column }: Cell, direction: Direction): Cell {
  const [down, right] = OFFSETS[direction];
  return { row: row + down, column: column + right };
}

/** Whether both stand on one cell. */
export function sameCell(a: Cell, b: Cell): boolean {
  return a.row === b.row && a.column === b.column;
}

/** A cell as messages write it. */
export function cellName({ row, column }: Cell): string {
  return `(${row},${column})`;
}

/** Finds a robot by name. Either case matches, unless there are both. */
export function robotNamed(robots: readonly Robot[], name: string): Robot | undefined {
  return (
    robots.find((robot) => robot.name === name) ??
    robots.find((robot) => robot.name.toLowerCase() === name.toLowerCase())
  );
}

/** A puzzle as it starts. It never changes. */
export class Board {
  readonly rows: number;
  readonly columns: number;
  /** Where they start. */
  readonly robots: readonly Robot[];
  readonly goals: readonly Goal[];
  /** For each cell, a bit for each direction that is walled. */
  readonly #walls: Uint8Array;
  readonly #goalsAt = new Map<number, Goal[]>();

  /**
   * Everything must be on the board; `parseBoard` checks that.
   * @internal
   */
  constructor(rows: number, columns: number, walls: Iterable<Wall>, robots: readonly Robot[], goals: readonly Goal[]) {
    this.rows = rows;
    this.columns = columns;
    this.robots = robots;
    this.goals = goals;
    this.#walls = new Uint8Array(rows * columns);
    for (const goal of goals) {
      const index = goal.row * columns + goal.column;
      this.#goalsAt.set(index, [...(this.#goalsAt.get(index) ?? []), goal]);
    }
    for (const wall of walls) {
      const side = DIRECTIONS.indexOf(wall.side);
      this.#build(wall, side);
      this.#build(neighbour(wall, wall.side), side ^ 1);
    }
  }

  /** Whether a wall or the border closes that side of the cell. */
  hasWall(cell: Cell, side: Direction): boolean {
    const walls = this.#walls[cell.row * this.columns + cell.column] ?? 0;
    return (walls & (1 << DIRECTIONS.indexOf(side))) !== 0 || !this.#contains(neighbour(cell, side));
  }

  /** Whether the robot wins by stopping where it is. */
  isGoalOf(robot: Robot): boolean {
    return this.#goalsAt.get(robot.row * this.columns + robot.column)?.some((goal) => mayUse(goal, robot)) ?? false;
  }

  /**
   * Each wall but the border, once, in reading order: as the lower or the right side of a cell.
   * @internal
   */
  innerWalls(): Wall[] {
    const walls: Wall[] = [];
    for (let row = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++) {
        for (const side of ["down", "right"] as const) {
          const wall = { row, column, side };
          if (this.#contains(neighbour(wall, side)) && this.hasWall(wall, side)) walls.push(wall);
        }
      }
    }
    return walls;
  }

  /** The start, as the assignment draws it. */
  toString(): string {
    return this.drawnWith(this.robots);
  }

  /**
   * The board as text, with no final newline. A robot hides a goal.
   * @internal
   */
  drawnWith(robots: readonly Robot[]): string {
    const { rows, columns } = this;
    const glyphs = new Map<number, string>();
    for (const { row, column } of this.goals) glyphs.set(row * columns + column, "*");
    for (const { row, column, name } of robots) glyphs.set(row * columns + column, name);

    const lines = [`${".-".repeat(columns)}.`];
    for (let row = 0; row < rows; row++) {
      let cells = "|";
      let below = ".";
      for (let column = 0; column < columns; column++) {
        cells += (glyphs.get(row * columns + column) ?? " ") + (this.hasWall({ row, column }, "right") ? "|" : " ");
        below += this.hasWall({ row, column }, "down") ? "-." : " .";
      }
      lines.push(cells, below);
    }
    return lines.join("\n");
  }

  #contains({ row, column }: Cell): boolean {
    return row >= 0 && row < this.rows && column >= 0 && column < this.columns;
  }

  #build(cell: Cell, side: number): void {
    const index = cell.row * this.columns + cell.column;
    if (this.#contains(cell)) this.#walls[index] = (this.#walls[index] ?? 0) | (1 << side);
  }
}

/** Whether the goal is the robot's, or anyone's. */
export function mayUse({ owner }: Goal, { name }: Robot): boolean {
  return owner === null || owner === name;
}

/** Says what would win. */
export function aimOf({ goals }: Board): string {
  const aims = goals.map(
    (goal) => `${goal.owner === null ? "a robot" : `robot ${goal.owner}`} has to stop on ${cellName(goal)}`,
  );
  return listed(aims, 4, "or");
}
