import fc from "fast-check";
import { check, Direction, Parser, PullingMove, PushingMove, WalkingMove } from "../../src/sokoban/index.js";

/** A course board with no labels, from rows of glyphs. */
export const course = (...rows) => rows.map((row) => `|${[...row].join("|")}|`).join("\n");
export const boardOf = (text) => new Parser(text).board();

/** 5 by 3. One push east solves it. */
export const TINY = course("#####", "#OX+#", "#####");
export const CORRIDOR = "#######\n#@ $ .#\n#######";
/** A corridor that so many pushes solve. */
export const corridor = (pushes) =>
  ["#".repeat(pushes + 4), `#@$${" ".repeat(pushes - 1)}.#`, "#".repeat(pushes + 4)].join("\n");

/** The only result for a text. */
export function only(text, options) {
  const results = check(text, options);
  if (results.length !== 1) throw new Error(`expected one result, got ${results.length}`);
  return results[0];
}

/** A result in a few words: its verdict, or its error's code and place. */
export const brief = ({ verdict, error }) =>
  error ? `${verdict} ${error.code}${error.line ? ` ${error.line}:${error.column}` : ""}` : verdict;

export const DIRECTIONS = [Direction.North, Direction.South, Direction.East, Direction.West];
export const anyDirection = fc.constantFrom(...DIRECTIONS);
export const anyMove = fc
  .tuple(fc.constantFrom(WalkingMove, PushingMove, PullingMove), anyDirection, fc.constantFrom(1, 1, 1, 1, 2, 2, 3, 9))
  .map(([Kind, direction, steps]) => new Kind(direction, steps));

/** Rows of course glyphs with one player, and no wall around them unless by chance. */
export const anyRows = fc
  .record({
    width: fc.integer({ min: 2, max: 13 }),
    height: fc.integer({ min: 1, max: 12 }),
    player: fc.nat(),
    isStored: fc.boolean(),
  })
  .chain(({ width, height, player, isStored }) =>
    fc
      .array(fc.constantFrom(..."______XX+*#"), { minLength: width * height, maxLength: width * height })
      .map((glyphs) => {
        const all = glyphs.with(player % glyphs.length, isStored ? "@" : "O").join("");
        return all.match(new RegExp(`.{${width}}`, "g"));
      }),
  );
export const anyBoard = anyRows.map((rows) => boardOf(course(...rows)));

/** Plays those of the moves that are legal, and gives them. */
export function playLegal(game, moves) {
  return moves.filter((move) => {
    try {
      return game.play(move);
    } catch (error) {
      if (error.name !== "GameError") throw error;
      return false;
    }
  });
}
