import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  Direction,
  FinishingMove,
  Game,
  Position,
  PullingMove,
  PushingMove,
  SteppingMove,
  StorablePiece,
  WalkingMove,
  writeBoard,
} from "../../src/sokoban/index.js";
import { anyBoard, anyDirection, anyMove, anyRows, boardOf, course, playLegal } from "../support/sokoban.js";

const { North, South, East, West } = Direction;
const gameOn = (...rows) => new Game(boardOf(course(...rows)));
const refusal = (game, move) => {
  try {
    game.play(move);
  } catch (error) {
    return error;
  }
};

describe("the rules", () => {
  test.each([
    [
      ["_O_"],
      new WalkingMove(East, 2),
      "player-blocked",
      "the player would leave the board at (3,0)",
      "from here the player can go at most 1 step east",
    ],
    [
      ["_O_"],
      new WalkingMove(North, 1),
      "player-blocked",
      "the player would leave the board at (1,1)",
      "from here the player cannot go north",
    ],
    [["_O_"], new WalkingMove(South, 1), "player-blocked", "leave the board at (1,-1)", "cannot go south"],
    [
      ["XO_"],
      new PushingMove(West, 1),
      "crate-blocked",
      "the crate would leave the board at (-1,0)",
      "the crate cannot go west",
    ],
    [
      ["OX_*"],
      new PushingMove(East, 2),
      "crate-blocked",
      "run into the crate at (3,0)",
      "only one crate moves at a time",
    ],
    [["O_X"], new WalkingMove(East, 2), "player-blocked", "run into the crate at (2,0)", "only a push moves a crate"],
    [["XO_"], new PushingMove(East, 1), "no-crate", "no crate at (2,0) to push east", "if it goes west"],
    [["XO_"], new PullingMove(West, 1), "no-crate", "no crate at (2,0) to pull west", "if it goes east"],
    [["O+_"], new PushingMove(East, 1), "no-crate", "no crate at (1,0)", "no crate is next to the player"],
    [["XO#"], new PullingMove(East, 1), "player-blocked", "run into the wall at (2,0)", "cannot go east"],
    [
      ["OX*X+"],
      new FinishingMove(),
      "not-finished",
      "2 crates are not on storage, at (1,0) and (3,0)",
      "too little storage",
    ],
    [["@X_"], new FinishingMove(), "not-finished", "1 crate is not on storage, at (1,0)", "still free at (0,0)"],
  ])("%j refuses %o", (rows, move, code, message, help) => {
    const error = refusal(gameOn(...rows), move);
    expect(error).toMatchObject({
      name: "GameError",
      code,
      message: expect.stringContaining(message),
      help: expect.stringContaining(help),
    });
  });

  test("counts steps, pushes and pulls, and F as no move", () => {
    const game = gameOn("O_X___+_");
    for (const move of [
      new SteppingMove(East),
      new PushingMove(East, 4),
      new PullingMove(West, 2),
      new PushingMove(East, 1),
      new SteppingMove(East),
      new FinishingMove(),
    ])
      game.play(move);
    expect(game.counts).toEqual({ moves: 5, steps: 9, pushes: 6, pulls: 2 });
    expect(game.clone().counts).toEqual(game.counts);
  });

  test("play may go on once every crate is stored, but not after F", () => {
    const game = gameOn("OX+_");
    const solved = [new PushingMove(East, 1), new PushingMove(East, 1), new PullingMove(West, 1)].map(
      (move) => game.play(move) && game.isSolved,
    );
    expect(solved).toEqual([true, false, true]);
    game.play(new FinishingMove());
    expect(refusal(game, new FinishingMove()).code).toBe("after-finish");
    expect(refusal(game.clone(), new WalkingMove(East, 1)).code).toBe("after-finish");
  });

  test("a board with no crates is solved only by F, and one with all stored at once", () => {
    const game = gameOn("O+");
    expect(game.isSolved).toBe(false);
    game.play(new FinishingMove());
    expect(game.isSolved).toBe(true);
    expect(gameOn("O*").isSolved).toBe(true);
  });

  test("pulling can be forbidden, even where it would fail anyway", () => {
    const game = new Game(boardOf(course("XO_")), { pulls: false });
    expect([East, West].map((way) => refusal(game.clone(), new PullingMove(way, 1)).code)).toEqual([
      "pull-forbidden",
      "pull-forbidden",
    ]);
  });

  test.each([0, 10, 1.5])("a move cannot take %d steps", (steps) =>
    expect(() => new WalkingMove(East, steps)).toThrow(RangeError),
  );

  test("(0,0) is the bottom left, and beyond the edge is wall", () => {
    const { board } = gameOn("X+", "O_");
    expect(
      [
        [0, 0],
        [1, 0],
        [0, 1],
        [1, 1],
        [-5, 0],
        [0, 9],
      ].map(([x, y]) => board.at(new Position(x, y))?.kind),
    ).toEqual(["player", undefined, "crate", "storage", "wall", "wall"]);
  });

  test("boards with the same squares in another shape differ", () => {
    expect(boardOf(course("O#", "##", "##")).equals(boardOf(course("O##", "###")))).toBe(false);
  });
});

describe("whatever is played", () => {
  const moves = fc.array(anyMove, { maxLength: 60, size: "max" });

  test("walls, storage and the number of crates stay, there is one player, and isStored agrees with the square", () => {
    fc.assert(
      fc.property(anyRows, moves, (rows, moves) => {
        const start = boardOf(course(...rows));
        const game = new Game(start);
        playLegal(game, moves);
        rows.forEach((row, top) => {
          [...row].forEach((glyph, x) => {
            const piece = game.board.at(new Position(x, rows.length - 1 - top));
            expect(piece?.kind === "wall").toBe(glyph === "#");
            expect(piece instanceof StorablePiece ? piece.isStored : piece?.kind === "storage").toBe(
              "+*@".includes(glyph),
            );
          });
        });
        expect(game.board.find(({ kind }) => kind === "crate")).toHaveLength(
          rows.join("").replace(/[^X*]/g, "").length,
        );
        expect(game.board.find(({ kind }) => kind === "player")).toEqual([game.board.player]);
        expect(game.board.looseCrates).toBe(writeBoard(game.board).split("X").length - 1);
        expect(start.equals(boardOf(course(...rows)))).toBe(true);
      }),
    );
  });

  test("n steps equal n single steps", () => {
    fc.assert(
      fc.property(anyBoard, moves, (board, moves) => {
        const game = new Game(board);
        for (const move of moves) {
          const stepwise = game.clone();
          const singles = Array(move.steps).fill(new move.constructor(move.direction, 1));
          const isLegal = playLegal(stepwise, singles).length === move.steps;
          expect(playLegal(game, [move]).length === 1).toBe(isLegal);
          if (isLegal) expect(writeBoard(game.board)).toBe(writeBoard(stepwise.board));
        }
      }),
    );
  });

  test("a pull undoes a push", () => {
    const opposite = new Map([
      [North, South],
      [South, North],
      [East, West],
      [West, East],
    ]);
    let pushes = 0;
    fc.assert(
      fc.property(anyBoard, anyDirection, fc.integer({ min: 1, max: 2 }), (board, direction, steps) => {
        const game = new Game(board);
        if (playLegal(game, [new PushingMove(direction, steps)]).length === 0) return;
        pushes++;
        game.play(new PullingMove(opposite.get(direction), steps));
        expect(game.board.equals(board)).toBe(true);
      }),
    );
    expect(pushes).toBeGreaterThan(5);
  });

  test("an illegal move changes nothing", () => {
    fc.assert(
      fc.property(anyBoard, moves, (board, moves) => {
        const game = new Game(board);
        for (const move of [...moves, new FinishingMove()]) {
          const before = game.clone();
          if (refusal(game, move))
            expect([writeBoard(game.board), game.counts]).toEqual([writeBoard(before.board), before.counts]);
        }
      }),
    );
  });
});
