import fc from "fast-check";
import { Game, parseBoard } from "../../src/ricochet/index.js";
import { fixture } from "./cli.js";

export const EXAMPLE = fixture("ricochet/board.txt");
export const DIRECTIONS = ["up", "down", "left", "right"];

/** A board file from its lines, which are split at slashes. */
export const file = (text) => text.replaceAll("/", "\n");
export const gameOn = (text) => new Game(parseBoard(file(text)));

/** The parts of a random board. Robots are named A onwards. */
export const anyLayout = ({ side, robots }) =>
  fc.tuple(fc.integer({ min: 1, max: side }), fc.integer({ min: 1, max: side })).chain(([rows, columns]) => {
    const cell = fc.tuple(fc.nat(rows - 1), fc.nat(columns - 1));
    return fc.record({
      size: fc.constant([rows, columns]),
      walls: fc.array(fc.tuple(cell, fc.constantFrom(..."TBLR")), {
        maxLength: Math.ceil((rows * columns) / 2),
        size: "max",
      }),
      robots: fc.uniqueArray(cell, { selector: String, minLength: 1, maxLength: robots, size: "max" }),
      goals: fc.array(fc.tuple(cell, fc.option(fc.nat(), { freq: 3 })), { minLength: 1, maxLength: 2 }),
    });
  });

export function boardFile({ size, walls, robots, goals }) {
  const name = (index) => String.fromCharCode(65 + (index % robots.length));
  return [
    size.join(" "),
    ...walls.map(([cell, side]) => `${cell.join(" ")} ${side}`),
    "-1 -1",
    ...robots.map((cell, index) => `${name(index)} ${cell.join(" ")}`),
    ...goals.map(([cell, owner]) => `* ${cell.join(" ")} ${owner === null ? "" : name(owner)}`),
    "$",
  ].join("\n");
}

/** Plays a move if it is legal, and says whether it was. */
export function tryMove(game, move) {
  try {
    game.play(move);
    return true;
  } catch (error) {
    if (error.name !== "GameError") throw error;
    return false;
  }
}
