import type { Diagnostic } from "../../shared/engine/GameError.js";
import { GameError } from "../../shared/engine/GameError.js";
import { LIMITS } from "../../shared/engine/limits.js";
import type { StartingBoard } from "../../shared/engine/Referee.js";
import type { Source } from "../../shared/engine/Source.js";
import { indented, linesOf, tidied } from "../../shared/engine/text/lines.js";
import { quoted } from "../../shared/engine/text/words.js";
import {
  Board,
  type Cell,
  cellName,
  DIRECTIONS,
  type Goal,
  neighbour,
  type Robot,
  robotNamed,
  sameCell,
  type Wall,
} from "../Board.js";

/** A board that has been read from a file. */
export interface BoardFile extends StartingBoard {
  readonly board: Board;
  /** Whether any text follows its `$`. */
  readonly isFollowed: boolean;
}

/** A line without its comment, and with one space between its tokens. */
interface BoardLine {
  readonly text: string;
  readonly offset: number;
  readonly length: number;
}

/** The letters of `DIRECTIONS`. */
const SIDES = "TBLR";
// The kinds of line, in order: `5 5`, `0 2 B`, `-1 -1`, `A 0 1`, and `* 1 3` or with its robot `* 1 3 A`.
const SIZE = /^(\d+) (\d+)$/;
const WALL = /^(-?\d+) (-?\d+) ([TBLR])$/i;
const END_OF_WALLS = /^-1 -1$/;
const ROBOT = /^([a-z\d]) (-?\d+) (-?\d+)$/i;
const GOAL = /^\* (-?\d+) (-?\d+)(?: (\S+))?$/;
const isEntry = ({ text }: BoardLine) => [WALL, END_OF_WALLS, ROBOT, GOAL].some((form) => form.test(text));
/** A file that repeats one wall a million times must not get a warning for each. */
const MAX_WARNINGS = 100;

/** Reads a board file. Throws `bad-board`, `too-large` or `empty-file`. */
export function readBoardFile(saved: Source): BoardFile {
  const source = saved.visible();
  source.requireContent();
  return new BoardReader(source).read();
}

class BoardReader {
  readonly #entries: Iterator<BoardLine, undefined>;
  readonly #warnings: Diagnostic[] = [];
  /** The entry last taken. */
  #entry: BoardLine = { text: "", offset: 0, length: 0 };
  #rows = 0;
  #columns = 0;

  constructor(readonly source: Source) {
    this.#entries = entriesOf(tidied(source.text));
  }

  read(): BoardFile {
    this.#size();
    const walls = this.#walls();
    const { robots, goals } = this.#pieces();
    let isFollowed = false;
    for (let entry = this.#next(); entry; entry = this.#next()) {
      if (isEntry(entry))
        throw this.#fault('this entry comes after the "$" that ends the board', 'move it above the "$"');
      isFollowed = true;
    }
    const board = new Board(this.#rows, this.#columns, walls, robots, goals);
    return { file: this.source.name, board, warnings: this.#warnings, isTrivial: false, isFollowed };
  }

  #size(): void {
    let numbers: BoardLine | undefined;
    // What stands above the size is a title, unless it is an entry.
    for (let entry = this.#next(); entry && !isEntry(entry); entry = this.#next()) {
      const [, rows, columns] = SIZE.exec(entry.text) ?? [];
      if (/^-?\d/.test(entry.text)) numbers = entry;
      if (!rows) continue;
      [this.#rows, this.#columns] = [Number(rows), Number(columns)];
      const side = LIMITS.ricochetSide;
      if (Math.max(this.#rows, this.#columns) > side) {
        throw new GameError("too-large", `the board is larger than the limit of ${side} by ${side}`, {
          place: this.#place(),
          help: "use a smaller board",
        });
      }
      if (this.#rows * this.#columns === 0)
        throw this.#fault("the board has no cells", "give at least 1 row and 1 column");
      return;
    }
    throw this.#fault(
      `expected the board's size, found ${quoted((numbers ?? this.#entry).text)}`,
      'a board file starts with its rows and columns, as in "5 5"',
      numbers,
    );
  }

  #walls(): Iterable<Wall> {
    const walls = new Map<string, Wall>();
    for (let entry = this.#next(); entry; entry = this.#next()) {
      if (END_OF_WALLS.test(entry.text)) return walls.values();
      const [, row, column, letter] = WALL.exec(entry.text) ?? [];
      if (!letter) {
        if (isEntry(entry) || entry.text === "$") break;
        throw this.#fault(
          `expected a wall or "-1 -1", found ${quoted(entry.text)}`,
          'a wall is a row, a column and L, R, T or B, as in "0 2 B"',
        );
      }
      const wall = { ...this.#cell(row, column), side: DIRECTIONS[SIDES.indexOf(letter.toUpperCase())] } as Wall;
      // A wall can be written from either of its two cells. The sum of those cells is the same both ways.
      const beyond = neighbour(wall, wall.side);
      const key = `${wall.row + beyond.row},${wall.column + beyond.column}`;
      const twin = walls.get(key);
      if (!twin) walls.set(key, wall);
      else if (this.#warnings.length < MAX_WARNINGS) {
        this.#warn("duplicate-wall", `this wall was already given, as "${writeWall(twin)}"`, "remove one of the two");
      }
    }
    throw this.#fault(
      'the line "-1 -1" that ends the walls is missing',
      'put "-1 -1" after the last wall, or after the size if there are none',
    );
  }

  #pieces(): { robots: Robot[]; goals: Goal[] } {
    const robots: Robot[] = [];
    const goals = new Map<string, { cell: Cell; owner: string | undefined; entry: BoardLine }>();
    let entry = this.#next();
    for (; entry && entry.text !== "$"; entry = this.#next()) {
      const [isGoal, row, column, owner] = GOAL.exec(entry.text) ?? [];
      const cell = isGoal && this.#cell(row, column);
      if (cell) goals.set(cellName(cell) + (owner ?? ""), { cell, owner, entry });
      else robots.push(this.#robot(entry, robots));
    }
    if (robots.length === 0)
      throw this.#fault("the board has no robot", 'add one below "-1 -1": a name, a row and a column, as in "A 0 1"');
    if (goals.size === 0)
      throw this.#fault("the board has no goal", 'add one below "-1 -1": a star, a row and a column, as in "* 1 3"');
    if (!entry)
      this.#warn(
        "missing-end",
        'the board does not end with "$"',
        'check that the file is whole, and add a last line "$"',
      );

    return {
      robots,
      goals: [...goals.values()].map(({ cell, owner, entry }) => {
        const robot = owner === undefined ? null : robotNamed(robots, owner);
        if (robot !== undefined) return { ...cell, owner: robot?.name ?? null };
        throw this.#fault(
          `this goal is for ${quoted(owner ?? "")}, and there is no such robot`,
          "name one of the robots, or none for a goal that any may use",
          entry,
        );
      }),
    };
  }

  #robot({ text }: BoardLine, others: readonly Robot[]): Robot {
    const [, name, row, column] = ROBOT.exec(text) ?? [];
    if (!name) {
      const help = WALL.test(text)
        ? 'walls go above "-1 -1"'
        : 'a robot is one letter or digit, a row and a column, as in "A 0 1"; a goal is "* 1 3"';
      throw this.#fault(`expected a robot, a goal or "$", found ${quoted(text)}`, help);
    }
    const robot = { name, ...this.#cell(row, column) };
    if (others.some((other) => other.name === name))
      throw this.#fault(`there are two robots named ${name}`, "give each its own letter or digit");
    const host = others.find((other) => sameCell(other, robot));
    if (host)
      throw this.#fault(`robots ${host.name} and ${name} are both on ${cellName(robot)}`, "give each its own cell");
    return robot;
  }

  #cell(row: string | undefined, column: string | undefined): Cell {
    const cell = { row: Number(row), column: Number(column) };
    if (cell.row >= 0 && cell.row < this.#rows && cell.column >= 0 && cell.column < this.#columns) return cell;
    throw this.#fault(
      `${cellName(cell)} is off the board`,
      `rows run from 0 to ${this.#rows - 1}, and columns from 0 to ${this.#columns - 1}`,
    );
  }

  #next(): BoardLine | undefined {
    const entry = this.#entries.next().value;
    this.#entry = entry ?? this.#entry;
    return entry;
  }

  #place({ offset, length } = this.#entry) {
    return this.source.place(offset, length);
  }

  #fault(message: string, help: string, entry = this.#entry): GameError {
    return new GameError("bad-board", message, { place: this.#place(entry), help });
  }

  #warn(code: "duplicate-wall" | "missing-end", message: string, help: string): void {
    this.#warnings.push({ code, message, help, place: this.#place() });
  }
}

function* entriesOf(text: string): Generator<BoardLine, undefined> {
  for (const line of linesOf(text)) {
    const written = (line.text.split("#", 1)[0] ?? "").trim();
    const tokens = written.replace(/[\s,]+/g, " ").trim();
    if (tokens) yield { text: tokens, offset: indented(line), length: written.length };
  }
}

/** Writes a board file, with each inner wall once. */
export function writeBoardFile(board: Board): string {
  const lines = [`${board.rows} ${board.columns}`, ...board.innerWalls().map(writeWall), "-1 -1"];
  for (const { name, row, column } of board.robots) lines.push(`${name} ${row} ${column}`);
  for (const { row, column, owner } of board.goals)
    lines.push(`* ${row} ${column}${owner === null ? "" : ` ${owner}`}`);
  return `${lines.join("\n")}\n$\n`;
}

function writeWall({ row, column, side }: Wall): string {
  return `${row} ${column} ${SIDES[DIRECTIONS.indexOf(side)]}`;
}
