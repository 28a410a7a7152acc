import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as ricochet from "../src/ricochet/index.js";
import {
  Direction,
  FinishingMove,
  Game,
  History,
  PullingMove,
  PushingMove,
  SteppingMove,
  WalkingMove,
  writeBoard,
} from "../src/sokoban/index.js";
import { anyLayout, boardFile, gameOn, tryMove, DIRECTIONS as WAYS } from "./support/ricochet.js";
import { anyBoard, anyDirection, anyMove, boardOf, course, DIRECTIONS, playLegal } from "./support/sokoban.js";

/** Checks that two games met so far have one key exactly if they have one description. */
function keyChecker(describe) {
  const [byKey, byDescription] = [new Map(), new Map()];
  return (game) => {
    const [key, description] = [game.key(), describe(game)];
    expect([byKey.get(key) ?? description, byDescription.get(description) ?? key]).toEqual([description, key]);
    byKey.set(key, description);
    byDescription.set(description, key);
  };
}

describe("Sokoban", () => {
  const singles = DIRECTIONS.flatMap((way) => [WalkingMove, PushingMove, PullingMove].map((Kind) => new Kind(way, 1)));
  const anyStep = anyDirection.map((way) => new SteppingMove(way));

  test("canPlay, legalMoves and key agree with play", () => {
    const moves = fc.array(fc.oneof(anyMove, anyStep, anyStep), { maxLength: 12 });
    fc.assert(
      fc.property(anyBoard, fc.boolean(), moves, (board, pulls, moves) => {
        const game = new Game(board, { pulls });
        const checkKey = keyChecker(({ board }) => writeBoard(board));
        for (const move of [...moves, new FinishingMove()]) {
          checkKey(game);
          expect(game.legalMoves()).toEqual(singles.filter((single) => playLegal(game.clone(), [single]).length));
          expect(game.canPlay(move)).toBe(playLegal(game, [move]).length === 1);
        }
      }),
      { numRuns: 60 },
    );
  });

  test("nothing can be played after F, which is a position of its own", () => {
    const game = new Game(boardOf(course("O_*")));
    const before = game.key();
    game.play(new FinishingMove());
    expect([game.legalMoves(), game.canPlay(new FinishingMove()), game.key() === before]).toEqual([[], false, false]);
  });

  test("History takes a move back", () => {
    const history = new History(new Game(boardOf(course("OX+"))));
    history.play(new SteppingMove(Direction.East));
    expect([`${history.moves}`, `${history.game}`]).toEqual(["P(E;1)", " @*"]);
    history.undo();
    expect(`${history}`).toBe("@$.");
  });

  test("things print as a person would write them", () => {
    const { North, South, West } = Direction;
    const moves = [new WalkingMove(North, 2), new PullingMove(South, 9), new SteppingMove(West), new FinishingMove()];
    expect([boardOf(course("#@X", "_*+")), North, ...moves].map(String)).toEqual([
      "#+$\n *.",
      "north",
      "W(N;2)",
      "L(S;9)",
      "l",
      "F",
    ]);
  });
});

describe("Ricochet", () => {
  test("canPlay, legalMoves and key agree with play", () => {
    const move = fc.record({ robot: fc.constantFrom(..."ABbCZ"), direction: fc.constantFrom(...WAYS) });
    fc.assert(
      fc.property(anyLayout({ side: 5, robots: 3 }), fc.array(move, { minLength: 8 }), (layout, moves) => {
        const game = gameOn(boardFile(layout));
        const all = game.robots.flatMap(({ name }) => WAYS.map((direction) => ({ robot: name, direction })));
        const checkKey = keyChecker(({ robots, isSolved }) => JSON.stringify([robots, isSolved]));
        for (const move of moves) {
          checkKey(game);
          expect(game.legalMoves()).toEqual(all.filter((each) => tryMove(game.clone(), each)));
          expect(game.canPlay(move)).toBe(tryMove(game, move));
        }
      }),
      { numRuns: 60 },
    );
  });

  test("a robot that comes back to the goal on which it started is in a new position", () => {
    const game = gameOn("1 2/-1 -1/A 0 0/* 0 0");
    const start = game.key();
    for (const direction of ["right", "left"]) game.play({ robot: "A", direction });
    expect(game.key()).not.toBe(start);
  });

  test("a board prints its start, a game its position, and a legal move its entry", () => {
    const game = new ricochet.Game(ricochet.parseBoard("1 3\n-1 -1\nA 0 0\n* 0 1"));
    expect(`${game.legalMoves()}`).toBe("A right");
    game.play({ robot: "A", direction: "right" });
    expect([`${game.board}`, `${game}`]).toEqual([".-.-.-.\n|A *  |\n.-.-.-.", ".-.-.-.\n|  * A|\n.-.-.-."]);
  });
});
