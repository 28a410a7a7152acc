import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check as checkText } from "../../../../src/sokoban/index.js";
import { hasBrowser, open } from "../../../support/browser.js";
import { execute, optionalProgram, ROOT, workspace } from "../../../support/cli.js";
import { BOARD } from "../../../support/lab.js";

const CORRIDOR = ["#######", "#@$ . #", "#######"];
const jsonLines = (lines) => lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n");

function batch(lines, flags = "", game = "check") {
  const { stdout, stderr, status } = workspace()[game](`batch ${flags}`, { input: jsonLines(lines) });
  return {
    results: stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
    stdout,
    stderr,
    status,
  };
}

test("each line gives a result with its id, and a bad one costs no other", () => {
  const { results, stdout, stderr, status } = batch([
    { id: { run: [1] }, board: CORRIDOR, moves: ["Right", "right"], reward: 1 },
    "",
    "{oops",
    { id: "no moves", board: CORRIDOR.map((row) => [...row]), moves: [] },
    { id: 5, board: CORRIDOR },
    { board: "###", moves: "R" },
    `{"id": 12345678901234567891, "board": ${JSON.stringify(CORRIDOR)}, "moves": "Level 1\\nR\\nLevel 2\\nRR"}`,
    { board: CORRIDOR, moves: ["Right", "Jump", "Right"] },
  ]);
  expect(results).toMatchObject([
    { id: { run: [1] }, verdict: "solved", crates: { stored: 1, total: 1 } },
    { id: null, verdict: "error", error: { line: 3 }, crates: null },
    { id: "no moves", verdict: "unfinished", counts: { steps: 0 }, crates: { stored: 0, total: 1 } },
    { id: 5, verdict: "error", error: { line: 5, message: expect.stringContaining('"moves"') } },
    { verdict: "error", error: { code: "no-board" } },
    { verdict: "malformed", error: { help: expect.stringContaining("--answer") } },
    { verdict: "malformed" },
  ]);
  expect([stdout.includes('"id":12345678901234567891,'), status]).toEqual([true, 2]);
  expect(stderr).toMatch(
    /^7 episodes: 1 solved, 1 unfinished, 2 malformed, 3 error\ncommonest errors: unreadable \(2\)/,
  );
});

test("its results are those of check", () => {
  const logs = fc.sample(fc.stringMatching(/^(RRR|RRRUU)?[lurdLURD]{1,8}$/), 300);
  const brief = ({ id, crates, file, lost, lostEarlier, ...result }) =>
    JSON.stringify(result).replaceAll('"file":"game"', '"file":"moves"');
  for (const skipBlocked of [false, true]) {
    const { results } = batch(
      logs.map((moves) => ({ board: BOARD, moves })),
      skipBlocked ? "--skip-blocked" : "",
    );
    expect(results.map(brief)).toEqual(logs.map((moves) => brief(checkText(moves, { board: BOARD, skipBlocked })[0])));
  }
});

test("--shortest adds the optimum, or null, and says how near the solutions came", () => {
  const lines = ["RR", "RlrR", "R"].map((moves) => ({ board: CORRIDOR, moves }));
  const { results, stderr, status } = batch([...lines, { board: "#####\n#@.$#\n#####", moves: "" }], "--shortest");
  expect([results.map(({ fewest }) => fewest), status]).toEqual([[2, 2, 2, null], 0]);
  expect(stderr).toContain("1 of 2 solutions took the fewest steps; on average they took 1 more");
});

test("--shortest searches by the rules by which the game was judged", () => {
  const board = ["#######", "#     #", "# .@$ #", "#     #", "#######"];
  const lines = ["2 7,5 L(W;2) F", "urrdLL"].map((moves) => ({ board, moves }));
  const outcomes = (flags) => batch(lines, flags).results.map(({ verdict, fewest }) => `${verdict} ${fewest}`);
  expect(outcomes("--shortest")).toEqual(["illegal 6", "solved 6"]);
  expect(outcomes("--shortest --pull")).toEqual(["solved 2", "solved 2"]);
});

test("a crate in a corner is always seen, and only --lost searches", () => {
  // The second log leaves both crates on the bottom row, which has one storage square.
  const lines = [
    { board: CORRIDOR, moves: "RRR" },
    { board: BOARD, moves: "uurrrD" },
  ];
  const lost = (flags) => batch(lines, flags).results.map(({ lost }) => lost?.move);
  expect([lost(""), lost("--lost")]).toEqual([
    [3, undefined],
    [3, 6],
  ]);
});

test("Ricochet has it too", () => {
  const board = ["3 3", "-1 -1", "A 0 0", "* 2 2", "$"];
  const lines = [["A up", "A right", "A down", "A up"], ""].map((moves) => ({ board, moves }));
  const { results, status } = batch(lines, "--skip-blocked --stop-at-win --shortest --require-solved", "ricochet");
  expect([results, status]).toMatchObject([
    [{ verdict: "solved", skipped: 1, fewest: 2 }, { verdict: "unfinished" }],
    1,
  ]);
});

test("a file may be saved in any usual way, and a line past the limit is refused alone", () => {
  const line = jsonLines([{ id: "é".repeat(70_000), board: CORRIDOR, moves: "RR" }]);
  const { check } = workspace({
    "windows.jsonl": Buffer.from(`\ufeff${line}\r\n${line}\r\n`, "utf16le"),
    "huge.jsonl": `\ufeff${line}\n${"x".repeat(2 ** 26 + 1)}\n${line}`,
  });
  expect(check("batch windows.jsonl").stderr).toBe("2 episodes: 2 solved\n");
  expect(check("batch huge.jsonl").stderr).toMatch(/2 solved, 1 error\n.*too-large/);
  expect(check("batch nowhere.jsonl")).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot read") });
});

const SAMPLE = `${ROOT}/fixtures/sokoban/agent`;

test("the manual's sample judges replies in a project's own glyphs", () => {
  const rules = `--notation ${SAMPLE}/notation.yaml --skip-blocked --stop-at-win --answer <answer>(.*?)</answer>`;
  const { stdout } = workspace().check(`batch ${SAMPLE}/replies.jsonl ${rules}`);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { verdict: "solved", skipped: 1, board: expect.stringContaining("√") },
    { verdict: "unfinished" },
    { verdict: "malformed", error: { code: "no-answer" } },
  ]);
});

test.skipIf(!optionalProgram("python3", "the Python example"))(
  "the manual's reward function gets each result at once",
  () => {
    const [, program] = /```python\n(.*?)```/s.exec(readFileSync(`${ROOT}/docs/agents.md`, "utf8"));
    const own = program.replace('"sokoban-check"', `"${process.execPath}", "${ROOT}/bin/check"`);
    expect(execute("python3", ["-c", own], { timeout: 60_000 }).stdout).toBe("1.0 0.0\n");
  },
);

test("every command that reads a board takes --notation, and a refusal mentions it", () => {
  const notation = `${readFileSync(`${SAMPLE}/notation.yaml`)}moves: { up: W, down: S, left: A, right: D }`;
  const suite =
    'title: T\nparts: [{ name: P, weight: 1, cases: [{ name: c, board: "#####\\n#PXO#\\n#####", moves: D, expect: "#####\\n#_P√#\\n#####" }] }]';
  const { check, write } = workspace({
    "n.yaml": notation,
    "b.txt": "#####\n#PXO#\n#####",
    "m.txt": "D",
    "s.yaml": suite,
  });
  write("solved.txt", check("solve b.txt --notation n.yaml").stdout);
  for (const [command, printed] of [
    ["m.txt --board b.txt", "#_P√#"],
    ["solved.txt", "#_P√#"],
    ["convert m.txt --board b.txt --to sok", "#@$.#"],
    ["levels b.txt m.txt --require-solved", "1"],
    ["page b.txt --output p.html", "Wrote"],
    ["test s.yaml", "1/1"],
  ])
    expect([command, check(`${command} --notation n.yaml`)]).toMatchObject([
      command,
      { status: 0, stdout: expect.stringContaining(printed) },
    ]);
  write("w.txt", "WWWWW\nWKBGW\nWWWWW");
  write("x.txt", "######\n#P___#\n#_X_O#\n#____#\n######");
  for (const board of ["b.txt", "w.txt", "x.txt"])
    expect(check(`m.txt --board ${board}`).stderr).toContain("--notation");
  write("n.yaml", "moves: { up: W, down: W, left: A, right: D }");
  expect(check("m.txt --notation n.yaml").stderr).toMatch(/stands for both[\s\S]*n.yaml:1/);
});

test.skipIf(!hasBrowser)("a trace and a replay show a skipped step as one, and nothing after the win", async () => {
  const { check, path } = workspace({ "g.txt": `${CORRIDOR.join("\n")}\n\nRuRRR` });
  const { stdout } = check("g.txt --skip-blocked --stop-at-win --trace --format html --output r.html");
  expect(stdout.match(/^move .*/gm)).toEqual(["move 1: R", "move 2: u (blocked, and skipped)", "move 3: R"]);
  const { page } = await open(path("r.html"));
  await page.getByRole("slider").fill("2");
  expect(await page.getByRole("slider").getAttribute("aria-valuetext")).toBe("Move 2 of 3: blocked, and skipped");
});
