import type { Coach } from "../../shared/engine/play/Hints.js";
import { play as playGame } from "../../shared/engine/play/play.js";
import type { UI, View } from "../../shared/engine/play/UI.js";
import { type Board, type Robot, robotNamed, sameCell } from "../Board.js";
import { Game, type Move, writeMove } from "../Game.js";
import { shortest } from "../solver/solve.js";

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

/**
 * Plays a game on `board` through `ui`, with undo, revert and hints, until its commands end or it gives `quit`. Returns
 * the moves that count. An illegal move throws nothing: the UI is shown a `refusal`. What the UI throws is passed on.
 */
export function play(board: Board, ui: UI<Game, Move>): Promise<readonly Move[]> {
  return playGame(new Game(board), ui, COACH, { hasHints: true });
}

/** The robot that a hint is about. The next arrow should move that one. */
export function hintedRobot({ game, remark }: View<Game, Move>): Robot | undefined {
  return game.robots.find((robot) => remark?.squares?.some((square) => sameCell(robot, square)));
}

/** The first four are those of the board game, where a robot goes by the initial of its colour. */
const COLOURS = ["red", "blue", "green", "yellow", "purple", "teal", "pink", "grey"] as const;

/** A colour that a robot may have. */
export type Colour = (typeof COLOURS)[number];

const ownColour = (name: string): Colour | undefined =>
  COLOURS.slice(0, 4).find((colour) => colour.startsWith(name.toLowerCase()));

/** R, G, B and Y have their own colours, and other robots take in turn those that are left. */
export function colourOf({ robots }: Board, name: string): Colour {
  const left = COLOURS.filter((colour) => !robots.some((robot) => ownColour(robot.name) === colour));
  const turn = robots.filter((robot) => !ownColour(robot.name)).findIndex((robot) => robot.name === name);
  return ownColour(name) ?? (left[turn % left.length] as Colour);
}
