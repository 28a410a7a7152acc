import fc from "fast-check";
import { Game } from "../../src/sokoban/index.js";
import { boardOf, course } from "./sokoban.js";

/**
 * Rows of course glyphs, small enough to search in full. There is no wall around them unless by chance, and there may
 * be spare storage. Crates are then pulled about at random, so that many levels can be solved and many just cannot.
 */
export const smallLevels = ({ side = 6, crates = 3 } = {}) =>
  fc.noBias(fc.integer()).map((seed) => {
    let state = seed;
    const below = (n) => {
      state = (Math.imul(state, 1664525) + 1013904223) | 0;
      return (state >>> 8) % n;
    };
    const [width, height] = [4 + below(side - 3), 3 + below(side - 2)];
    const glyphs = Array(width * height).fill("_");
    const put = (glyph, count) => {
      for (let left = count; left > 0; left--) glyphs[below(glyphs.length)] = glyph;
    };
    put("#", below(glyphs.length >> 2) + 1);
    put("+", Math.max(0, below(5) - 2));
    put("*", 1 + below(crates) + below(2));
    put("O", 1);
    if (below(8) === 0) glyphs[glyphs.indexOf("_")] = "X";
    const game = new Game(boardOf(course(...glyphs.join("").match(new RegExp(`.{${width}}`, "g")))));
    const kinds = below(2) ? ["walk", "pull"] : ["walk", "pull", "push"];
    for (let count = below(150); count > 0; count--) {
      const moves = game.legalMoves().filter(({ kind }) => kinds.includes(kind));
      if (moves.length > 0) game.play(moves[below(moves.length)]);
    }
    return game.board;
  });

/**
 * Every position that a game can reach, by a plain breadth-first search of the engine, each with the fewest steps that
 * solve it (Infinity if none do). The first is the game's own. Gives nothing if there are more than `most`.
 */
export function allPositions(start, most = 3000) {
  const positions = new Map([[start.key(), { game: start, before: [], steps: Infinity }]]);
  for (const position of positions.values()) {
    if (positions.size > most) return undefined;
    for (const move of position.game.legalMoves()) {
      const game = position.game.clone();
      game.play(move);
      const key = game.key();
      if (!positions.has(key)) positions.set(key, { game, before: [], steps: Infinity });
      positions.get(key).before.push(position);
    }
  }
  const queue = [...positions.values()].filter(({ game }) => game.board.looseCrates === 0);
  for (const position of queue) position.steps = 0;
  for (const { before, steps } of queue) {
    for (const position of before.filter((position) => position.steps === Infinity)) {
      position.steps = steps + 1;
      queue.push(position);
    }
  }
  return positions;
}
