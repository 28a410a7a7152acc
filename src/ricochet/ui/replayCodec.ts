import type { ReplayCodec } from "../../shared/engine/Referee.js";
import { Board, type Goal, type Robot, type Wall } from "../Board.js";
import { Game, type Move } from "../Game.js";

type Parts = [rows: number, columns: number, walls: Wall[], robots: Robot[], goals: Goal[]];

/** Boards and moves are plain data, and go as JSON. A jump is where it leaves the robots. */
export const codec: ReplayCodec<Game, Move> = {
  writeGame: ({ board, robots }) =>
    JSON.stringify([board.rows, board.columns, board.innerWalls(), robots, board.goals]),
  readGame: (text) => new Game(new Board(...(JSON.parse(text) as Parts))),
  writeEntry: (move, { robots }) => JSON.stringify(move ?? robots),
  playEntry(game, text) {
    const entry = JSON.parse(text) as Move | Robot[];
    if (!Array.isArray(entry)) return game.play(entry);
    game.putBack(entry);
    return undefined;
  },
};
