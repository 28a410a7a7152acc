import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { searchInTurns } from "../../../src/shared/engine/search.js";
import { Game, Parser, solve } from "../../../src/sokoban/index.js";
import { search } from "../../../src/sokoban/solver/search.js";
import { interrupted, optionalData, workspace } from "../../support/cli.js";
import { EASY, FOUR, lines, ROOMY, WALLED } from "../../support/levels.js";
import { boardOf, course } from "../../support/sokoban.js";

describe("the library", () => {
  test("pulls unless the options or the game forbid it", async () => {
    const board = boardOf(WALLED);
    const pulled = boardOf(course("XO+_"));
    expect(await solve(pulled)).toMatchObject({ status: "solved", steps: 2, shortest: true, lowerBound: 2 });
    for (const solution of [
      solve(pulled, { pulls: false }),
      solve(new Game(pulled, { pulls: false })),
      solve(board, { pulls: false }),
    ]) {
      expect(await solution).toMatchObject({ status: "unsolvable", moves: [], steps: null, shortest: false });
    }
  });

  test("goes on from a game in progress, and leaves it as it is", async () => {
    const game = new Game(boardOf(FOUR), { pulls: false });
    const { moves } = await solve(game);
    for (const move of moves.slice(0, 5)) game.play(move);
    expect([moves.length, (await solve(game)).steps, game.counts.steps]).toEqual([22, 17, 5]);
  });

  test("finishes a board with no crates by F, and a solved one by nothing", async () => {
    const none = await solve(boardOf(course("O_+")));
    expect([none.steps, none.shortest, none.moves.map(({ kind }) => kind)]).toEqual([0, true, ["finish"]]);
    expect(await solve(boardOf(course("O_*")))).toMatchObject({ status: "solved", steps: 0, moves: [] });
  });

  test.each([[{ any: true }], [{ maxMemory: 12 }]])(
    "under %j gives a solution, not called shortest",
    async (limits) => {
      const bounds = [];
      const options = { pulls: false, timeout: 100, onProgress: (bound) => bounds.push(bound), ...limits };
      const { status, steps, shortest, lowerBound } = await solve(boardOf(ROOMY), options);
      expect([status, shortest, lowerBound < steps]).toEqual(["solved", false, true]);
      expect([...bounds, lowerBound]).toEqual([...bounds, lowerBound].toSorted((a, b) => a - b));
    },
  );

  test("a fixed number of turns finds the same each time", () => {
    const finding = () => searchInTurns(search(new Game(boardOf(ROOMY), { pulls: false }), { maxMemory: 100 }), 60);
    expect(finding()).toEqual(finding());
  });
});

describe("a huge board", () => {
  /** An open floor, with each crate so many squares to the left of its storage. */
  const field = (side, crates, gap) => {
    const rows = Array.from({ length: side }, () => Array(side).fill("_"));
    for (let crate = 0; crate < crates; crate++) {
      const [row, column] = [1 + 2 * Math.floor(crate / 20), 1 + (crate % 20) * (gap + 2)];
      [rows[row][column], rows[row][column + gap]] = ["X", "+"];
    }
    rows[0][0] = "O";
    return new Game(boardOf(course(...rows.map((row) => row.join("")))), { pulls: false });
  };
  const huge = field(1000, 500, 1);

  test("is searched in turns", () => {
    expect(searchInTurns(search(huge, { maxMemory: 1024 }), 10)).toMatchObject({ status: "gave-up", lowerBound: 500 });
  });

  test("is not even set up in too little memory", () => {
    expect(search(huge, { maxMemory: 5 }).next()).toMatchObject({ done: true, value: { status: "gave-up" } });
  });

  test("is solved if it is easy", async () => {
    expect(await solve(field(62, 500, 1), { any: true, timeout: 100 })).toMatchObject({ status: "solved" });
  });
});

describe("the command", () => {
  test("answers XSB in LURD, in a file that the checker accepts", () => {
    const { check } = workspace({ "easy.xsb": EASY, "four.xsb": FOUR });
    expect(check("solve easy.xsb --format json").json()).toEqual({
      version: 1,
      results: [{ level: null, status: "solved", log: "rRRR", steps: 4, shortest: true, lowerBound: 4 }],
    });
    const { status, stdout, stderr } = check("solve four.xsb");
    expect([status, stderr]).toEqual([0, "solved: the fewest is 22 steps\n"]);
    expect(check("- --board four.xsb --require-solved --strict", { input: stdout }).status).toBe(0);
  });

  test("answers a course board with a course log, which pulls unless --no-pull is given", () => {
    const { check } = workspace({ "board.txt": course("XO+_"), "empty.txt": course("O_+") });
    expect(check("solve board.txt --format json").json().results[0].log).toBe("2 4,1\nL(E;2)\nF");
    expect(check("solve board.txt --no-pull")).toMatchObject({ status: 1, stdout: "" });
    for (const name of ["board.txt", "empty.txt"]) {
      expect(check("- --require-solved --strict", { input: check(`solve ${name}`).stdout }).status).toBe(0);
    }
  });

  test("says why a board is unsolvable", () => {
    expect(workspace({ "b.xsb": WALLED }).check("solve b.xsb")).toMatchObject({
      status: 1,
      stdout: WALLED,
      stderr: "unsolvable: the crate at (2,2) cannot leave the top wall\n",
    });
  });

  test("takes each level of a collection, keeps their numbers, and exits with the highest status", () => {
    const set = `; Wall\n\n${WALLED}\n; Easy\n\n${EASY}\n; Done\n\n${lines("####/#@*#/####")}`;
    const { check, read } = workspace({ "set.sok": set, "bad.sok": `; Bad\n\n${EASY.replace("@", " ")}\n${set}` });
    expect(check("solve set.sok --output solved.sok")).toMatchObject({ status: 1, stdout: read("solved.sok") });
    expect(check("solved.sok --format json").json().results).toMatchObject([
      { level: { number: 2, title: "Easy" }, verdict: "solved" },
    ]);
    expect(check("solve set.sok --level Easy --format json").json().results).toMatchObject([{ log: "rRRR" }]);
    check("solve bad.sok --output rest.sok");
    expect(read("rest.sok")).toBe(read("bad.sok").replace(set, read("solved.sok")));
    const { status, json } = check("solve bad.sok --format json");
    const outcomes = json().results.map((result) => result.error?.code ?? result.status);
    expect([status, outcomes]).toEqual([2, ["bad-board", "unsolvable", "solved", "solved"]]);
  });

  test.each([
    ["", EASY, 0, "solved: the fewest is 4 steps"],
    ["--any", ROOMY, 0, "stopped by --any"],
    ["", "######\n#@   #\n# $$ #\n### ##\n  #..#\n  ####\n", 1, "unsolvable"],
    ["--timeout 0.001", ROOMY, 2, "(--timeout)"],
    ["--max-memory 0.01", ROOMY, 2, "(--max-memory)"],
  ])("shares one level among three jobs, with %j", (flags, board, status, remark) => {
    const { check } = workspace({ "b.xsb": board });
    const run = check(`solve b.xsb --jobs 3 ${flags}`);
    expect(run).toMatchObject({ status, stderr: expect.stringContaining(remark) });
    expect(check("- --require-solved", { input: run.stdout }).status).toBe(status && 2);
  });

  test.skipIf(process.platform === "win32")(
    "stops all the jobs of a level at Ctrl-C, and keeps the best so far",
    async () => {
      const { path } = workspace({ "set.sok": `${EASY}\n${ROOMY}` });
      const { status, stdout, stderr } = await interrupted(["solve", path("set.sok"), "--jobs", "4"]);
      expect([status, stdout.match(/^Solution/gm).length, stderr]).toEqual([0, 2, expect.stringContaining("Ctrl-C")]);
    },
  );

  test("prints the same with several jobs, in the order of the levels", () => {
    const { check } = workspace({ "set.sok": [FOUR, WALLED, EASY.replace("@", " "), EASY, FOUR].join("\n") });
    const [one, three] = [1, 3].map((jobs) => check(`solve set.sok --jobs ${jobs}`));
    expect([three.status, three.stdout, three.stderr]).toEqual([2, one.stdout, one.stderr]);
    expect(three.stderr).toMatch(/^level 1: solved: the fewest is 22 steps\nlevel 2: unsolvable.*level 5: solved/s);
    expect(check("solve set.sok --jobs 1.5").stderr).toContain("--jobs takes a whole number, not 1.5");
  });

  test.each(["--timeout 1", "--max-memory 8"])("holds each of several jobs to %s", (limit) => {
    const { stderr } = workspace({ "set.sok": `${ROOMY}\n${ROOMY}` }).check(
      `solve set.sok --jobs 2 --timeout 100 ${limit}`,
    );
    const [flag, value] = limit.split(" ");
    expect(stderr.match(/limit of .*?\)/g)).toEqual(Array(2).fill(expect.stringMatching(`${value} \\w+ .${flag}`)));
  });

  test("names the limit at which it gave up", () => {
    expect(workspace({ "b.xsb": FOUR }).check("solve b.xsb --max-memory 0.001")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^gave-up: .*--max-memory/),
    });
  });

  test.skipIf(process.platform === "win32").each([1, 2])(
    "gives the best so far on Ctrl-C, and tries no more, with %i jobs",
    async (jobs) => {
      const { path } = workspace({ "set.sok": [EASY, ...Array(jobs).fill(ROOMY), EASY].join("\n") });
      const { status, stderr } = await interrupted(["solve", path("set.sok"), "--jobs", `${jobs}`]);
      const stopped = expect.stringMatching(/solved: .* not proved the fewest: stopped by Ctrl-C/);
      const lines = [...Array(jobs).fill(stopped), `level ${jobs + 2}: gave-up: not tried, after Ctrl-C`];
      expect([status, stderr.split("\n").slice(1, -3)]).toEqual([2, lines]);
    },
  );
});

const DATA = optionalData("sokoban", "the fewest steps of Microban");

test.skipIf(!DATA)(
  "Microban's first hundred take as few steps as another solver proved",
  { tags: "slow" },
  async () => {
    const rows = readFileSync(join(DATA, "peers.tsv"), "utf8")
      .split("\n")
      .map((row) => row.split("\t"))
      .filter(([set, level, , , , steps]) => set === "Microban" && level <= 100 && steps > 0);
    const boards = readFileSync(join(DATA, "Microban.txt"), "utf8").split(/^; \d+.*/m);
    const found = [];
    for (const [, level] of rows) found.push(await solve(boardOf(boards[level]), { pulls: false, timeout: 100 }));
    expect(found).toMatchObject(rows.map((row) => ({ steps: Number(row[5]), shortest: true })));
  },
);

test.skipIf(!DATA).each([
  ["a narrow level whose crates start stored, and must leave,", "diagonal.xsb", 1],
  ["a level whose crates jam each other in corridors, with no corral,", "XSokoban-odd.txt", 39],
])("%s takes little work", { tags: "slow" }, (_, file, level) => {
  const { board } = new Parser(readFileSync(join(DATA, file), "utf8")).levels()[level - 1];
  const game = new Game(board, { pulls: false });
  expect(searchInTurns(search(game, { any: true, maxMemory: 64 }), 1000).status).toBe("solved");
});
