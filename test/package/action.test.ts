import { cpSync, existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { execute, fixture, optionalProgram, ROOT, workspace } from "../support/cli.js";
import { runStep } from "../support/runner.js";

const BOARD = "#####\n#@$.#\n#####\n";
const RICOCHET = "1 3\n-1 -1\nA 0 0\n* 0 2\n$\n";

describe.skipIf(process.platform === "win32")("the action", () => {
  const judged = (files, inputs) => {
    const space = workspace(files);
    return { ...space, ...runStep(ROOT, "Judge", space, inputs) };
  };

  test.each([
    ["R", 0, /1 of 1 passed/, "| passed |"],
    ["; nothing yet\n0 5,3", 1, /::error file=game.txt.*unfinished/, "| failed |"],
    ["; mine\nl", 1, /::error file=game.txt,line=2,col=1,.*player-blocked/, "| failed |"],
  ])("gives %j the status %i", (log, status, annotation, row) => {
    const run = judged({ "game.txt": log, "levels/1.txt": BOARD }, { files: "game.txt", board: "levels/1.txt" });
    expect(run).toMatchObject({ status, stdout: expect.stringMatching(annotation), outputs: {} });
    expect(run.summary).toContain(row);
  });

  test("takes every name as a name", () => {
    const names = ["my game.txt", `it's "mine".txt`, "$(touch hacked).txt", "`touch hacked`", "--help", "solve", "*"];
    const board = "--level $(touch hacked)'.txt";
    const files = { ...Object.fromEntries(names.map((name) => [name, "R"])), [board]: BOARD };
    const { status, stdout, has } = judged(files, { files: `${names.join("\r\n")}\n`, board });
    expect([status, stdout.match(/\d+ of \d+ passed/)[0], has("hacked")]).toEqual([0, "7 of 7 passed", false]);
  });

  test("judges Ricochet", () => {
    const status = (log) => judged({ b: RICOCHET, m: log }, { game: "ricochet", board: "b", files: "m" }).status;
    expect(["A right", "# nothing yet", "A left"].map(status)).toEqual([0, 1, 1]);
  });

  test("gives an assignment's mark as outputs", () => {
    const assignment = `${ROOT}/fixtures/sokoban/first/assignment.yaml`;
    const { status, outputs } = judged({ "hall.txt": fixture("sokoban/first/class/ann/hall.txt") }, { assignment });
    expect([status, outputs]).toEqual([1, { score: "10", "max-score": "30" }]);
  });

  test.each([
    [{}, 'give "files"'],
    [{ files: "a", game: "chess" }, '"game" must be'],
    [{ files: "a", game: "ricochet" }, 'needs a "board"'],
    [{ assignment: "a.yaml", board: "b" }, 'leave out "board"'],
    [{ assignment: "missing.yaml" }, "nothing was judged"],
    [{ files: "missing.txt" }, "unreadable"],
  ])("exits 2 for %j", (inputs, why) => {
    expect(judged({}, inputs)).toMatchObject({ status: 2, stdout: expect.stringContaining(why) });
  });

  test("has no input in the text of a script", () => {
    const { steps } = parse(readFileSync(`${ROOT}/action.yml`, "utf8")).runs;
    expect(steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
  });
});

const actionlint = optionalProgram("actionlint", "the check of the workflows");

test.skipIf(!actionlint)("actionlint passes the action, our workflow and those in the manual", () => {
  const { folder, path, write } = workspace({ ".git/.keep": "" });
  for (const name of ["action.yml", ".github"]) cpSync(`${ROOT}/${name}`, path(name), { recursive: true });
  const manual = readFileSync(`${ROOT}/docs/ci.md`, "utf8");
  for (const [, text, name] of manual.matchAll(/^```yaml\n(# (\.github\/workflows\/\S+)[\s\S]*?)^```/gm))
    write(name, text.replace(/uses: OWNER\/sokoban-check@\S+/, "uses: ./"));
  expect(["check", "grade"].map((name) => existsSync(path(`.github/workflows/${name}.yml`)))).toEqual([true, true]);
  expect(execute(actionlint, [], { cwd: folder })).toMatchObject({ status: 0, stdout: "" });
});
