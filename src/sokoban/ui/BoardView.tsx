import { countsInWords } from "../../shared/engine/text/words.js";
import type { Scene } from "../../shared/reports/pages/BoardFrame.js";
import { BoardFrame, standingOn } from "../../shared/reports/pages/BoardFrame.js";
import { enclosure, isStorage } from "../Board.js";
import type { Piece } from "../pieces/Piece.js";
import type { Position } from "../util/Position.js";
import "./drawing.css";
import { useMemo, useRef } from "preact/hooks";
import type { Board } from "../Board.js";
import type { Game } from "../Game.js";

/** Draws a Sokoban board. Walls, floor and storage are drawn once; the player and the crates move. */
export function BoardView(scene: Scene<Game>) {
  const { board } = scene.game;
  const ground = useMemo(() => groundOf(board), []);
  const crates = useRef<Position[]>([]);
  crates.current = followed(
    crates.current,
    board.find(({ kind }) => kind === "crate"),
  );
  const player = board.square(board.player);
  const classOf = (name: string, at: Position) => `piece ${name}${isStorage(board.at(at) as Piece) ? " stored" : ""}`;
  return (
    <BoardFrame
      scene={scene}
      columns={board.width}
      rows={board.height}
      rowLabel={(row) => board.height - 1 - row}
      mover={player}
      description={`The player is at ${board.player}. Crates not on storage: ${board.looseCrates} of ${crates.current.length}.`}
    >
      {ground}
      {crates.current.map((crate) => (
        <g class={classOf("crate", crate)} style={standingOn(board.square(crate))}>
          <rect x="0.12" y="0.12" width="0.76" height="0.76" rx="0.08" />
          <path class="planks" d="M.25 .25h.5v.5h-.5zl.5 .5m0 -.5l-.5 .5" />
          <path class="tick" d="M.3 .52l.14 .14l.27 -.31" />
        </g>
      ))}
      <g class={classOf("player", board.player)} style={standingOn(player)}>
        <path class="storage" d="M.5 .02l.48 .48l-.48 .48l-.48 -.48z" />
        <circle cx="0.5" cy="0.5" r="0.33" />
        <path class="face" d="M.39 .41v.04M.61 .41v.04M.38 .59q.12 .11 .24 0" />
      </g>
    </BoardFrame>
  );
}

/** The crates in the order in which they were drawn. One that has left its square stands for one that has come, and glides. */
function followed(drawn: readonly Position[], now: readonly Position[]): Position[] {
  const [before, after] = [drawn, now].map((all) => new Set(all.map(String)));
  const arrived = now.filter((crate) => !before?.has(String(crate)));
  return [...drawn.map((crate) => (after?.has(String(crate)) ? crate : (arrived.pop() as Position))), ...arrived];
}

function groundOf(board: Board) {
  /** One path with a shape at the top left of each of these squares. */
  const layer = (name: string, positions: readonly Position[], shape: string) => {
    const d = positions.map((position) => board.square(position)).map(({ row, column }) => `M${column} ${row}${shape}`);
    return <path class={name} d={d.join("")} />;
  };
  const floor = enclosure(board);
  const [tiles, walls] = [floor.filter(({ x, y }) => (x + y) % 2 === 0), board.find(({ kind }) => kind === "wall")];
  return [
    layer("floor", floor, "h1v1h-1z"),
    layer("tile", tiles, "h1v1h-1z"),
    layer("wall", walls, "m.07 .07h.86v.86h-.86z"),
    layer("storage", board.find(isStorage), "m.5 .2l.3 .3l-.3 .3l-.3 -.3z"),
  ];
}

/** "7 steps, 2 pushes". How many moves that is depends on how a log writes them, so they are left out. */
export function tally({ counts: { steps, pushes, pulls } }: Game): string {
  return countsInWords({ steps, pushes, pulls });
}
