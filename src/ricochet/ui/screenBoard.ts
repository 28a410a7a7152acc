import { type Cell, type Robot, robotNamed, sameCell } from "../Board.js";
import type { Game } from "../Game.js";
import { type Colour, colourOf } from "./coach.js";

/** The room that a terminal has, in characters, and whether it may show colours. */
export interface Room {
  readonly rows: number;
  readonly columns: number;
  readonly hasColour: boolean;
}

/** A terminal's codes for styles. */
const STYLE = { bold: 1, dim: 2, underlined: 4, inverse: 7 };
const COLOUR: Record<Colour, number> = {
  red: 31,
  green: 32,
  yellow: 33,
  blue: 94,
  purple: 35,
  teal: 36,
  pink: 95,
  grey: 37,
};

/** A cell and the wall on its right, in characters. The numbers of the rows take as many. */
const CELL_WIDTH = 4;

const styled = (text: string, ...codes: (number | false)[]) =>
  codes.some(Boolean) ? `\x1b[${codes.filter(Boolean).join(";")}m${text}\x1b[m` : text;

/**
 * Draws the position with axes, to fit the room. Where there is no room for lines between the rows, walls underline
 * their cells; where there is still too little, it draws the part around the selected robot.
 */
export function screenBoard({ board, robots }: Game, selected: string, room: Room): string[] {
  const focus = robotNamed(robots, selected) as Robot;
  const around = (centre: number, count: number, most: number) => {
    const length = Math.max(1, Math.min(count, most));
    const first = Math.max(0, Math.min(centre - (length >> 1), count - length));
    return Array.from({ length }, (_, index) => first + index);
  };
  const rows = around(focus.row, board.rows, room.rows - 2);
  const columns = around(focus.column, board.columns, Math.floor((room.columns - 1) / CELL_WIDTH) - 1);
  const isRoomy = 2 * board.rows + 2 <= room.rows;

  const content = (cell: Cell, isFloored: boolean): string => {
    const robot = robots.find((each) => sameCell(each, cell));
    const goal = board.goals.find((each) => sameCell(each, cell));
    const name = robot?.name ?? goal?.owner;
    const colour = room.hasColour && COLOUR[name ? colourOf(board, name) : "yellow"];
    const floor = isFloored && STYLE.underlined;
    const blank = isFloored ? "_" : " ";
    if (robot === focus) return styled(`[${name}]`, STYLE.bold, colour, floor);
    if (robot) return blank + styled(robot.name, STYLE.bold, colour, floor) + blank;
    if (goal) return blank + styled(`*${name ?? ""}`, colour, floor) + (name ? "" : blank);
    return isFloored ? "___" : ` ${styled(".", STYLE.dim)} `;
  };
  /** A line of text: a label, then for each column what it holds, with what stands to either side. */
  const line = (label: string, inside: (column: number) => string, leftOf: (column: number) => string) =>
    styled(label.padStart(CELL_WIDTH - 1), STYLE.dim) +
    columns.map((column) => leftOf(column) + inside(column)).join("") +
    leftOf((columns.at(-1) as number) + 1);
  const isWalledLeft = (row: number, column: number) =>
    row >= 0 && row < board.rows && (column === board.columns || board.hasWall({ row, column }, "left"));
  const isWalledAbove = (row: number, column: number) =>
    column >= 0 && column < board.columns && (row === board.rows || board.hasWall({ row, column }, "up"));

  const wallsAbove = (row: number) =>
    line(
      "",
      (column) => (isWalledAbove(row, column) ? (isRoomy ? "---" : "___") : "   "),
      (column) => {
        const [before, after] = [isWalledAbove(row, column - 1), isWalledAbove(row, column)];
        if (!isRoomy) return before && after ? "_" : " ";
        return before || after || isWalledLeft(row - 1, column) || isWalledLeft(row, column) ? "+" : " ";
      },
    );
  const cellsOf = (row: number) => {
    const isFloored = (column: number) => !isRoomy && isWalledAbove(row + 1, column);
    return line(
      String(row),
      (column) => content({ row, column }, isFloored(column)),
      (column) => (isWalledLeft(row, column) ? "|" : isFloored(column - 1) && isFloored(column) ? "_" : " "),
    );
  };
  const axis = line(
    "",
    (column) => styled(String(column).padStart(2).padEnd(3), STYLE.dim),
    () => " ",
  );
  return [
    axis,
    wallsAbove(rows[0] as number),
    ...rows.flatMap((row) => (isRoomy ? [cellsOf(row), wallsAbove(row + 1)] : [cellsOf(row)])),
  ];
}
