import { describe, expect, test } from "vitest";
import { Source } from "../../../src/shared/engine/Source.js";
import { failureOf, readJunit } from "../../../src/shared/harness/junitResults.js";
import { lab } from "../../support/lab.js";
import { unzipped } from "../../support/zip.js";

const passes = (name) => `<testcase name="${name}()" classname="a.b.Tests"/>`;
const fails = (name, inside = '<failure message="no"/>') =>
  `<testcase name="${name}()" classname="a.b.Tests">${inside}</testcase>`;
const report = (...cases) => `<?xml version="1.0"?>\n<testsuite>${cases.join("\n")}</testsuite>`;
const failure = (xml, name) => failureOf(readJunit(new Source("results.xml", xml)), name);

describe("a JUnit report", () => {
  test.each(["t1", "t1()", "Tests.t1", "Tests#t1", "a.b.Tests.t1()"])("has the test %s", (name) => {
    expect(failure(report(passes("t1"), fails("t10")), name)).toBeNull();
  });

  test.each([
    [passes("t10"), "the report has no test of this name"],
    [fails("t1", "<skipped/>"), "it was skipped"],
    [fails("t1", "<failure/>"), "it failed, with no message"],
    ['<testcase name="t1" status="notrun"/>', "its status is notrun"],
    [
      fails("t1", '<failure message="a\nb"><![CDATA[Error: a\nb\n\tat Tests.t1(Tests.java:3)]]></failure>'),
      "Error: a\nb",
    ],
    [
      fails("t1", '<error message="null">Oops\n\tat Game.run(Game.java:3)</error>'),
      "null\nOops\n\tat Game.run(Game.java:3)",
    ],
    [`<testcase name="t1(int)[1]"/><testcase name="t1(int)[2]"><failure message="no"/></testcase>`, "t1(int)[2]: no"],
  ])("fails t1 in %j", (inside, why) => expect(failure(report(inside), "t1")).toBe(why));

  test("passes a test that only prints, and reads suites within suites", () => {
    const printing = fails("t1", "<system-out>&lt;failure/&gt;</system-out>");
    expect(failure(`<testsuites><testsuite>${printing}</testsuite></testsuites>`, "t1")).toBeNull();
  });

  test.each([
    [report(passes("t1")).slice(0, -5), "is cut off"],
    ["1 test passed", "is not XML"],
    [`<html>${passes("t1")}</html>`, "is not a JUnit report"],
    [`<!DOCTYPE a [<!ENTITY x SYSTEM "file:///etc/passwd">]><testsuite>&x;</testsuite>`, "is not XML"],
  ])("is refused for %j", (xml, why) => expect(() => failure(xml, "t1")).toThrow(why));
});

const ASSIGNMENT = `title: Tests
program:
  run: sh run.sh
  report: out/results.xml
parts:
  - { name: First, points: 4, tests: [t1, t2] }
  - { name: Second, points: 9, tests: ["t{08..10}"] }
`;
const NAMES = ["t1", "t2", "t08", "t09", "t10"];
const RIGHT = report(...NAMES.map(passes));
const writing = (xml, status = 0) => `mkdir -p out; cat >out/results.xml <<'END'\n${xml}\nEND\nexit ${status}`;
const course = (scripts, assignment = ASSIGNMENT, more = {}) =>
  lab(
    { ...Object.fromEntries(Object.entries(scripts).map(([id, text]) => [`${id}/run.sh`, text])), ...more },
    assignment,
  );

describe.skipIf(process.platform === "win32")("an assignment with a report", () => {
  test("gives each part the share of its tests that pass, whatever the run exits with", async () => {
    const hostile = '<failure message="&lt;b&gt;=1 ##[error]&#155;"/>';
    const some = report(passes("t1"), fails("t2", hostile), passes("t08"), fails("t09", "<skipped/>"));
    const { grade, read, check } = course({ ann: writing(RIGHT, 1), bo: writing(some) });
    expect((await grade()).marks).toEqual({ ann: "solved 4, solved 9 = 13", bo: "unfinished 2, unfinished 3 = 5" });
    expect(read("out/feedback/bo.txt")).toMatch(/× 1 of 2 tests = 2\s+FAIL t2\s+<b>=1 ##\\\[error]\\u009b/);
    const page = check("grade assignment.yaml class/bo --single --sandbox none --format html").stdout;
    expect([page.includes("&lt;b"), page.includes("<b>=1")]).toEqual([true, false]);
  });

  test("runs once for each student, and not again in a second grading", async () => {
    const { grade, write, path, read } = course({});
    write(
      "class/ann/run.sh",
      `echo ran >>${path("runs")}\n${writing(report(...NAMES.slice(1).map(passes), fails("t1")), 1)}`,
    );
    await grade();
    await grade();
    expect(read("runs")).toBe("ran\n");
  });

  test("holds a student whose report cannot be read, and says why", async () => {
    const { grade } = course(
      {
        came: "true",
        cut: writing(RIGHT.slice(0, -9)),
        empty: "mkdir out; : >out/results.xml",
        huge: `${writing(RIGHT).replace(/exit 0$/, "")}head -c 5000000 /dev/zero | tr '\\0' ' ' >>out/results.xml`,
        slow: `${writing(RIGHT).replace(/exit 0$/, "")}while :; do :; done`,
        text: writing("OK (5 tests)"),
      },
      ASSIGNMENT.replace("  report", "  timeout: 0.5\n  report"),
      { "came/out/results.xml": RIGHT },
    );
    const { results } = await grade();
    expect(results.students.map(({ score, levels }) => [score, levels[1].error.message])).toEqual(
      ["wrote no out/results.xml", "is cut off", "empty", "more than 4 MiB", "0.5 s", "is not XML"].map((words) => [
        null,
        expect.stringContaining(words),
      ]),
    );
  });

  test("grades nobody if a listed test is in no report", async () => {
    const { grade, has } = course({ ann: writing(RIGHT), bo: "true" }, ASSIGNMENT.replace("t2]", "t2, t3]"));
    expect((await grade()).refusal).toMatch(/^line 6: no student's report has a test named "t3"\n.*a.b.Tests.t1\(\)/);
    expect(has("out/grades.csv")).toBe(false);
  });

  test.each([
    [/ {2}report.*\n/, "", '"parts" needs a "report"'],
    [/parts:.*/s, "", "line 4: nothing says what the tests"],
    ["out/results.xml", "../*.xml", 'line 4: "report" must be one file\'s'],
    ["t2]", "t2, t1]", 'line 6: this part lists "t1" twice'],
    ["08..10", "1..999999999", "line 7: this stands for more than"],
    ["Second", "first", "line 7: two parts"],
    ["parts:", "suite: midterm\nparts:", '"parts" does not go with "suite"'],
    ["run.sh", "run.sh\n  answer: (x)", '"answer" does not go with "parts"'],
  ])("refuses %s as %j", async (right, slip, message) => {
    expect((await course({ ann: "true" }, ASSIGNMENT.replace(right, slip)).grade()).refusal).toContain(message);
  });

  test("is packed as an assignment that gives the same marks", async () => {
    const { check, path, write, grade } = course({ ann: writing(report(...NAMES.slice(1).map(passes), fails("t1"))) });
    check("pack assignment.yaml --for students --output pack.zip");
    write("packed.yaml", (await unzipped(path("pack.zip")))["assignment.yaml"]);
    expect((await grade({ assignment: "packed.yaml" })).totals).toEqual({ ann: 11 });
  });
});
