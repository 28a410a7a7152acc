import type { Coach } from "../../shared/play/Coach.js";
import { robotNamed } from "../Board.js";
import { type Game, type Move, writeMove } from "../Game.js";
import { shortest } from "../solver/shortest.js";

/** What Ricochet can tell its player. */
export const COACH: Coach<Game, Move> = {
  unit: "move",
  lengthOf: (moves) => moves.length,
  search: (game, aim) => shortest(game.clone(), aim),
  advise({ robots }, solution) {
    const move = solution[0] as Move;
    return {
      text: `Try ${writeMove(move)}.`,
      squares: robots.filter((robot) => robot === robotNamed(robots, move.robot)),
    };
  },
};
