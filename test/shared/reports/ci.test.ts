import { SaxesParser } from "saxes";
import { Parser as TapParser } from "tap-parser";
import { describe, expect, test } from "vitest";
import { writeStepSummary } from "../../../src/shared/reports/github.js";
import { execute, optionalData, optionalProgram, ROOT, workspace } from "../../support/cli.js";
import { BEST, ILLEGAL, lab } from "../../support/lab.js";
import { EXAMPLE } from "../../support/ricochet.js";
import { TINY } from "../../support/sokoban.js";

const NASTY = "<a&b>%0A::'\"\x1b[31m##[error]\ufffe # TODO \\";
const NAMES = [`::${NASTY}\n::error::x.txt`, "x # TODO.txt", "x # SKIP.txt", "a,b:c.txt"];

/**
 * Runs, in one format, each kind of command that writes reports. Gives each report with how many cases pass and fail.
 */
function reports(format) {
  const space = lab({ "level1.txt": BEST, "level2.txt": ILLEGAL.replace("W(W;1)", `W(W;1) // ${NASTY}`) });
  const { check, ricochet, write } = space;
  for (const name of NAMES) write(name, `${TINY}\n1 5,3\nW(N;1) // key: ${NASTY}`);
  write("twins.sok", "#####\n#@$.#\n#####\n\nSame\nR\n\nSame\nR\n\nSame (2)\nR");
  write("open.txt", `${TINY}\n0 5,3`);
  write("board.txt", EXAMPLE);
  write("moves.txt", `${NASTY}\nAR, ${NASTY}`);
  write(
    "suite.yaml",
    JSON.stringify({
      title: NASTY,
      parts: [
        {
          name: NASTY,
          weight: 1,
          cases: [TINY, "#####\n# @*#\n#####"].map((expect) => ({ name: NASTY, board: TINY, moves: "R", expect })),
        },
      ],
    }),
  );
  const flags = ["--format", format];
  return [
    { ...check(["twins.sok", "open.txt", ...flags]), passed: 4, failed: 0 },
    { ...check(["open.txt", "--require-solved", ...flags]), passed: 0, failed: 1 },
    { ...check(["twins.sok", "missing.txt", ...NAMES, ...flags]), passed: 3, failed: 5 },
    { ...ricochet(["replay", "board.txt", "moves.txt", ...flags]), passed: 0, failed: 1 },
    { ...check(["test", "suite.yaml", ...flags]), passed: 1, failed: 1 },
    { ...check(["test", `${ROOT}/fixtures/sokoban/midterm.yaml`, ...flags]), passed: 40, failed: 0 },
    { ...check(["grade", "assignment.yaml", "class", "--single", ...flags]), passed: 1, failed: 1 },
  ].map((report) => ({ ...report, write, path: space.path }));
}

test.each(["text", "json", "junit", "tap", "github"])(
  "in %s, users' text is no escape and no workflow command",
  (format) => {
    for (const { stdout, stderr, status, failed } of reports(format)) {
      expect(status > 0).toBe(failed > 0);
      const printed = stdout + stderr;
      expect(["\x1b", "##[", "\ufffe"].filter((text) => printed.includes(text))).toEqual([]);
      expect(printed.match(/^\s*::/gm) ?? []).toHaveLength(format === "github" ? failed : 0);
    }
  },
);

test("JSON keeps such text as it is", () =>
  expect(
    reports("json")[2]
      .json()
      .results.slice(-4)
      .map(({ file }) => file),
  ).toEqual(NAMES));

describe("JUnit", () => {
  const xmllint = optionalProgram("xmllint", "checking JUnit against its schema");
  const schema = optionalData("junit-10.xsd", "checking JUnit against its schema");

  test("has true counts and no twins", () => {
    for (const { stdout, passed, failed } of reports("junit")) {
      const tags = [];
      const parser = new SaxesParser();
      parser.on("opentag", (tag) => tags.push(tag));
      parser.write(stdout).close();
      const all = (wanted) => tags.filter(({ name }) => name === wanted).map(({ attributes }) => attributes);
      expect(new Set(all("testcase").map(({ classname, name }) => `${classname}/${name}`)).size).toBe(passed + failed);
      expect(all("error").map(({ type }) => type)).toEqual(stdout.includes("missing.txt") ? ["unreadable"] : []);
      expect(all("failure").length + all("error").length).toBe(failed);
      expect(all("testsuites")).toMatchObject([
        { tests: `${passed + failed}`, failures: `${all("failure").length}`, errors: `${all("error").length}` },
      ]);
    }
  });

  test.skipIf(!xmllint || !schema)("is valid against the schema", { tags: "slow" }, () => {
    for (const { stdout } of reports("junit"))
      expect(execute(xmllint, ["--noout", "--schema", schema, "-"], { input: stdout })).toMatchObject({ status: 0 });
  });
});

describe("TAP", () => {
  const prove = optionalProgram("prove", "reading TAP with prove");

  test("is read by tap-parser, with its diagnostics", () => {
    for (const { stdout, passed, failed } of reports("tap")) {
      const [, complete] = TapParser.parse(stdout, { strict: true }).findLast(([event]) => event === "complete");
      expect(complete).toMatchObject({ ok: failed === 0, pass: passed, fail: failed, todo: 0, skip: 0 });
      expect(complete.failures.map(({ diag }) => typeof diag.message)).toEqual(Array(failed).fill("string"));
    }
  });

  test.skipIf(!prove)("is read by prove", () => {
    for (const { stdout, passed, failed, write, path } of reports("tap")) {
      write("report.tap", stdout);
      const proved = execute(prove, ["--exec", "cat", path("report.tap")]).stdout;
      expect(proved).not.toContain("Parse errors");
      expect(proved).toContain(failed > 0 ? `Tests: ${passed + failed} Failed: ${failed})` : "Result: PASS");
    }
  });
});

describe("GitHub", () => {
  const ILLEGAL_GAME = `${TINY}\n1 5,3\n W(N;1)`;

  test("annotates the line, with its properties escaped", () => {
    const { stdout } = workspace({ "a,b:c%\n.txt": ILLEGAL_GAME }).check(["a,b:c%\n.txt", "--format", "github"]);
    expect(stdout).toMatch(
      /^::error file=a%2Cb%3Ac%25%0A\.txt,line=5,col=2,title=[^:]*player-blocked\]::illegal: move 1: .*%0Ahelp: .*\nsokoban-check: 0 of 1 passed\n$/,
    );
  });

  test("says how many errors it could not show, and appends to the summary", () => {
    const files = Object.fromEntries(Array.from({ length: 13 }, (_, index) => [`in/<b>*${index}|.txt`, ILLEGAL_GAME]));
    const { check, read } = workspace({ ...files, "summary.md": "Before\n" });
    const { stdout } = check("in --format github", { env: { GITHUB_STEP_SUMMARY: "summary.md" } });
    expect([stdout.match(/^::error /gm).length, stdout]).toEqual([10, expect.stringContaining("3 more failed")]);
    expect(read("summary.md")).toMatch(/^Before\n/);
    expect(read("summary.md").match(/^\| failed \| in\/&#60;b&#62;&#42;\d+&#124;\.txt \| [^|]+ \|$/gm)).toHaveLength(
      13,
    );
  });

  test("a summary stays within its size, failures first", () => {
    const cases = Array.from({ length: 100 }, (_, index) => ({
      name: `é${index}`,
      status: index === 99 ? "failed" : "passed",
      message: "é".repeat(20),
    }));
    const summary = writeStepSummary("Title", cases, 1000);
    expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(1000);
    expect(summary).toMatch(/---\|\n\| failed \| é99 [\s\S]*\d\d more cases did not fit/);
  });
});

test.each(["text", "json", "junit", "tap", "github"])("no CI runner finds a command in a %s report", (format) => {
  const commands = "##vso[task.complete result=Succeeded;] ##teamcity[buildStatus] ##[group]";
  const { check } = workspace({ "game.txt": `#####\n#@$.#\n#####\n\nHello ${commands}\nL ; ${commands}` });
  const { stdout, stderr } = check(`game.txt --trace --format ${format}`);
  expect(stdout + stderr).toMatch(/vso|teamcity/);
  expect(stdout + stderr).not.toMatch(/##\w*\[/);
});
