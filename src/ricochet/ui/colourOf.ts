import type { Board } from "../Board.js";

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
