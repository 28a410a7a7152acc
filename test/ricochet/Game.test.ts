import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drawGame, Game, History, parseBoard } from "../../src/ricochet/index.js";
import { anyLayout, boardFile, DIRECTIONS, EXAMPLE, gameOn, tryMove } from "../support/ricochet.js";

const where = ({ robots }) => robots.map(({ name, row, column }) => `${name}${row}${column}`).join(" ");
const played = (game, robot, direction) =>
  game.play({ robot, direction }) && `${where(game)}${game.isSolved ? " won" : ""}`;

describe("the assignment's example", () => {
  test("is drawn byte for byte", () => {
    const picture = [
      ".-.-.-.-.-.",
      "|  A      |",
      ". . .-. . .",
      "|C     *  |",
      ". . . . . .",
      "| |     | |",
      ". . . . . .",
      "|       | |",
      ". .-. .-. .",
      "|   |    B|",
      ".-.-.-.-.-.",
    ];
    expect(drawGame(gameOn(EXAMPLE))).toBe(picture.join("\n"));
  });

  test("A stops at a wall, and C passes the goal and then stops above B", () => {
    const game = gameOn(EXAMPLE);
    expect([played(game, "A", "down"), played(game, "C", "right"), played(game, "C", "down")]).toEqual([
      "A31 C10 B44",
      "A31 C14 B44",
      "A31 C34 B44",
    ]);
  });

  test("is won in three moves, and the robot hides the goal", () => {
    const game = gameOn(EXAMPLE);
    expect([played(game, "A", "right"), played(game, "B", "up"), played(game, "C", "right")]).toEqual([
      "A04 C10 B44",
      "A04 C10 B14",
      "A04 C13 B14 won",
    ]);
    expect(drawGame(game)).toContain("|      C B|");
    expect(() => played(game.clone(), "A", "left")).toThrow(expect.objectContaining({ code: "after-finish" }));
  });
});

describe("the rules", () => {
  test("starting on a goal does not win, but coming back to it does", () => {
    const game = gameOn("1 3/-1 -1/A 0 0/* 0 0");
    expect([game.isSolved, played(game, "A", "right"), played(game, "A", "left")]).toEqual([false, "A02", "A00 won"]);
  });

  test("any one goal wins, but only for a robot that may use it", () => {
    const board = "2 3/-1 -1/A 0 0/B 1 0/* 0 2 B/* 1 2 B";
    expect([played(gameOn(board), "A", "right"), played(gameOn(board), "B", "right")]).toEqual([
      "A02 B10",
      "A00 B12 won",
    ]);
  });

  test("a name matches in either case, unless the board has both", () => {
    expect(gameOn(EXAMPLE).play({ robot: "a", direction: "right" }).robot).toBe("A");
    expect(played(gameOn("2 3/-1 -1/A 0 0/a 1 0/* 0 1"), "a", "right")).toBe("A00 a12");
  });

  test.each([
    ["1 3/-1 -1/A 0 0/B 0 1/* 0 2", "A", "right", "robot B at (0,1) is in the way", "A is boxed in"],
    [EXAMPLE, "A", "up", "a wall is in the way", "down, left or right"],
    [EXAMPLE, "D", "up", 'no robot "D"', "A, C and B"],
  ])("a refusal says why, and what can be done", (board, robot, direction, message, help) => {
    expect(() => played(gameOn(board), robot, direction)).toThrow(
      expect.objectContaining({ message: expect.stringContaining(message), help: expect.stringContaining(help) }),
    );
  });
});

describe("on any board", () => {
  const layouts = anyLayout({ side: 7, robots: 4 });
  const moves = fc.array(fc.record({ robot: fc.constantFrom(..."ABCD"), direction: fc.constantFrom(...DIRECTIONS) }), {
    maxLength: 120,
    size: "max",
  });

  test("a robot crosses no wall or robot, stops only at one, and moves no other", () => {
    fc.assert(
      fc.property(layouts, moves, (layout, moves) => {
        const game = gameOn(boardFile(layout));
        for (const move of moves) {
          const [before, picture] = [game.robots, drawGame(game).split("\n")];
          if (!tryMove(game, move)) {
            expect(game.robots).toEqual(before);
            continue;
          }
          // Walk over the picture, on which walls and robots are whatever is not a space or a goal.
          const [down, right] = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] }[move.direction];
          let { row, column } = before.find(({ name }) => name === move.robot);
          const isFree = (distance) =>
            " *".includes(picture[2 * row + 1 + distance * down][2 * column + 1 + distance * right]);
          while (isFree(1) && isFree(2)) [row, column] = [row + down, column + right];
          expect(game.robots).toEqual(
            before.map((robot) => (robot.name === move.robot ? { ...robot, row, column } : robot)),
          );
        }
      }),
    );
  });

  test("undo, to any depth, and revert restore the state", () => {
    fc.assert(
      fc.property(layouts, moves, (layout, moves) => {
        const history = new History(gameOn(boardFile(layout)));
        const states = [];
        for (const move of moves) {
          const state = where(history.game);
          if (tryMove(history, move)) states.push(state);
        }
        const first = states[0] ?? where(history.game);
        for (let left = states.length; left > states.length / 3; left--) {
          history.undo();
          expect([where(history.game), history.moves.length, history.game.isSolved]).toEqual([
            states[left - 1],
            left - 1,
            false,
          ]);
        }
        history.revert();
        expect([where(history.game), history.moves]).toEqual([first, []]);
        expect(() => history.undo()).toThrow("no move to undo");
      }),
    );
  });

  test("a wall is the same from either side", () => {
    fc.assert(
      fc.property(layouts, (layout) => {
        const walls = layout.walls.map(([[row, column], side]) => {
          if (side === "T" && row > 0) return [[row - 1, column], "B"];
          return side === "L" && column > 0 ? [[row, column - 1], "R"] : [[row, column], side];
        });
        const [given, respelt] = [layout, { ...layout, walls }].map((parts) => parseBoard(boardFile(parts)));
        expect(drawGame(new Game(given))).toBe(drawGame(new Game(respelt)));
        for (const robot of given.robots)
          expect(DIRECTIONS.map((side) => given.hasWall(robot, side))).toEqual(
            DIRECTIONS.map((side) => respelt.hasWall(robot, side)),
          );
      }),
    );
  });
});
