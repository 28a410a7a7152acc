import { boardFrame, place } from "../../shared/page/boardFrame.js";
import { svg } from "../../shared/page/dom.js";
import type { Drawing } from "../../shared/page/PageGame.js";
import { type Board, cellName, type Goal } from "../Board.js";
import type { Game } from "../Game.js";

const COLOURS = ["#c9372c", "#2362cf", "#1c7d45", "#9c6500", "#7d44c2", "#0b7682", "#b8337f", "#5b6472"];

/** A robot's colour, which only ever repeats what its letter says. */
export function colourOf({ robots }: Board, name: string): string {
  return COLOURS[robots.findIndex((robot) => robot.name === name) % COLOURS.length] as string;
}

/** Draws a Ricochet board. `select` puts a ring around one robot. */
export function drawing({ board }: Game): Drawing<Game> & { select(name: string): void } {
  const { rows, columns } = board;
  let grid = "";
  let walls = `M0 0H${columns}V${rows}H0z`;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (row + 1 < rows && board.hasWall({ row, column }, "down")) walls += `M${column} ${row + 1}h1`;
      if (column + 1 < columns && board.hasWall({ row, column }, "right")) walls += `M${column + 1} ${row}v1`;
    }
    grid += `M0 ${row}H${columns}`;
  }
  for (let column = 0; column < columns; column++) grid += `M${column} 0V${rows}`;

  const pieces = board.robots.map(({ name }) =>
    svg(
      "g",
      { class: "piece robot", "data-name": name },
      svg("circle", { class: "ring", cx: 0.5, cy: 0.5, r: 0.42 }),
      svg("circle", { cx: 0.5, cy: 0.5, r: 0.33, fill: colourOf(board, name) }),
      svg("text", { x: 0.5, y: 0.5 }, name),
    ),
  );
  const { element, mark } = boardFrame(columns, rows, (row) => row, [
    svg("rect", { class: "floor", width: columns, height: rows }),
    ...board.goals.map((goal) => goalPiece(board, goal)),
    svg("path", { class: "grid", d: grid }),
    svg("path", { class: "walls", d: walls }),
    ...pieces,
  ]);
  return {
    element,
    draw({ robots }, marks) {
      for (const [index, robot] of robots.entries()) place(pieces[index] as SVGElement, robot);
      mark(marks, robots.map((robot) => `Robot ${robot.name} is at ${cellName(robot)}.`).join(" "));
    },
    select(name) {
      for (const piece of pieces) piece.classList.toggle("selected", piece.dataset.name === name);
    },
  };
}

function goalPiece(board: Board, { row, column, owner }: Goal): SVGElement {
  const star = "M.5 .1l.12 .25l.28 .04l-.2 .2l.05 .28l-.25 -.13l-.25 .13l.05 -.28l-.2 -.2l.28 -.04z";
  return svg(
    "g",
    { class: "goal", transform: `translate(${column} ${row})` },
    svg("rect", { width: 1, height: 1 }),
    svg("path", { d: star, fill: owner === null ? "#e3a008" : colourOf(board, owner) }),
    owner !== null && svg("text", { x: 0.5, y: 0.53 }, owner),
  );
}
