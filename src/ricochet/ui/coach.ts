import type { Coach } from "../../shared/engine/play/Coach.js";
import type { View } from "../../shared/engine/play/UI.js";
import { type Robot, robotNamed, sameCell } from "../Board.js";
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

/** The robot that a hint is about. The next arrow should move that one. */
export function hintedRobot({ game, remark }: View<Game, Move>): Robot | undefined {
  return game.robots.find((robot) => remark?.squares?.some((square) => sameCell(robot, square)));
}
