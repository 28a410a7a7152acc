import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ROOT, workspace } from "../../../support/cli.js";
import { optionalSandbox, sleeper } from "../../../support/sandbox.js";
import { TINY } from "../../../support/sokoban.js";

const MIDTERM = `${ROOT}/fixtures/sokoban/midterm.yaml`;
const DONE = "#####\n# @*#\n#####";
const suite = (...parts) =>
  JSON.stringify({
    title: "Mine",
    parts: parts.map(([weight, ...cases], index) => ({
      name: `Part ${index}`,
      weight,
      cases: cases.map((test, index) => ({ name: `case ${index}`, board: TINY, ...test })),
    })),
  });

describe("our own referee", () => {
  test("earns full marks on both bundled suites", () => {
    const { check, ricochet } = workspace({ "midterm/notes.txt": "" });
    expect(check("test midterm")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Mark: 100/100 (40 of 40"),
    });
    expect(ricochet("test rules")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Mark: 100/100"),
    });
  });

  test("a file wins over the bundled suite of its name", () => {
    const { check } = workspace({ midterm: suite([3, { moves: "R", expect: DONE }]) });
    expect(check("test midterm").stdout).toContain("Mark: 3/3");
  });

  test("a part earns its weight times the share passed", () => {
    const { check } = workspace({
      "s.yaml": suite(
        [10, { moves: "R", expect: DONE }, { moves: "R", expect: TINY }, { moves: "L", error: true }],
        [5, { moves: "L", error: "no-crate" }, { moves: "L", error: true, board: "|X|+|" }],
      ),
    });
    const { status, json } = check("test s.yaml --format json");
    expect([status, json()]).toMatchObject([
      1,
      {
        score: 6.67,
        maxScore: 15,
        cases: [
          { part: "Part 0", name: "case 0", passed: true, message: null },
          { passed: false },
          { passed: true },
          { passed: false },
          { passed: false },
        ],
      },
    ]);
    expect(check("test s.yaml").stdout).toMatch(
      /FAIL case 1 \(s\.yaml:1\)[\s\S]*\^ \^ \^[\s\S]*Part 0 +2\/3 passed +6\.67 of 10/,
    );
  });

  test("--filter picks cases by their name or their part's", () => {
    const run = (filter) => workspace().check(["test", MIDTERM, "--filter", filter, "--format", "json"]);
    expect([run("TEST_07").json(), run("pulling").json()]).toMatchObject([
      { score: 10, maxScore: 10, cases: { length: 1 } },
      { cases: { length: 8 } },
    ]);
    expect(run("nothing like it").status).toBe(2);
  });

  const CASE = "title: T\nparts:\n  - name: P\n    weight: 1\n    cases:\n      - name: c\n        moves: R\n";
  test.each([
    [`${CASE}        bord: x\n`, ":8:9", 'unknown key "bord"'],
    [`${CASE}        error: true\n`, ":6:9", 'the key "board" is missing'],
    [`${CASE}        board: #####\n`, ":8:9", "YAML reads # as a comment"],
    [`${CASE}        board: x\n`, ":6:9", 'either "expect" or "error"'],
    [`${CASE}        board: x\n        error: player-bloked\n`, ":9:16", "must be an error code"],
    [CASE.replace("1", "lots"), ":4:13", '"weight" must be a number'],
    ["title: T\nparts: []", ":2:1", "is an empty list"],
    ["title: T\n\tparts: 1", ":2:1", "not valid YAML"],
    ["title: *T", ":1:1", "not valid YAML"],
    ["just words", ":1:1", "expected keys and values"],
  ])("%j is refused at %s", (text, place, message) => {
    const { status, stderr } = workspace({ "s.yaml": text }).check("test s.yaml");
    expect([status, stderr, stderr]).toEqual([
      2,
      expect.stringContaining(`s.yaml${place}`),
      expect.stringContaining(message),
    ]);
  });
});

describe("someone else's checker", () => {
  const mark = (fault) => {
    const { score, cases } = workspace()
      .check([
        "test",
        MIDTERM,
        "--format",
        "json",
        "--sandbox=none",
        "--run",
        `"${process.execPath}" "${ROOT}/test/support/checker.cjs" ${fault}`,
      ])
      .json();
    return { score, failed: cases.filter(({ passed }) => !passed).map(({ name }) => name.slice(0, 7)) };
  };

  test("that is right earns full marks", () => expect(mark("none")).toEqual({ score: 100, failed: [] }));

  test("that walks through walls loses just the three cases that walk into one", () => {
    expect(mark("walks-through-walls")).toEqual({ score: 94, failed: ["test_07", "test_09", "test_11"] });
  });

  test("that refuses everything earns nothing", () => expect(mark("refuses-all").score).toBe(0));

  describe.skipIf(process.platform !== "linux")("that misbehaves", () => {
    const run = (script) => {
      const space = workspace({
        "s.yaml": suite([2, { moves: "L", error: true }, { moves: "R", expect: DONE }]),
        "c.sh": `if grep -q R "$2"; then echo '${DONE}'; exit; fi\n${script}`,
      });
      return {
        ...space,
        ...space
          .check(["test", "s.yaml", "--format", "json", "--timeout", "2", "--sandbox=none", "--run", "sh c.sh"])
          .json(),
      };
    };

    test.each([
      ["echo 'Exception: GameError' >&2; exit 1", "crashed"],
      ["echo GameError; kill -SEGV $$", "was killed"],
      ["echo GameError", "but exited 0"],
      ["true", "accepted the moves"],
      ["yes GameError", "printed more than 4 MiB"],
    ])("%j fails that case only", (script, message) => {
      expect(run(script)).toMatchObject({
        score: 1,
        cases: [{ passed: false, message: expect.stringContaining(message) }, { passed: true }],
      });
    });

    test("a case that fails shows its board and moves", () => {
      expect(run("true").cases[0].message).toBe(
        `expected a GameError, but the checker accepted the moves\nboard:\n${TINY.trimEnd().replace(/^/gm, "  ")}\nmoves:\n  L`,
      );
    });

    test("a GameError may go to either stream", () =>
      expect(run("echo note; echo GameError: no >&2; exit 3").score).toBe(2));

    test.each([
      ["wait", "did not finish in 2 s"],
      ["exit 1", "crashed"],
    ])("leaves no process behind after %j", async (ending, message) => {
      const { cases, read } = run(`sleep 60 & echo $! > pids; setsid sleep 60 & echo $! >> pids; ${ending}`);
      expect(cases).toMatchObject([{ message: expect.stringContaining(message) }, { passed: true }]);
      const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
      await expect.poll(() => read("pids").trim().split("\n").filter(isAlive)).toEqual([]);
    });

    test("a command that is not there is wrong usage, not a zero", () => {
      expect(workspace().check(["test", MIDTERM, "--sandbox=none", "--run", "no-such-program"])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("cannot be started"),
      });
    });
  });
});

describe.skipIf(process.platform !== "linux")("--sandbox", () => {
  const hasSandbox = optionalSandbox("test --run under bubblewrap");
  const SUITE = suite([1, { moves: "R", expect: DONE }]);

  test.skipIf(!hasSandbox)(
    "by default a checker sees its own files, but neither the suite nor a way to change them",
    () => {
      const script = `grep -q expect s.yaml || touch left || cat lib/board`;
      const { check, has } = workspace({ "s.yaml": SUITE, "c.sh": script, "lib/board": DONE });
      const status = (...flags) => check(["test", "s.yaml", "--run", "sh c.sh", ...flags]).status;
      expect([status(), status("--sandbox=none"), has("left")]).toEqual([0, 1, false]);
    },
  );

  test.skipIf(!hasSandbox)("by default a checker neither reads the home folder nor changes the marks", () => {
    const { check, path, read } = workspace({ "ann/s.yaml": SUITE, "marks.csv": "10", "home/key": "secret" });
    writeFileSync(path("ann/c.sh"), `cat ${path("home/key")} ~/key ../marks.csv; echo 0 > ../marks.csv; exit 0`);
    const options = { cwd: path("ann"), env: { HOME: path("home") } };
    const { status, stdout } = check(["test", "s.yaml", "--run", "sh c.sh"], options);
    expect([status, stdout.includes("secret"), read("marks.csv")]).toEqual([1, false, "10"]);
  });

  test.skipIf(!hasSandbox).each([
    ["lies outside the working folder", "sh ../c.sh", "../c.sh"],
    ["builds itself in the working folder", "touch built && sh built", "built"],
  ])("a checker that %s gets no mark, and the way out is named", (_, command, cause) => {
    const { check, path } = workspace({ "ann/s.yaml": SUITE, "c.sh": `echo '${DONE}'` });
    const { status, stderr } = check(["test", "s.yaml", "--run", command], { cwd: path("ann") });
    expect([status, stderr.includes(cause), stderr.includes("--sandbox none")]).toEqual([2, true, true]);
  });

  test("without bubblewrap nothing is run, and the way out is named", () => {
    const { check, folder } = workspace({ "s.yaml": SUITE });
    const { status, stderr } = check(["test", "s.yaml", "--run", "/bin/true"], { env: { PATH: folder } });
    expect([status, stderr]).toEqual([2, expect.stringContaining("--sandbox none")]);
  });

  test("a checker that the machine starves gets no mark", () => {
    const { check } = workspace({ "s.yaml": SUITE, "c.sh": "kill -STOP $$" });
    const { status, stderr } = check(["test", "s.yaml", "--sandbox=none", "--timeout=0.5", "--run", "sh c.sh"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("too little CPU time")]);
  });

  test("bwrap will not show the home folder as the working one", () => {
    const { check, folder } = workspace();
    expect(check("test midterm --run true --sandbox bwrap", { env: { HOME: folder } })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("would show all of the working folder"),
    });
  });

  test.each(hasSandbox ? ["none", "bwrap"] : ["none"])("%s leaves no process or file after Ctrl-C", async (sandbox) => {
    const { sleep, alive } = sleeper();
    const { folder } = workspace({ "s.yaml": SUITE, "c.sh": `(setsid env -i ${sleep} &); ${sleep}` });
    const temporary = workspace().folder;
    const args = [`${ROOT}/bin/check`, "test", "s.yaml", "--run", "sh c.sh", "--sandbox", sandbox, "--timeout", "50"];
    const child = spawn(process.execPath, args, { cwd: folder, env: { ...process.env, TMPDIR: temporary } });
    await expect.poll(alive, { timeout: 30_000 }).toBe(2);
    child.kill("SIGINT");
    expect([await once(child, "exit"), alive(), readdirSync(temporary)]).toEqual([[2, null], 0, []]);
  });
});
