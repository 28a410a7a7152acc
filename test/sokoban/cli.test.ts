import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, symlinkSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fixture, ROOT, workspace } from "../support/cli.js";
import { ASSIGNMENT, BEST, BOARD, lab } from "../support/lab.js";
import { CORRIDOR, course, TINY } from "../support/sokoban.js";

const SOLVED = `${TINY}\n2 5,3\nP(E;1)\nF\n`;
const FINAL = "2|#|#|#|#|#|\n1|#|_|O|*|#|\n0|#|#|#|#|#|\n  0 1 2 3 4\n";
const ILLEGAL = `${TINY}\n1 5,3\nP(E;2)\n`;

describe("one log", () => {
  test("stdout is the final board and nothing else", () => {
    expect(workspace({ "game.txt": SOLVED }).check("game.txt")).toMatchObject({
      status: 0,
      stdout: FINAL,
      stderr: "solved: game.txt: 1 step, 1 push\n",
    });
  });

  test("unfinished play says what is left, and fails only when a solution is required", () => {
    const { check } = workspace({ "game.txt": "0 5,3", "board.txt": TINY });
    expect(check("game.txt")).toMatchObject({
      status: 0,
      stderr: "unfinished: game.txt on board.txt: 0 steps; 1 crate is not on storage, at (2,1)\n",
    });
    expect(check("game.txt --require-solved").status).toBe(1);
  });

  test("a GameError has its place, its cause, the marked board and help", () => {
    const { status, stdout, stderr } = workspace({ "game.txt": ILLEGAL }).check("game.txt");
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toBe(`GameError[crate-blocked]: move 1: the crate would run into the wall at (4,1)
 --> game.txt:5:1
  |
5 | P(E;2)
  | ^^^^^^ blocked on step 2 of 2

  2|#|#|#|#|#|
  1|#|O|X|+[#]
  0|#|#|#|#|#|
    0 1 2 3 4

help: from here the crate can go at most 1 step east

illegal: game.txt
`);
  });

  test("a long line is shown as a window", () => {
    const { stderr } = workspace({ "game.txt": `${CORRIDOR}\n${"rl".repeat(5000)}u${"rl".repeat(5000)}` }).check(
      "game.txt",
    );
    expect(stderr).toContain(
      `game.txt:4:10001\n  |\n4 | ...${"rl".repeat(18)}u${"rl".repeat(18)}...\n  | ${" ".repeat(39)}^ `,
    );
  });

  test("the assignment's example is told how to give a board, and plays on the one that it is shown", () => {
    const { check, write } = workspace({ "game.txt": "4 8,8\nW(N;1)\nP(E;2)\n" });
    const { status, stderr } = check("game.txt");
    expect(status).toBe(2);
    expect(stderr).toMatch(/no-board.*well formed for a board 8 wide and 8 high[\s\S]*--board FILE/);
    write("board.txt", /^7\|[\s\S]*6 7$/m.exec(stderr)[0]);
    expect(check("game.txt --format json").json().results).toMatchObject([
      { verdict: "solved", warnings: [{ code: "move-count" }] },
    ]);
    expect(check("game.txt --strict").status).toBe(1);
  });

  test("--trace prints the board after each move, and keeps JSON whole", () => {
    const { check } = workspace({ "game.txt": SOLVED });
    expect(check("game.txt --trace").stdout).toContain(`move 1: P(E;1)\n${FINAL}\nmove 2: F\n${FINAL}`);
    expect(check("game.txt --trace --format json").json().summary.solved).toBe(1);
  });

  test("a log that does not solve shows what was not played, and what another reading would come to", () => {
    const { check } = workspace({ "game.txt": "Jane Doe\nSolution\nr\nSolution\nRR", "board.txt": CORRIDOR });
    const { stderr } = check("game.txt");
    expect(stderr).toContain("note: this line of game.txt was not played\n1 | Jane Doe\n");
    expect(stderr).toContain("help: with only its lines of moves, the log would solve the level");
    expect(check("- --board board.txt", { input: "Jane Doe\nrRR" }).stderr).not.toContain("not played");
  });

  test("the board below a log is its final position, if board.txt is where it starts", () => {
    const { check } = workspace({ "game.txt": "rRR\n#######\n#   @*#\n#######", "board.txt": CORRIDOR });
    expect(check("game.txt").stderr).toBe("solved: game.txt on board.txt: 3 steps, 2 pushes\n");
  });

  test("a log too long for the course's notation is refused before it is played", () => {
    const { check } = workspace({ "game.txt": `${CORRIDOR}\n25000000(rl)rRR` });
    expect(check("convert game.txt --to course")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("too-large"),
    });
  });

  test("--no-pull", () => {
    expect(workspace().check("- --no-pull", { input: fixture("sokoban/example.txt") }).stderr).toContain(
      "GameError[pull-forbidden]: move 5",
    );
  });

  test.each([
    [{}, "", false],
    [{ CI: "1" }, "", false],
    [{ FORCE_COLOR: "0" }, "", false],
    [{ FORCE_COLOR: "1" }, "", true],
    [{ FORCE_COLOR: "1", NO_COLOR: "1" }, "", false],
    [{ FORCE_COLOR: "1" }, "--no-color", false],
  ])("colour in a pipe under %j %s is %s", (env, flag, isColoured) => {
    expect(workspace().check(`- ${flag}`, { input: ILLEGAL, env }).stderr.includes("\x1b[")).toBe(isColoured);
  });
});

describe("where the board comes from", () => {
  test("the flag, then the file, then NAME.board.txt, NAME.xsb, NAME.sok and board.txt", () => {
    const { check, write } = workspace({ "a/game.txt": "R", "given.txt": TINY });
    const boardFile = (flags = "") => check(`a/game.txt --format json ${flags}`).json().results[0].boardFile;
    for (const name of ["a/board.txt", "a/game.SOK", "a/game.xsb", "a/game.board.txt"]) {
      write(name, TINY);
      expect(boardFile()).toBe(name);
    }
    write("a/game.txt", `${TINY}\nR`);
    expect([boardFile(), boardFile("--board given.txt")]).toEqual(["a/game.txt", "given.txt"]);
  });

  test("an assignment beside the file gives its board and rules, and needs no solutions", () => {
    const { check, write } = lab({}, ASSIGNMENT.replace("solutions/", "hidden/"));
    const code = (text, name = "Level 1.txt") => {
      write(name, text);
      return check([name, "--format", "json"]).json().results[0].error?.code;
    };
    expect([code(BEST), code("2 7,6 P(E;1) L(W;1)"), code(`${TINY}\nR`), code(`${TINY}\nR`, "other.txt")]).toEqual([
      undefined,
      "pull-forbidden",
      "other-board",
      undefined,
    ]);
    write("assignment.yaml", "title: [");
    expect(code(`${BOARD}${BEST}`)).toBe("bad-config");
  });
});

describe("several files", () => {
  const files = {
    "in/b.TXT": ILLEGAL,
    "in/a/z.sol": "R",
    "in/a/z.sok": TINY,
    "in/.hidden.txt": "x",
    "in/notes.md": "x",
    "in/c.txt": "{\\rtf1 x}",
  };

  test("a folder gives a line for each log in order, then totals, and the highest status", () => {
    const { status, stdout, stderr } = workspace(files).check("in missing.txt");
    expect(stdout.split("\n").map((line) => line.split(":")[0])).toEqual([
      "solved     in/a/z.sol on in/a/z.sok",
      "illegal    in/b.TXT",
      "malformed  in/c.txt",
      "error      missing.txt",
      "",
      "4 logs",
      "",
    ]);
    expect(stdout).toContain("4 logs: 1 solved, 1 illegal, 1 malformed, 1 error");
    expect([status, stderr.match(/^\w+\[[\w-]+\]/gm)]).toEqual([
      2,
      ["GameError[crate-blocked]", "GameError[not-text]", "error[unreadable]"],
    ]);
  });

  test("JSON is one document, whatever the verdicts", () => {
    const { status, stderr, json } = workspace(files).check("in/b.TXT missing.txt --format json");
    expect([status, stderr]).toEqual([2, ""]);
    expect(json()).toMatchObject({
      version: 1,
      results: [
        {
          file: "in/b.TXT",
          boardFile: "in/b.TXT",
          level: null,
          title: null,
          verdict: "illegal",
          counts: { moves: 0, steps: 0, pushes: 0, pulls: 0 },
          error: { code: "crate-blocked", line: 5, column: 1, move: 1 },
          warnings: [],
        },
        { verdict: "error", board: null, boardFile: null },
      ],
      summary: { solved: 0, unfinished: 0, illegal: 1, malformed: 0, error: 1 },
    });
  });
});

describe("--output", () => {
  test("saves the report and still prints the text", () => {
    const { check, read, folder } = workspace({ "game.txt": SOLVED, "bad.txt": ILLEGAL });
    expect(check("game.txt --format json --output r.json").stdout).toBe(FINAL);
    expect(JSON.parse(read("r.json")).summary.solved).toBe(1);
    check("game.txt --output r.out");
    expect(read("r.out")).toBe(FINAL);
    check("bad.txt --output r.out");
    expect(read("r.out")).toContain("GameError[crate-blocked]");
    expect(readdirSync(folder)).toHaveLength(4);
  });

  test("never overwrites what it reads", () => {
    const { check, read, path } = workspace({ "game.txt": "R", "board.txt": TINY });
    symlinkSync("game.txt", path("link"));
    for (const output of ["game.txt", "board.txt", "link"]) expect(check(`game.txt --output ${output}`).status).toBe(2);
    expect(check("- --board board.txt --output board.txt", { input: "R0R" }).status).toBe(2);
    expect([read("game.txt"), read("board.txt")]).toEqual(["R", TINY]);
  });

  test.each(["assignment.yaml", "levels/room.xsb"])("nor %s, which gives the board", (output) => {
    const { check, write } = lab();
    write("level1.txt", "R0R");
    expect(check(`level1.txt --output ${output}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("will not be overwritten"),
    });
  });
});

describe("bad input", () => {
  test.each([
    ["", "FILE is missing"],
    ["game.txt --frmat json", "Unknown argument: frmat"],
    ["game.txt --format xml", "Choices"],
    ["game.txt --board", "board"],
    ["game.txt --board=", "--board needs a value"],
    ["game.txt --board none.txt", "cannot read none.txt: there is no such file"],
    ["game.txt --output no/folder.txt", "cannot write no/folder.txt"],
    ["game.txt --output boards", "cannot write boards: it is a folder"],
    ["mine.txt", "did you mean mine.txt.txt?"],
    ["boards", "nothing to check in boards"],
    ["boards/one.txt", "holds 1 board but no moves"],
    ["convert game.txt", "to"],
    ["convert game.txt more.txt --to sok", "one argument too many"],
  ])("%j exits 2, and says %j", (args, message) => {
    const { status, stderr } = workspace({ "game.txt": SOLVED, "mine.txt.txt": SOLVED, "boards/one.txt": TINY }).check(
      args,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test("a file past the limit is malformed, and such a board an error", () => {
    const { check, path } = workspace({ "big.txt": "", "game.txt": "R" });
    truncateSync(path("big.txt"), 64 * 2 ** 20 + 1);
    expect(check("big.txt")).toMatchObject({ status: 1, stderr: expect.stringContaining("limit of 64 MiB") });
    expect(check("game.txt --board big.txt").status).toBe(2);
    expect(check("-", { input: Buffer.alloc(64 * 2 ** 20 + 1, "r") }).stderr).toContain("too-large");
    truncateSync(path("big.txt"), 64 * 2 ** 20);
    expect(check("big.txt").stderr).toContain("not-text");
  });

  test("a closed pipe is silent", async () => {
    const { folder } = workspace({ "game.txt": `${CORRIDOR}\n200000(rl)` });
    const child = spawn(process.execPath, [`${ROOT}/bin/check`, "game.txt", "--trace"], { cwd: folder });
    let stderr = "";
    child.stderr.on("data", (text) => {
      stderr += text;
    });
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await once(child, "close")).toEqual([0, null]);
    expect(stderr).toMatch(/^unfinished: [^\n]*\n$/);
  });
});

test("convert exits 1 for a log that it must refuse, and 2 for want of a board or level", () => {
  const { check, read } = workspace({
    "game.txt": SOLVED,
    "bad.txt": ILLEGAL,
    "a.lurd": "R",
    "broken.txt": course("X+"),
    "two.sok": `${CORRIDOR}\n\n${CORRIDOR}`,
  });
  expect(check("convert game.txt --to sok --output game.out")).toMatchObject({ status: 0, stdout: "" });
  expect(read("game.out")).toContain("Solution 1/1\nR\n");
  expect(check("convert bad.txt --to sok")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("crate-blocked"),
  });
  expect(
    ["a.lurd", "a.lurd --board broken.txt", "two.sok"].map((args) => check(`convert ${args} --to course`).status),
  ).toEqual([2, 2, 2]);
});
