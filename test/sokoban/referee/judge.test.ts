import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Source } from "../../../src/shared/engine/Source.js";
import { check, Game, SteppingMove, writeBoard } from "../../../src/sokoban/index.js";
import { referee } from "../../../src/sokoban/referee/referee.js";
import { anyBoard, anyDirection, brief, CORRIDOR, course, only, playLegal, TINY } from "../../support/sokoban.js";

const judge = (text, options = {}) => referee.judge(new Source("game", text), options);
const level = (text) => referee.readBoard(new Source("board", text));

describe("which board is played on", () => {
  test("any board notation goes with any move notation, and is printed as it came", () => {
    expect(only("#####\n#@$.#\n#####\n1 5,3\nP(E;1)").board).toBe("#####\n# @*#\n#####");
    expect(only("1 5,3\nP(E;1)\n#####\n#@$.#\n#####\n").verdict).toBe("solved");
    expect(only(`2 5,3\n${TINY}\nP(E;1) F`)).toMatchObject({ verdict: "solved", warnings: [] });
    expect(only(`${TINY}\nR`).board).toContain("1|#|_|O|*|#|");
  });

  test("a file may repeat the given board, but not bring another", () => {
    expect(only("#####\n#@$.#\n#####\nR", { board: TINY })).toMatchObject({ verdict: "solved", boardFile: "board" });
    expect(brief(only(`${TINY}\nR`, { board: CORRIDOR }))).toBe("malformed other-board 1:1");
    expect(brief(only(`${TINY}\n0 5,3\n${TINY}`))).toBe("malformed bad-board 5:1");
    expect(brief(only("#####\n#@$x#\n#####\n0 5,3", { board: TINY }))).toBe("malformed bad-board 2:4");
  });

  test("a fallback is for a file with no board of its own", () => {
    expect(judge(`${TINY}\nR`, { fallback: level(CORRIDOR) })[0]).toMatchObject({
      verdict: "solved",
      boardFile: "game",
    });
    expect(judge("R", { fallback: level(TINY) })[0]).toMatchObject({ verdict: "solved", boardFile: "board" });
  });

  test("a broken separate board is an error, not the log's fault", () => {
    expect(only("R", { board: course("X+") })).toMatchObject({
      verdict: "error",
      board: null,
      error: { code: "bad-board", file: "board" },
    });
    expect(brief(only("R", { board: "just words" }))).toBe("error no-board");
  });

  test("a syntax error outranks an illegal move and a missing board", () => {
    expect(brief(only("2 5,3\nW(N;1)\nW(", { board: TINY }))).toBe("malformed syntax 3:3");
    expect(brief(only("2 5,3\nW(N;1)\nW("))).toBe("malformed syntax 3:3");
  });

  test("files with no log", () => {
    expect([TINY, " \n", "hello"].map((text) => brief(only(text)))).toEqual([
      "error no-moves",
      "malformed empty-file",
      "malformed syntax 1:1",
    ]);
    expect([TINY, `${TINY}\nR`, "hello", ""].map((text) => referee.holdsOnlyBoards(new Source("", text)))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test("a board is written so that it reads back", () => {
    expect(referee.writeBoard(level(`Title\n${CORRIDOR}\nrRR`))).toBe(`${CORRIDOR}\n`);
    expect(referee.writeBoard(level("<SokobanLevels><Level><L>#@#</L></Level></SokobanLevels>"))).toBe(
      "0|#|O|#|\n  0 1 2\n",
    );
  });
});

test("progress is the share of the loose crates that is now stored, and never below 0", () => {
  const board = level(course("_*OX+", "_+X__", "_____"));
  expect(["R", "RdL", "L", "uu"].map((log) => judge(log, { board })[0].progress)).toEqual([0.5, 1, 0, 0]);
});

test("one line of steps, whose lines need no sorting, is judged as it is in a file", () => {
  fc.assert(
    fc.property(
      anyBoard,
      fc.array(anyDirection, { maxLength: 60 }),
      fc.string({ unit: fc.constantFrom(..."lurdLURD") }),
      (board, ways, tail) => {
        const legal = playLegal(
          new Game(board),
          ways.map((way) => new SteppingMove(way)),
        );
        const log = `${legal.join("")}${tail}r`;
        const options = { board: level(writeBoard(board)) };
        expect(judge(log, options)).toEqual(judge(`${log}\n`, options));
      },
    ),
    { numRuns: 500 },
  );
});

describe("the marked board", () => {
  const picture = (rows, log) => judge(log, { board: level(course(...rows)) })[0].error.picture;

  test("brackets the blocking square, or the last before the edge", () => {
    expect(picture(["O_#"], "rr")).toEqual({
      lines: ["0|_|O[#]", "  0 1 2"],
      marks: [{ line: 0, column: 5, length: 3 }],
    });
    expect(picture(["OX"], "r").lines[0]).toBe("0|O[X]");
  });

  test("brackets each loose crate, and neighbours together", () => {
    expect(picture(["XOXX"], "1 4,1 F")).toMatchObject({
      lines: ["0[X]O[X|X]", expect.anything()],
      marks: [
        { column: 1, length: 3 },
        { column: 5, length: 5 },
      ],
    });
  });

  test("is a window on a large board, with true labels", () => {
    const rows = Array(100)
      .fill("_".repeat(100))
      .with(50, `${"_".repeat(60)}OX${"_".repeat(38)}`)
      .with(99, `X${"_".repeat(99)}`);
    const { lines, marks } = picture(rows, "1 100,100 F");
    expect(lines).toHaveLength(26);
    expect(marks).toHaveLength(1);
    expect(lines[marks[0].line]).toMatch(/^49\|(_\|){17}O\[X\]/);
    expect(lines.at(-1).slice(marks[0].column - 1, marks[0].column + 1)).toBe("60");
  });
});

describe("limits", () => {
  const room = (width, height) => `${width}#|#@${width - 3}-#|${height - 3}(#${width - 2}-#|)${width}#`;

  test("a board's side", () => {
    expect(
      [
        [1000, 4],
        [4, 1000],
        [1001, 4],
        [4, 1001],
        [99999, 99999],
      ].map(([w, h]) => only(`${room(w, h)}\nr`).error?.code),
    ).toEqual([undefined, undefined, "too-large", "too-large", "too-large"]);
    const wide = (width) => only("r", { board: course("O".padEnd(width, "_")) });
    const tall = (height) => only("r", { board: course("O_", ...Array(height - 1).fill("__")) });
    expect([wide(1000), tall(1000), wide(1001), tall(1001)].map(({ verdict }) => verdict)).toEqual([
      "unfinished",
      "unfinished",
      "error",
      "error",
    ]);
    expect(only(`####\n#@ #\n${"####\n".repeat(999)}r`).error.code).toBe("too-large");
  });

  test("the squares of a file, counting a board for each log", () => {
    const file = (logs) => `${room(1000, 1000)}\n${"\nTry\nr\n".repeat(logs)}`;
    expect(check(file(20))).toHaveLength(20);
    expect(only(file(21)).error.message).toContain("20,000,000 squares");
  });

  test("the logs of a file", () => expect(only("r\nxy\n".repeat(500_001)).error.message).toContain("500,000 logs"));

  test("the steps of a file", () => {
    const verdicts = (text) =>
      judge(text, { board: level(CORRIDOR), stepLimit: 10 }).map(({ error }) => error?.code ?? "fine");
    expect(["5(rl)", "5(rl)r", "3(rl)\n\nAgain\n3(rl)", "2 7,3 W(E;9) W(E;2)"].map(verdicts)).toEqual([
      ["fine"],
      ["too-large"],
      ["too-large"],
      ["too-large"],
    ]);
    expect(["2 7,3\nW(E;9)\nW(E;1)\n", "2 7,3\r\nW(E;9)\r\nW(E;2)\r\n"].map(verdicts)).toEqual([
      ["player-blocked"],
      ["too-large"],
    ]);
    expect(only("100000000u", { board: CORRIDOR }).verdict).toBe("illegal");
    expect(only("100000001u", { board: CORRIDOR }).error.message).toContain("100,000,000 steps");
    expect(only(`${"9".repeat(400)}u`, { board: CORRIDOR }).error.code).toBe("too-large");
  });

  test("the nesting of groups", () => {
    const nested = (depth) => only(`${"(".repeat(depth)}r${")".repeat(depth)}`, { board: CORRIDOR });
    expect([nested(64), nested(65)].map(brief)).toEqual(["unfinished", "malformed too-large 1:65"]);
  });

  test("a long log reports its progress", () => {
    const seen = [];
    judge("600000(rl)", { board: level(CORRIDOR), onProgress: (moves) => seen.push(moves) });
    expect(seen).toEqual([2 ** 20]);
  });
});
