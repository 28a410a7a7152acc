import type { Scene } from "../../shared/reports/pages/BoardFrame.js";
import { BoardFrame, standingOn } from "../../shared/reports/pages/BoardFrame.js";
import type { Robot } from "../Board.js";
import { cellName, robotNamed, sameCell } from "../Board.js";
import { colourOf } from "./coach.js";
import "./drawing.css";
import { useMemo, useRef } from "preact/hooks";
import type { Board } from "../Board.js";
import type { Game } from "../Game.js";

const STAR = "M.5 .1l.12 .25l.28 .04l-.2 .2l.05 .28l-.25 -.13l-.25 .13l.05 -.28l-.2 -.2l.28 -.04z";

/** Draws a Ricochet board, with the trail of the last slide, and a ring around the robot that is `selected`. */
export function BoardView({ selected = "", ...scene }: Scene<Game> & { readonly selected?: string }) {
  const { board, robots } = scene.game;
  const { rows, columns } = board;
  const [ground, walls] = useMemo(() => [groundOf(board), wallsOf(board)], [board]);
  const from = scene.before?.robots.find((robot, index) => !sameCell(robot, robots[index] as Robot));
  const to = from && robotNamed(robots, from.name);
  // An undo or a revert has no slide to follow, so the view goes to a robot that it has put back.
  const drawn = useRef(robots);
  const moved = robots.filter((robot, index) => !sameCell(robot, drawn.current[index] as Robot));
  drawn.current = robots;
  return (
    <BoardFrame
      scene={scene}
      columns={columns}
      rows={rows}
      rowLabel={Number}
      mover={to ?? robotNamed(moved, selected) ?? moved[0]}
      description={robots.map((robot) => `Robot ${robot.name} is at ${cellName(robot)}.`).join(" ")}
    >
      {ground}
      {from && to && (
        <g class={`trail ${colourOf(board, from.name)}`}>
          <line x1={from.column + 0.5} y1={from.row + 0.5} x2={to.column + 0.5} y2={to.row + 0.5} />
          <circle cx={from.column + 0.5} cy={from.row + 0.5} r="0.16" />
        </g>
      )}
      {walls}
      {robots.map(({ name, ...cell }) => (
        <g
          class={`piece robot ${colourOf(board, name)}${name === selected ? " selected" : ""}`}
          style={standingOn(cell)}
        >
          <circle class="ring" cx="0.5" cy="0.5" r="0.42" />
          <circle class="body" cx="0.5" cy="0.5" r="0.33" />
          <text x="0.5" y="0.5">
            {name}
          </text>
        </g>
      ))}
    </BoardFrame>
  );
}

function groundOf(board: Board) {
  const { rows, columns, goals } = board;
  const across = Array.from({ length: rows }, (_, row) => `M0 ${row}H${columns}`);
  const down = Array.from({ length: columns }, (_, column) => `M${column} 0V${rows}`);
  return (
    <>
      <rect class="floor" width={columns} height={rows} />
      {goals.map(({ row, column, owner }) => (
        <g
          class={`goal ${owner === null ? "anyone" : colourOf(board, owner)}`}
          transform={`translate(${column} ${row})`}
        >
          <rect width="1" height="1" />
          <path d={STAR} />
          {owner !== null && (
            <text x="0.5" y="0.53">
              {owner}
            </text>
          )}
        </g>
      ))}
      <path class="grid" d={[...across, ...down].join("")} />
    </>
  );
}

function wallsOf(board: Board) {
  const inner = board
    .innerWalls()
    .map(({ row, column, side }) => (side === "down" ? `M${column} ${row + 1}h1` : `M${column + 1} ${row}v1`));
  return <path class="walls" d={`M0 0H${board.columns}V${board.rows}H0z${inner.join("")}`} />;
}
