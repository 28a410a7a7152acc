import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Source } from "../../src/shared/engine/Source.js";
import { check, Parser, writeBoard, writeLog } from "../../src/sokoban/index.js";
import { givenBoard } from "../../src/sokoban/referee/chooseBoard.js";
import { referee } from "../../src/sokoban/referee/referee.js";
import { workspace } from "../support/cli.js";
import { anyBoard, corridor } from "../support/sokoban.js";

const SET = `Alpha\n${corridor(1)}\n\nThe Maze\n${corridor(2)}\n\nGamma\n${corridor(3)}\n`;

/** Each log as the number of the level that it was paired with, and its verdict or its error. */
const paired = (text, name = "out.txt", set = SET) =>
  referee
    .judge(
      new Source(name, text),
      givenBoard(() => new Source("sets/microban.sok", set), undefined),
    )
    .map(({ level, verdict, error }) => `${level?.number ?? "-"} ${error?.code ?? verdict}`);

describe("a set of solutions against a collection", () => {
  test.each([
    "Level 3\nRRR\n\nLevel 1\nR",
    "; 3\nRRR\n; 1\nR",
    "3\nRRR\n\n1\nR",
    "3: RRR\n1: R",
    "Level 3: RRR\nLevel 1: R",
    "level_003.txt: RRR\nlevel_001.txt: R",
    "Microban 3\nRRR\nMicroban 1\nR",
    "Gamma\nRRR\n\nalpha\nR",
    'Solution to "Gamma"\nRRR\n\nAlpha, best solution 1/1\nR',
    "Solving level 3...\nNodes: 12\nSolution: RRR\nTime: 2\n\nSolving level 2...\nNo way found\n\nSolving level 1...\nSolution: R",
    `${corridor(3)}\nRRR\n\nGamma\n${corridor(1)}\nR`,
  ])("%j is for levels 3 and 1", (text) => expect(paired(text)).toEqual(["3 solved", "1 solved"]));

  test.each([
    "RRR\n; Gamma\n\nR\n; Alpha",
    "RRR\nLevel 3\nR\nLevel 1",
    "RRR\n\n; 3\n\nR\n\n; 1",
    "My solutions\n\nRR\n; halfway\nR\nLevel 3\n\nR\nLevel 1",
    "Solution: RRR\nSolved level 3 in 2 s\nNodes: 12\n\nSolution: R\nSolved level 1 in 1 s\nNodes: 3",
  ])("%j names levels 3 and 1 below their logs", (text) => expect(paired(text)).toEqual(["3 solved", "1 solved"]));

  test.each([
    ["Levle one\nR\nLevel 2\nRR\nLevel 3\nNo way found", "out.txt", ["- no-level", "2 solved"]],
    ["R\n\nLevel 2\nRR\n\nLevel 3", "out.txt", ["- no-level", "2 solved"]],
    ["RR\n; much like level 1", "2.sol", ["2 solved"]],
    ["RRR\n3", "out.txt", ["- no-level"]],
  ])("%j in %s does not, and is %j", (text, name, outcomes) => expect(paired(text, name)).toEqual(outcomes));

  test.each(["1 R\n2 RR\n3 RRR\n4 R", "1,R\n2,RR\n3,RRR\n4,R"])("%j has a level on each line", (text) => {
    expect(paired(text)).toEqual(["1 solved", "2 solved", "3 solved", "- no-level"]);
  });

  test("in a list of logs, those of one step stay apart", () => {
    expect(paired("3: RRR\n1: R\n2: R")).toEqual(["3 solved", "1 solved", "2 unfinished"]);
  });

  test.each([
    "2.sol",
    "dir3/002.sol",
    "Level 2.txt",
    "level2 (1).txt",
    "microban_002.txt",
    "microban01_0002.sol",
    "the-maze.lurd",
    "sol2.txt",
    "hw1_level2.txt",
    "hw1-2.txt",
    "The Maze v3.txt",
    "the_maze_3.txt",
  ])("the file %s is for level 2", (name) => expect(paired("RR", name)).toEqual(["2 solved"]));

  test("a title outranks the file's name, but a count of steps does not", () => {
    expect(paired("Level 1\nR", "2.sol")).toEqual(["1 solved"]);
    expect(paired("3\nR L R", "1.sol")).toEqual(["1 solved"]);
  });

  test.each([
    ["Level 2\n; same idea as level 1\nRR", "out.txt"],
    ["Level 2\nOptimization level: 3\nSolution: RR", "out.txt"],
    ["The Maze\nDifficulty level 1\nRR", "out.txt"],
    ["Level 2\nR\n; as in level 1\nR", "out.txt"],
    ["; harder than level 1\nRR", "level2.txt"],
    ["Now for level 2\nRR", "out.txt"],
    [`Level 1\nNo way\nLevel 2\n${"Expanding level 3\n".repeat(20)}RR`, "out.txt"],
  ])("a level that %j in %s only mentions counts if nothing else names one", (text, name) => {
    expect(paired(text, name)).toEqual(["2 solved"]);
  });

  test("mentions outrank the file's name where they head several logs", () => {
    expect(paired("Now for level 3\nRRR\nNow for level 1\nR", "out2.txt")).toEqual(["3 solved", "1 solved"]);
  });

  test("where titles may stand on either side, pairing by title is refused, and listing says why", () => {
    const tie = `; Mine\n\n${corridor(1)}\n\n; Alpha\n\n${corridor(2)}\n\n; Beta`;
    const codes = ["Alpha\nRR", "Level 2\nRR"].map((log) => check(log, { board: tie })[0].error?.code);
    expect(codes).toEqual(["no-level", undefined]);
    const { levels } = workspace({ "tie.sok": tie }).check("levels tie.sok --format json").json();
    expect(levels.map(({ problems }) => problems)).toEqual([["ambiguous-level"], []]);
  });

  test("further solutions and the rest of a log stay with their level", () => {
    expect(paired("Level 2\nSolution 1\nRR\n\nSolution 3\nR\n; halfway\nR")).toEqual(["2 solved", "2 solved"]);
  });

  test("a collection that numbers its levels is taken at its word", () => {
    expect(paired("; 0\nR\n\n; 1\nRR", "out.txt", `; 0\n${corridor(1)}\n\n; 1\n${corridor(2)}`)).toEqual([
      "1 solved",
      "2 solved",
    ]);
  });

  test.each([
    ["R", "out.txt", ["- no-level"]],
    ["R", "hw1.txt", ["- no-level"]],
    ["R", "attempt_1.txt", ["- no-level"]],
    ["R", "1-2.sol", ["- no-level"]],
    ["Level 9\nR", "1.sol", ["- no-level"]],
    ["; Alpha\nR\n; Gama\nRRR", "out.txt", ["1 solved", "- no-level"]],
    ["Level 1\nR\n\nLevel 2\nRxR", "out.txt", ["1 solved", "2 syntax"]],
    ["Level 1\nR\n\nMy solution for level 2\nRR\n\nSolution\nRR", "out.txt", ["1 solved", "- no-level", "- no-level"]],
    ["Level 1\nR\n\nNow for level 2\nRR", "out3.txt", ["1 solved", "- no-level"]],
    ["Alpha: R\nGamma: RR", "out.txt", ["1 solved", "3 unfinished"]],
    ["Level 1\nRR", "out.txt", ["1 crate-blocked"]],
    [`${corridor(4)}\nRRRR`, "1.sol", ["- other-board"]],
  ])("%j in %s is %j", (text, name, outcomes) => expect(paired(text, name)).toEqual(outcomes));

  test("a last entry that reads as a note is listed", () => {
    const [{ notPlayed }] = check("Level 1: R\nLevel 2: two pushes", { board: SET });
    expect(notPlayed).toEqual([{ line: 2, text: "Level 2: two pushes" }]);
  });

  test("the library pairs too, and names no flag when it cannot", () => {
    expect(check("Gamma\nRRR", { board: SET })).toMatchObject([{ verdict: "solved", level: { number: 3 } }]);
    const helps = [check("R", { board: SET }), check("R"), check(SET), check("R", { board: SET, level: 9 })];
    expect(helps.map(([{ error }]) => [error.code, error.help.includes("--")])).toEqual(
      ["no-level", "no-board", "no-moves", "no-level"].map((code) => [code, false]),
    );
    expect(() => new Parser(SET).board()).toThrow(expect.objectContaining({ help: expect.not.stringContaining("--") }));
  });

  test("the totals say which levels have no log", () => {
    const { check } = workspace({ "set.sok": SET, "in/1.sol": "R", "in/3.sol": "RRR", "own.sok": `${SET}RRR` });
    expect(check("in --board set.sok").stdout).toContain("2 logs: 2 solved; 1 of 3 levels has no log: 2\n");
    expect(check("own.sok").stderr).toContain("2 of 3 levels have no log: 1 and 2");
    expect(check("own.sok --level 3").stderr).not.toContain("no log");
    expect(check("in --board set.sok --format json").json().levelsWithoutLog).toEqual([{ file: "set.sok", count: 1 }]);
  });
});

describe("levels", () => {
  const FAULTY = [
    `=1+1\n${corridor(2)}\nSolution\nRLRR\n\nSolution\nRR`,
    `Twin\n${corridor(2)}`,
    "Broken\n#####\n#@$x#\n#####",
    "Spare\n######\n#@$..#\n######",
    "Open\n## ##\n#@$.#\n#####",
    "Stuck\n######\n# $  #\n#@ . #\n######",
  ].join("\n\n");
  const row = (number, title, width, height, best, ...problems) => ({
    number,
    title,
    width,
    height,
    crates: width && 1,
    best,
    problems,
  });

  test("lists each level with its best solution and its problems", () => {
    const { status, json } = workspace({ "set.sok": FAULTY, "4.sol": "R" }).check("levels set.sok 4.sol --format json");
    expect([status, json()]).toEqual([
      0,
      {
        version: 1,
        levels: [
          row(1, "=1+1", 6, 3, { steps: 2, pushes: 2 }),
          row(2, "Twin", 6, 3, null, "duplicate"),
          row(3, "Broken", null, null, null, "bad-board"),
          row(4, "Spare", 6, 3, { steps: 1, pushes: 1 }, "unbalanced"),
          row(5, "Open", 5, 3, null, "not-enclosed"),
          row(6, "Stuck", 6, 4, null, "unsolvable"),
        ],
      },
    ]);
  });

  test("as a table, or as CSV in which a title is no formula", () => {
    const { check, read } = workspace({ "set.sok": FAULTY });
    const { stdout } = check("levels set.sok --format csv --output set.csv");
    expect(stdout).toMatch(/^ +2 +Twin +6x3 +1 +- +- +duplicate: the same board as level 1$/m);
    expect(stdout).toContain("6 levels: 1 with a solution, 5 with a problem");
    expect(read("set.csv").split("\n").slice(0, 4)).toEqual([
      "number,title,width,height,crates,steps,pushes,problems",
      "1,'=1+1,6,3,1,2,2,",
      "2,Twin,6,3,1,,,duplicate",
      "3,Broken,,,,,,bad-board",
    ]);
  });

  test("--require-solved needs a solution to every level, and a log that fails is named", () => {
    const { check, write } = workspace({ "set.sok": SET, "1.sol": "R", "2.sol": "RR", "3.sol": "RRU" });
    expect(check("levels set.sok . --require-solved")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("3.sol, level 3"),
    });
    write("3.sol", "RRR");
    expect(check("levels set.sok . --require-solved")).toMatchObject({ status: 0, stderr: "" });
    expect(
      ["set.sok none.sol", "1.sol", "set.sok --output set.sok"].map((args) => check(`levels ${args}`).status),
    ).toEqual([2, 2, 2]);
  });
});

test("a folder check does not pass over a board with a line that cannot be read", () => {
  const { check } = workspace({
    "in/a.txt": `${corridor(1)}\nR`,
    "in/b.txt": `${corridor(1)}\ngo right`,
    "in/c.txt": corridor(1),
  });
  expect(check("in")).toMatchObject({ status: 1, stdout: expect.stringContaining("2 logs: 1 solved, 1 malformed") });
});

describe("the classes", () => {
  const board = new Parser("|O|_|X|_|+|").board();

  test("give every level of a text", () => {
    expect(new Parser(SET).levels().map(({ number, title, board }) => [number, title, board.width])).toEqual([
      [1, "Alpha", 5],
      [2, "The Maze", 6],
      [3, "Gamma", 7],
    ]);
  });

  test("write a log in either notation", () => {
    const moves = new Parser("rrr").moves();
    expect([writeLog(board, moves, "lurd"), writeLog(board, moves, "course"), writeLog(board, moves.slice(1))]).toEqual(
      ["rRR", "3 5,1\nW(E;1)\nP(E;2)\nF", "2 5,1\nW(E;1)\nP(E;1)"],
    );
    const pulling = new Parser("2 5,1 W(E;1) L(W;1)").moves();
    expect(() => writeLog(board, pulling, "lurd")).toThrow(expect.objectContaining({ code: "unsupported" }));
    expect(() => writeLog(board, new Parser("l").moves())).toThrow(expect.objectContaining({ code: "player-blocked" }));
  });

  test("check a header's size against a board", () => {
    expect(new Parser("1 5,1 W(E;1)").moves(board)).toHaveLength(1);
    expect(() => new Parser("1 1,5 W(E;1)").moves(board)).toThrow(
      expect.objectContaining({ code: "board-size", line: 1 }),
    );
  });

  test("write any board as XSB that reads back", () => {
    expect(writeBoard(board, "xsb")).toBe("#######\n#@ $ .#\n#######\n:: the outer wall is not part of the board");
    fc.assert(fc.property(anyBoard, (board) => new Parser(writeBoard(board, "xsb")).board().equals(board)));
  });
});
