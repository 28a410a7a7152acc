/** @module-tag slow */
// The samples, with a real JDK and real JUnit, on Java as students hand it in.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { describe, expect, test } from "vitest";
import { fixture, optionalProgram, ROOT, workspace } from "../../support/cli.js";
import { optionalSandbox } from "../../support/sandbox.js";
import { unzipped, zipOf } from "../../support/zip.js";

const hasJava = optionalProgram("javac", "the Java courses") && optionalSandbox("the Java courses");
const hasJunit = existsSync("/usr/share/java/junit-platform-console.jar");
if (!hasJunit) process.stderr.write("Skipped marking by JUnit: Debian's junit5 is not installed.\n");

const CHECKER = `${ROOT}/fixtures/sokoban/checker`;
const OWN_TEST = "import org.junit.Test;\nclass OwnTest { public static void main(String[] args) {} }";

function filesIn(top) {
  const entries = readdirSync(top, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => `${entry.parentPath}/${entry.name}`);
  return paths.map((path) => [relative(top, path), readFileSync(path, "utf8")]);
}

/** Grades a class whose work is given by file name, and gives each total, and who is held for what. */
async function graded(command, assignment, work) {
  const space = workspace();
  for (const [name, content] of Object.entries(work)) space.write(`class/${name}`, await content);
  const { stderr } = space[command](["grade", assignment, "class", "--out", "out"]);
  expect(stderr).toBe("");
  const { students, review } = JSON.parse(space.read("out/results.json"));
  const outcome = ({ id, score, levels }) =>
    score ?? `${review.find((item) => item.id === id).code}: ${levels[0].error.code}`;
  return { ...space, outcomes: Object.fromEntries(students.map((student) => [student.id, outcome(student)])) };
}

describe.skipIf(!hasJava)("Java as it is handed in", { timeout: 600_000 }, () => {
  const reference = filesIn(`${CHECKER}/reference`);
  const changed = (from, to) => reference.map(([path, text]) => [path, text.replace(from, to)]);

  test("checkers go from a Canvas download to a gradebook and returned feedback", async () => {
    const { check, read, write, path } = workspace();
    const names = readdirSync(`${CHECKER}/submissions`);
    for (const [id, name] of names.entries()) {
      const zip = await zipOf(filesIn(`${CHECKER}/submissions/${name}`));
      write(`class/${name.replace("-", "")}_1${id}_90${id}_midterm.zip`, zip);
    }
    const sheet = (marks) =>
      `Student,ID,Sokoban mid-term (1)\n${names.map((name, id) => `${name},1${id},${marks[id] ?? ""}\n`).join("")}`;
    write("export.csv", sheet([]));
    const grade = ["grade", `${CHECKER}/assignment.yaml`, "class", "--gradebook", "export.csv", "--out", "out"];
    expect(check(grade).status).toBe(1);
    write("mine.csv", read("out/review.csv").replace(/^(1[12],,,)/gm, "$1accept"));
    expect(check([...grade, "--overrides", "mine.csv"]).status).toBe(0);
    // With no pulling, only the two cases in which the player is blocked pass in that part: 90 + 10 x 2/8.
    expect(read("out/gradebook.csv")).toBe(sheet([92.5, 0, 0]));
    expect(Object.keys(await unzipped(path("out/return.zip")))).toEqual(
      ["sampleada_10_900", "samplebo_11_901", "samplecy_12_902"].map((stem) => `${stem}_feedback.zip`),
    );
  });

  test.skipIf(!hasJunit)("real JUnit marks each checker, or it is held", async () => {
    const elsewhere = changed(/\bsokoban\b/g, "edu.sample.boxes").map(([path, text]) => [`src/${path}`, text]);
    const unpackaged = changed(/^(package|import) sokoban.*/gm, "").map(([path, text]) => [
      path.split("/").at(-1),
      text,
    ]);
    const { outcomes, read } = await graded("check", `${CHECKER}/junit.yaml`, {
      "package/game.jar": zipOf([...elsewhere, ["test/OwnTest.java", OWN_TEST]]),
      "plain/game.zip": zipOf(unpackaged.map(([path, text]) => [path, `\ufeff// café\r\n${text}`])),
      "faulty/game.zip": zipOf(changed('if (board.indexOf("X") >= 0)', "if (false)")),
      "broken/game.zip": zipOf(changed("continue;", "continue")),
      "endless/game.zip": zipOf(changed("continue;", "for (;;) board.append(board);")),
      "exits/game.zip": zipOf([
        ...changed("continue;", "System.exit(0);"),
        ["results.xml", '<testsuite><testcase name="test_01"/></testsuite>'],
      ]),
    });
    // An F that always passes fails one of the three tests in a part of 30 points.
    expect(outcomes).toEqual({
      ...{ package: 100, plain: 100, faulty: 90, broken: "earned-nothing: build-failed" },
      ...{ endless: expect.stringContaining("earned-nothing"), exits: "earned-nothing: no-answer" },
    });
    expect(read("out/feedback/faulty.txt")).toMatch(/FAIL test_11\n.*Expected .*GameError to be thrown.*\n\n/);
  });

  test("the console suite marks each game, or it is held", async () => {
    const game = fixture("ricochet/game/reference/Ricochet.java");
    const named = `package edu.sample;\n${game.replaceAll("Ricochet", "Launcher")}`;
    const gui =
      "package edu.sample;\nclass Window { public static void main(String[] args) { new java.awt.Frame(); } }";
    const jar = zipOf({ "src/Launcher.java": named, "src/Window.java": gui, "test/OwnTest.java": OWN_TEST });
    const quick = workspace({
      "a.yaml": fixture("ricochet/game/assignment.yaml").replace("reference: reference", "timeout: 1"),
      "build.sh": fixture("ricochet/game/build.sh"),
    });
    const { outcomes } = await graded("ricochet", quick.path("a.yaml"), {
      "packed/all.zip": zipOf({ "My Game.jar": await jar, "design.pdf": "%PDF-1.4", "Notes.java": OWN_TEST }),
      "faulty/game.jar": zipOf({ "Ricochet.java": game.replace('" + count + "', '" + 2 * count + "') }),
      "broken/game.jar": zipOf({ "Ricochet.java": game.replace("count++;", "count++") }),
      "endless/game.jar": zipOf({
        "Ricochet.java": game.replace("new Ricochet(", "while (args != null);\nnew Ricochet("),
      }),
    });
    // A wrong count fails a part of 15 points, and one of eight cases in a part of 20 points.
    expect(outcomes).toEqual({
      ...{ packed: 100, faulty: 82.5 },
      ...{ broken: "earned-nothing: build-failed", endless: "earned-nothing: timeout" },
    });
  });
});
