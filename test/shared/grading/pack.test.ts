import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { execute, fixture, optionalProgram, ROOT } from "../../support/cli.js";
import { BEST, BOARD, LONG, lab, ONE_LEVEL, TIMED } from "../../support/lab.js";
import { runStep } from "../../support/runner.js";

const unzip = optionalProgram("unzip", "running packed assignments");
/** Nothing but Node and the system's own programs. */
const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };

describe.skipIf(!unzip)("a packed assignment", () => {
  function unpacked(audience, into) {
    const space = lab();
    space.write("levels/room.xsb", `${BOARD}\nSolution\nRRRUU`);
    expect(space.check(`pack assignment.yaml --for ${audience} --output p.zip`).status).toBe(0);
    space.write(`${into}/.keep`, "");
    execute(unzip, ["-q", "p.zip", "-d", into], { cwd: space.folder });
    const files = readdirSync(space.path(into), { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    expect(files.filter(({ parentPath, name }) => readFileSync(`${parentPath}/${name}`).includes("RRRUU"))).toEqual([]);
    return space;
  }

  test("serves the action, which fails if a level earns nothing", () => {
    const space = lab({}, `${ONE_LEVEL}    par: 5\n    efficiency: 1\n    strictPar: true\n`);
    space.check("pack assignment.yaml --for students --output pack.zip");
    execute(unzip, ["-q", "pack.zip", "-d", "repository"], { cwd: space.folder });
    const job = (log) => {
      space.write("repository/level1.txt", log);
      return runStep(ROOT, "Judge", { folder: space.path("repository") }, { assignment: "assignment.yaml" });
    };
    expect(job(BEST)).toMatchObject({ status: 0, outputs: { score: "10" } });
    expect(job(LONG)).toMatchObject({ status: 1, stdout: expect.stringMatching(/::error .*solved, 0\/10/) });
  });

  test("gives students the mark that the instructor gives, also when they hand the whole folder in", async () => {
    const { write, path, grade, has } = unpacked("students", "class/ann");
    write("class/ann/level2.txt", LONG);
    expect(execute(path("class/ann/check"), [], { env })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Total: 18.86/30"),
    });
    expect(has("class/ann/check.cmd") && has("class/ann/play/level2.html")).toBe(true);
    expect(await grade()).toMatchObject({
      marks: { ann: "missing 0, solved 18.86 = 18.86" },
      results: { unmatched: ["ann/.keep"] },
    });
  });

  test("grades a submission as Gradescope would run it", () => {
    const { write, path, read } = unpacked("gradescope", "auto/source");
    write("auto/submission/level1.txt", BEST);
    expect(execute(path("auto/source/setup.sh"), [], { env }).status).toBe(0);
    expect(
      execute(path("auto/source/run_autograder"), [], { env: { ...env, AUTOGRADER_ROOT: path("auto") } }).status,
    ).toBe(0);
    expect(JSON.parse(read("auto/results/results.json"))).toMatchObject({
      score: 10,
      tests: [{ status: "passed" }, { status: "failed" }],
    });
  });

  test("checks one file from any folder, teaches no pull where that is forbidden, and solves nothing", () => {
    const { write, path, read } = unpacked("students", "me");
    write("me/level1.txt", "L");
    write("elsewhere/level1.txt", BEST);
    const check = (...args) => execute("../me/check", args, { env, cwd: path("elsewhere") });
    expect(check("level1.txt")).toMatchObject({ status: 0, stdout: expect.stringContaining("Total: 10/10") });
    expect([check("level1").status, check("level2.txt").stderr, check("mine.txt").stderr]).toEqual([
      1,
      expect.stringContaining("cannot read level2.txt"),
      expect.stringContaining("neither a level nor"),
    ]);
    expect(read("me/README.md")).not.toContain("L(S;1)");
    const solve = execute(process.execPath, ["tool/sokoban-check.cjs", "solve", "levels/level1.board.txt"], {
      cwd: path("me"),
    });
    expect(solve).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("solves nothing") });
  });

  test("names the file for a level of 200 characters in full", () => {
    const name = "maze".repeat(50);
    const { check, write, path, folder, read } = lab({}, ONE_LEVEL.replace("level1", name));
    check("pack assignment.yaml --for students --output p.zip");
    execute(unzip, ["-q", "p.zip", "-d", "me"], { cwd: folder });
    write(`me/${/\| `(.*?)`/.exec(read("me/README.md"))[1]}`, BEST);
    expect(execute(path("me/check"), [], { env }).stdout).toContain(`${name}.txt: `);
  });

  test("works for Ricochet too, with pages that give no hints", () => {
    const { ricochet, write, read, path, folder } = lab();
    ricochet(["pack", `${ROOT}/fixtures/ricochet/lab/assignment.yaml`, "--for", "students", "--output", "p.zip"]);
    execute(unzip, ["-q", "p.zip", "-d", "me"], { cwd: folder });
    write("me/crossing.txt", fixture("ricochet/lab/solutions/crossing.txt"));
    expect(execute(path("me/check"), [], { env }).stdout).toContain("Total: 6/10");
    expect(read("me/play/warmup.html")).toContain('"hasHints":false');
  });
});

test.skipIf(!unzip)("the students' README gives the deadline and the late rule", () => {
  const { check, path } = lab({}, TIMED);
  check("pack assignment.yaml --for students --output pack.zip");
  expect(execute(unzip, ["-p", path("pack.zip"), "README.md"]).stdout).toMatch(
    /4 April 2026 at 23:59 \(Pacific\/Auckland\).*90% on day 1, 70% on day 2 and 0% from day 3 on/,
  );
});
