import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drawGame, replay } from "../../src/ricochet/index.js";
import { referee } from "../../src/ricochet/referee/referee.js";
import { Source } from "../../src/shared/engine/Source.js";
import { anyLayout, boardFile, EXAMPLE, file, gameOn } from "../support/ricochet.js";
import { brief } from "../support/sokoban.js";

const read = (text) => referee.readBoard(new Source("board", file(text)));
const judge = (log, board = EXAMPLE, options = {}) =>
  referee.judge(new Source("log", log), { board: read(board), ...options })[0];

describe("the board file", () => {
  test.each([
    "My board, by Ada/# two rows/2,3/0\t1 r # a wall/0 0 T//-1,-1/* 1 2 a/A 0 0/$/Thanks",
    "```/  2 3\u00a0/  0 2 L/  -1 -1/  A 0 0/  * 1 2 A/  $/```",
  ])("reads %j", (text) => {
    expect(referee.writeBoard(read(text))).toBe(file("2 3/0 1 R/-1 -1/A 0 0/* 1 2 A/$/"));
    expect(read(text).warnings).toEqual([]);
  });

  test.each([
    ["0 1 R/-1 -1", 1, "size"],
    ["hello", 1, "size"],
    ["Mine/5x5/0 1 R", 2, 'found "5x5"'],
    ["0 3/-1 -1", 1, "no cells"],
    ["2 3/2 0 R/-1 -1", 2, "(2,0) is off the board"],
    ["2 3/0 3 R/-1 -1", 2, "off the board"],
    ["2 3/0 1 X/-1 -1", 2, "expected a wall"],
    ["2 3/A 0 0/* 1 1/$", 2, '"-1 -1"'],
    ["2 3/0 1 R", 2, '"-1 -1"'],
    ["2 3/$", 2, '"-1 -1"'],
    ["2 3/-1 -1/A -1 0", 3, "off the board"],
    ["2 3/-1 -1/A 0 -1", 3, "off the board"],
    ["2 3/-1 -1/AB 0 0", 3, "expected a robot"],
    ["2 3/-1 -1/0 1 R", 3, "expected a robot"],
    ["2 3/-1 -1/A 0 0/B 0 0", 4, "both on (0,0)"],
    ["2 3/-1 -1/A 0 0/A 0 1", 4, "two robots named A"],
    ["2 3/-1 -1/* 0 0/$", 4, "no robot"],
    ["2 3/-1 -1/A 0 0/$", 4, "no goal"],
    ["2 3/-1 -1/* 0 1 B/A 0 0/$", 3, "no such robot"],
    ["2 3/-1 -1/A 0 0/* 1 1/$/B 0 1", 6, "after the"],
  ])("refuses %j on line %d", (text, line, message) => {
    expect(replay(file(text), "AR")).toMatchObject({
      verdict: "error",
      error: { code: "bad-board", file: "board", line, message: expect.stringContaining(message) },
    });
  });

  test("warns of a wall given twice, from either side, and of a missing end", () => {
    const { verdict, warnings } = replay(file("2 3/0 1 R/0 2 L/0 0 B/1 0 T/-1 -1/A 0 0/* 0 1"), "AR");
    expect([verdict, ...warnings.map(({ code, line }) => `${code} ${line}`)]).toEqual([
      "solved",
      "duplicate-wall 3",
      "duplicate-wall 5",
      "missing-end 8",
    ]);
    expect(read(`2 3/${"0 1 R/".repeat(500)}-1 -1/A 0 0/* 0 1/$`).warnings).toHaveLength(100);
  });

  test("is at most 256 by 256", () => {
    expect(
      ["256 256", "257 1", "1 257"].map((size) => replay(file(`${size}/-1 -1/A 0 0/* 0 0/$`), "AR").error?.code),
    ).toEqual([undefined, "too-large", "too-large"]);
  });

  test("is known from a log, and has no levels", () => {
    expect(
      [EXAMPLE, `${EXAMPLE}A right`, "A right"].map((text) => referee.holdsOnlyBoards(new Source("", text))),
    ).toEqual([true, false, false]);
    expect(() => referee.readBoard(new Source("", EXAMPLE), "1")).toThrow("no levels");
    expect(referee.judge(new Source("", "AR"), {})[0].error.code).toBe("no-board");
  });

  test("survives a round trip", () => {
    fc.assert(
      fc.property(anyLayout({ side: 8, robots: 4 }), (layout) => {
        const [given, back] = [gameOn(boardFile(layout)), gameOn(referee.writeBoard(read(boardFile(layout))))];
        expect([drawGame(back), back.board.goals]).toEqual([drawGame(given), given.board.goals]);
      }),
    );
  });
});

describe("the log", () => {
  test.each([
    ["A right\nB up\nC right", 3],
    ["A R, B U; C R", 3],
    ["ar\rbu\rcr", 3],
    ["A east\nB:n\nC : E", 3],
    ["# mine\nmove A right # first\n\nMOVE B NORTH\n```\nCr\nquit\nanything", 3],
    ["A down, A west, undo, UNDO, AR, BU, CR", 3],
    ["C south\nrevert\nrevert\nAR, BU, AL, CR", 4],
  ])("%j wins in %d", (log, moves) =>
    expect(replay(EXAMPLE, log)).toMatchObject({ verdict: "solved", counts: { moves }, error: null }),
  );

  test("the first character is the robot, whatever it is", () => {
    expect(replay(file("2 3/-1 -1/R 0 0/U 0 2/1 1 0/* 1 1 1/$"), "UD, RR, 1r").verdict).toBe("solved");
  });

  test.each([
    ["AR\n  AR", "illegal no-movement 2:3", 2],
    ["AR, Z up", "illegal unknown-robot 1:5", 2],
    ["undo", "illegal nothing-to-undo 1:1", 1],
    ["AR\nrevert\nundo", "illegal nothing-to-undo 3:1", 3],
    ["AR,BU,CR,AL", "illegal after-finish 1:10", 4],
    ["AR,BU,CR,undo", "illegal after-finish 1:10", 4],
    ["AR,BU,CR,revert", "illegal after-finish 1:10", 4],
    ["A up\nA rigth", "malformed syntax 2:1", null],
    ["My moves", "malformed syntax 1:1", null],
    ["AR\nrestart", "malformed syntax 2:1", null],
    ["AR\nAttempt 2\nAR", "malformed unsupported", null],
    ["A right B up", "malformed syntax 1:1", null],
    ["hint", "malformed syntax 1:1", null],
    [" ", "malformed empty-file", null],
  ])("%j is %s", (log, outcome, move) =>
    expect([brief(replay(EXAMPLE, log)), replay(EXAMPLE, log).error.move]).toEqual([outcome, move]),
  );

  test("an unfinished one says what would win, and where it quit", () => {
    expect(judge("# nothing")).toMatchObject({
      verdict: "unfinished",
      remaining: "a robot has to stop on (1,3)",
      progress: 0,
    });
    expect(judge("AR\nquit\nBU\nCR")).toMatchObject({
      verdict: "unfinished",
      length: 1,
      remaining: expect.stringContaining("quits on line 2"),
    });
    expect(judge("AR", "1 3/-1 -1/A 0 0/* 0 1 A/$").remaining).toBe("robot A has to stop on (0,1)");
  });

  test("a board in its place is not a student's mistake", () =>
    expect(brief(replay("AR", EXAMPLE))).toBe("error no-moves"));

  test("a syntax error outranks a broken board", () => expect(replay("", "what").verdict).toBe("malformed"));

  test("the marked picture points at what is in the way, also on a large board", () => {
    expect(judge("AR", "1 3/-1 -1/A 0 0/B 0 1/* 0 2/$").error.picture.lines).toEqual([
      "   0 1 2",
      "  .-.-.-.",
      "0 |A B *| <",
      "  .-.-.-.",
      "     ^",
    ]);
    const { lines, marks } = judge("AR", "99 99/50 60 R/-1 -1/A 50 60/* 0 0/$").error.picture;
    expect([lines.length, lines[marks[0].line].slice(0, 2), lines[marks[0].line][marks[0].column]]).toEqual([
      51,
      "50",
      "A",
    ]);
  });

  test("a watcher sees each entry, and an undo as a jump", () => {
    const seen = [];
    judge("AR, undo", EXAMPLE, {
      watch:
        () =>
        ({ move, offset, length, print }) =>
          seen.push([move?.direction, offset, length, print().indexOf("A")]),
    });
    expect(seen).toEqual([
      [undefined, 0, 0, 15],
      ["right", 0, 2, 21],
      [undefined, 4, 4, 15],
    ]);
  });
});

test("a printed picture is found among other text", () => {
  const picture = drawGame(gameOn(EXAMPLE));
  expect(referee.normalize(new Source("", `Final:\r\n${picture.replace(/^/gm, "  ")}\nBye`))).toBe(picture);
  expect(() => referee.normalize(new Source("", picture.replace("|C ", "|C")))).toThrow("not the picture");
});
