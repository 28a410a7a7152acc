import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../support/cli.js";
import { BEST, HALF, ILLEGAL, LONG, lab, TIMED } from "../../support/lab.js";

const CANVAS = { "ann_11_1_level1.txt": BEST, "bo_LATE_12_3_level1.txt": ILLEGAL };

describe("a class", () => {
  test("exits 1 while somebody is held, says what to do, and exits 0 once that is done", () => {
    const { check, read, write } = lab({ ...CANVAS, "cy_13_4_work.7z": "x" });
    expect(check("grade assignment.yaml class --out out")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /^Lab 3: 3 students, 1 late; read as a Canvas download\n[\s\S]*13 \(cy\), level2: .*work.7z.*\n +help: /,
      ),
    });
    write(
      "o.csv",
      read("out/review.csv").replace("13,level1,,", "13,level1,,4").replace("13,level2,,", "13,level2,,0"),
    );
    expect(check("grade assignment.yaml class --out out --overrides o.csv --layout canvas")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/nothing needs review[\s\S]*1 mark changed.*\n +13 \(cy\): no mark to 4\n/),
    });
  });

  test("that is interrupted leaves the last run as it was", async () => {
    const slow = Object.fromEntries(Array.from({ length: 400 }, (_, id) => [`s${id}/level1.txt`, "200000(ud)"]));
    const { folder, path, has, read, write, check } = lab(slow);
    write("first/s0/level1.txt", BEST);
    check("grade assignment.yaml first --out out");
    const everything = () =>
      readdirSync(path("out"), { recursive: true }).map((name) => name === "feedback" || read(`out/${name}`));
    const before = everything();
    const child = spawn(process.execPath, [`${ROOT}/bin/check`, "grade", "assignment.yaml", "class", "--out", "out"], {
      cwd: folder,
    });
    await expect.poll(() => has("out/.draft/feedback/s0.html"), { interval: 5, timeout: 60_000 }).toBe(true);
    child.kill("SIGINT");
    expect([(await once(child, "close"))[0], everything()]).toEqual([2, before]);
  });

  test.each([
    ["class --out class/marks", "overlap"],
    ["class", "--out is missing"],
    ["none --out out", "cannot read none"],
    ["class/ann_11_1_level1.txt --single", "is one file"],
    ["solutions --out out", "add --single"],
    ["class --out out --format json", "go with --single"],
    ["class --single --out out", "is for a class"],
    ["class --out out --column x", "needs --gradebook"],
  ])("grade %s writes nothing", (args, message) => {
    const { check, has } = lab(CANVAS);
    expect([check(`grade assignment.yaml ${args}`), has("out"), has("class/marks")]).toMatchObject([
      { status: 2, stderr: expect.stringContaining(message) },
      false,
      false,
    ]);
  });
});

describe("--single", () => {
  test("gives a level that is asked for alone the mark that it gets among the rest", () => {
    const { check } = lab({ "mine.txt": BEST });
    const levelOf = (only) =>
      check(`grade assignment.yaml class ${only}--single --format json`).json().students[0].levels[0];
    for (const only of ["", "level1 "]) expect(levelOf(only)).toMatchObject({ status: "missing", score: 0 });
  });

  test("passes only if every level is solved, and never takes the assignment's own files", () => {
    const { check, write } = lab();
    write("work/level1.txt", BEST);
    expect(check("grade assignment.yaml . --single")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Total: 10/30"),
    });
    write("work/level2.txt", ILLEGAL);
    expect(check("grade assignment.yaml work --single --format github").stdout).toMatch(
      /^::error file=work\/level2\.txt,line=2,col=1,/,
    );
    write("work/level2.txt", LONG);
    const { status, json } = check("grade assignment.yaml work --single --format json");
    expect([status, json().students[0].score]).toEqual([0, 28.86]);
  });

  test("writes Gradescope's results, even when the assignment is broken", () => {
    const { check, write, read } = lab({ "level1.txt": BEST, "level2.txt": HALF });
    const run = () => [
      check("grade assignment.yaml class --single --format gradescope --output r.json").status,
      JSON.parse(read("r.json")),
    ];
    const tests = [
      { name: "level1", score: 10, max_score: 10, status: "passed", output_format: "text" },
      { score: 5, max_score: 20, status: "failed", output: expect.stringContaining("not on storage") },
    ];
    expect(run()).toMatchObject([
      1,
      { score: 15, output_format: "text", tests, leaderboard: [{ name: "level1", value: 5, order: "asc" }] },
    ]);
    write("assignment.yaml", "title: [");
    expect(run()).toMatchObject([2, { output_format: "text", output: expect.stringContaining("not yours") }]);
  });

  test.each([
    ["the student's own deadline", { assignment: "2026-03-01", users: ["2026-03-02", null] }, 10],
    ["the assignment's there", { assignment: "2026-03-01", users: [null] }, 9],
    ["our own", { assignment: null, users: [] }, 7],
  ])("under Gradescope's autograder is late by %s", (_, { assignment, users }, score) => {
    const { check, write } = lab({ "level1.txt": BEST }, TIMED.replace("04-04 23:59", "03-02 00:00"));
    const due = (date) => ({ due_date: date && `${date}T23:59:00.000000-08:00` });
    const metadata = { assignment: due(assignment), users: users.map((date) => ({ assignment: due(date) })) };
    write("submission_metadata.json", JSON.stringify({ created_at: "2026-03-02T10:00:00.085197-08:00", ...metadata }));
    expect(check("grade assignment.yaml class --single --format gradescope").json().score).toBe(score);
  });
});
