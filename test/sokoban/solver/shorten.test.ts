import { describe, expect, test } from "vitest";
import { searchInTurns } from "../../../src/shared/engine/search.js";
import { Direction, Game, Parser, PullingMove, shorten, solve, writeLog } from "../../../src/sokoban/index.js";
import { search } from "../../../src/sokoban/solver/search.js";
import { interrupted, workspace } from "../../support/cli.js";
import { EASY, lines, ROOMY } from "../../support/levels.js";
import { boardOf, course } from "../../support/sokoban.js";

const movesOf = (board, log) => new Parser(`${board}\n${log}`).moves();

describe("the library", () => {
  test("gives the steps before and after", async () => {
    const solution = await shorten(boardOf(EASY), movesOf(EASY, "rlrRllrrRR"));
    expect(solution).toMatchObject({ status: "solved", before: 10, steps: 4, shortest: true, lowerBound: 4 });
  });

  test("throws for moves that are illegal, or do not solve", async () => {
    await expect(shorten(boardOf(EASY), movesOf(EASY, "rRR"))).rejects.toMatchObject({ code: "not-finished" });
    const pull = [new PullingMove(Direction.East, 2)];
    await expect(shorten(boardOf(course("XO+_")), pull, { pulls: false })).rejects.toMatchObject({
      code: "pull-forbidden",
    });
  });

  test("keeps the solution that it was given if there is no memory for a search", async () => {
    const solution = await shorten(boardOf(EASY), movesOf(EASY, "rlrRRR"), { maxMemory: 0.00001 });
    expect(solution).toMatchObject({ status: "solved", steps: 6, shortest: false });
  });

  test("makes a run of pushes on the way out, in place of coming back for it, on a level too large to prove", () => {
    // Each of 12 crates is one push up from storage, above a corridor. In order, that takes 2 steps, then 4 each.
    const row = (pair) => `#${pair.repeat(12)}##`;
    const board = lines([row("##"), row("#."), row("#$"), `#@${" ".repeat(24)}#`, row("##")].join("/"));
    const order = [6, 7, 8, 0, 1, 2, 9, 10, 11, 3, 4, 5];
    const walk = (squares) => (squares > 0 ? "r" : "l").repeat(Math.abs(squares));
    const log = order.map((crate, at) => walk(2 * (crate - (order[at - 1] ?? -0.5)))).join("Ud");
    const game = new Game(boardOf(board), { pulls: false });
    const known = [...movesOf(board, `${log}U`)].map((move) => game.play(move));
    const { length } = searchInTurns(search(new Game(boardOf(board), { pulls: false }), { maxMemory: 100 }, known), 50);
    expect(length).toBe(2 + 11 * 4);
  });
});

describe("the command", () => {
  test("gives the results of solve, with the steps before", () => {
    const { check } = workspace({ "easy.xsb": EASY, "mine.lurd": "rlrRllrrRR" });
    expect(check("shorten mine.lurd --board easy.xsb --format json").json()).toEqual({
      version: 1,
      results: [
        {
          level: null,
          title: null,
          status: "solved",
          log: "rRRR",
          steps: 4,
          shortest: true,
          lowerBound: 4,
          before: 10,
        },
      ],
    });
    expect(check("shorten mine.lurd --board easy.xsb")).toMatchObject({
      status: 0,
      stdout: `${EASY}\nSolution 4/3\nrRRR\n`,
      stderr: "solved: 10 steps given; the fewest is 4 steps\n",
    });
  });

  test.each([1, 2])("takes each log of a solution set, and writes a file that checks, with %i jobs", (jobs) => {
    const { check } = workspace({
      "set.sok": `; One\n\n${EASY}\n; Two\n\n${lines("#####/#@$.#/#####")}\n; Three\n\n${lines("######/#.$ @#/######")}`,
      "mine.txt": "Level 1\nrlrRRR\n\nLevel 1\nrRlrRR\n\nLevel 3\nlrlL\n",
    });
    const { status, stderr } = check(`shorten mine.txt --board set.sok --output short.sok --jobs ${jobs}`);
    expect([status, stderr.split("\n").at(-2)]).toEqual([0, "3 logs: 3 solved (3 proved shortest); 6 steps saved"]);
    const { results } = check("short.sok --board set.sok --strict --format json").json();
    expect(results.map(({ level, verdict, counts }) => [level.number, verdict, counts.steps])).toEqual([
      [1, "solved", 4],
      [3, "solved", 2],
    ]);
  });

  test("keeps the levels of a collection that have no solution, so that none changes its number", () => {
    const { check } = workspace({
      "set.sok": ["", "rlrRRR", "rR", "rRRR", ""].map((log) => `${EASY}\n${log}\n\n`).join(""),
    });
    const { status, stdout } = check("shorten set.sok");
    const { levels } = check("levels - --format json", { input: stdout }).json();
    expect([status, levels.map(({ best }) => best?.steps)]).toEqual([0, [undefined, 4, undefined, 4, undefined]]);
  });

  test("leaves an earlier output alone if it has no solution to save", () => {
    const { check, read } = workspace({ "game.txt": `${EASY}\nrR`, "out.sok": "mine" });
    const { status, stderr } = check("shorten game.txt --output out.sok");
    expect([status, stderr, read("out.sok")]).toEqual([1, expect.stringContaining("out.sok was not written"), "mine"]);
  });

  test.each([
    ["rRR", 1, "unfinished"],
    ["rRRRR", 1, "illegal"],
    ["rRRR\nrR(R", 1, "malformed"],
    ["", 2, "error"],
  ])("reports the log %j as checking does", (log, status, verdict) => {
    const { check } = workspace({ "game.txt": `${EASY}\n${log}` });
    const [checked] = check("game.txt --format json").json().results;
    const json = check("shorten game.txt --format json");
    expect([json.status, json.json().results]).toMatchObject([status, [{ ...checked, status: verdict, log: null }]]);
    const message = expect.stringContaining(checked.error?.message ?? "1 crate");
    expect(check("shorten game.txt")).toMatchObject({ status, stdout: "", stderr: message });
  });

  test("pulls on a course board unless --no-pull is given, and on an XSB board only with --pull", () => {
    const round = "W(N;1)\nW(W;2)\nW(S;1)\nP(E;1)\nF";
    const { check } = workspace({
      "course.txt": `${course("____", "_X@_")}\n4 4,2\n${round}`,
      "b.xsb": lines("######/#    #/# $+ #/######"),
      "push.txt": "ulldR",
      "pull.txt": "3 6,4\nW(N;1)\nW(S;1)\nL(E;1)\nF",
    });
    const calls = ["course.txt", "course.txt --no-pull", "push.txt --board b.xsb", "pull.txt --board b.xsb --pull"];
    const runs = calls.map((call) => check(`shorten ${call}`));
    expect(runs.map(({ stderr }) => stderr.includes("this solution pulls"))).toEqual([true, false, false, false]);
    const results = runs.map(({ stdout: input }) => check("- --pull --format json", { input }).json().results[0]);
    expect(results.map(({ verdict, counts }) => `${verdict} ${counts.steps}`)).toEqual(
      [1, 5, 5, 1].map((steps) => `solved ${steps}`),
    );
  });

  test.skipIf(process.platform === "win32")("loses no solution on Ctrl-C", async () => {
    const { moves } = await solve(boardOf(ROOMY), { any: true, pulls: false });
    const easy = `${EASY}\nrlrRRR\n`;
    const { path, check } = workspace({
      "set.sok": `${easy}\n${ROOMY}\n${writeLog(boardOf(ROOMY), moves, "lurd")}\n\n${easy}`,
    });
    const { status, stdout } = await interrupted(["shorten", path("set.sok")]);
    const steps = check("- --require-solved --format json", { input: stdout })
      .json()
      .results.map(({ counts }) => counts.steps);
    expect([status, ...steps.slice(0, 3), steps.at(-1)]).toEqual([0, 6, 4, moves.length, 6]);
  });
});
