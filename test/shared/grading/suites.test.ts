import { describe, expect, test } from "vitest";
import { execute, optionalProgram, ROOT, workspace } from "../../support/cli.js";
import { lab } from "../../support/lab.js";

const SUITE = `title: Pushing
parts:
  - name: Valid
    weight: 6
    cases:
      - { name: one step, board: "|O|X|_|_|", moves: "1 4,1 P(E;1)", expect: "|_|O|X|_|" }
      - { name: two steps, board: "|O|X|_|_|", moves: "1 4,1 P(E;2)", expect: "|_|_|O|X|" }
  - name: Invalid
    weight: 4
    hidden: true
    cases:
      - { name: secret wall, board: "|O|X|#|", moves: "1 3,1 P(E;1)", error: true }
`;
const ASSIGNMENT = "title: Checkers\nsuite: suite.yaml\nprogram:\n  run: sh checker.sh\n";
const REFUSE = "echo GameError; seq 5000; exit 1";
const ONE_STEP = "echo '|_|O|X|_|'";
const RIGHT = `if grep -q '#' "$1"; then ${REFUSE}; elif grep -q 'E;2' "$2"; then echo '|_|_|O|X|'; else ${ONE_STEP}; fi`;

function course(programs, suite = SUITE, assignment = ASSIGNMENT) {
  const files = Object.entries(programs).map(([id, text]) => [`${id}/checker.sh`, text]);
  const space = lab(Object.fromEntries(files), assignment);
  space.write("suite.yaml", suite);
  return space;
}

describe.skipIf(process.platform === "win32")("an assignment with a suite", () => {
  test("gives each part the share of its cases that pass, as test --run does", async () => {
    const { grade, check, read } = course({ ann: RIGHT, bo: ONE_STEP, cy: REFUSE, di: "exit 3" });
    const { marks, held, totals } = await grade({ rows: "cy,,,accept\ndi,,,accept" });
    expect([held, marks]).toEqual([
      [],
      {
        ann: "solved 6, solved 4 = 10",
        bo: "unfinished 3, unfinished 0 = 3",
        cy: "unfinished 0, unfinished 0 = 0",
        di: "failed 0, failed 0 = 0",
      },
    ]);
    for (const [id, total] of Object.entries(totals))
      expect(
        check(["test", "suite.yaml", "--sandbox=none", "--run", `sh class/${id}/checker.sh`, "--format", "json"]).json()
          .score,
      ).toBe(total);
    expect(read("out/feedback/bo.txt")).toMatch(/6 points × 1 of 2 cases = 3\s+FAIL two steps[\s\S]*\^[\s\S]*P\(E;2\)/);
    expect(JSON.parse(read("out/index.html")).failedCases[0]).toEqual({ part: "Valid", name: "two steps", count: 3 });
  });

  test("shows a student nothing of a hidden part, and marks one part alone as it does with the rest", () => {
    const { check } = course({ bo: ONE_STEP, cy: REFUSE });
    const single = (rest) => check(`grade assignment.yaml --single --sandbox none ${rest}`).stdout;
    for (const format of ["text", "json", "junit", "html", "gradescope"])
      expect(single(`class/bo --format ${format}`)).not.toMatch(/secret wall|3,1/);
    expect(single("class/cy Invalid")).toContain("Total: 0/4");
  });

  test.each([
    ["suite.yaml", "weight: 4", "weight: four", "line 9"],
    ["suite.yaml", "name: Invalid", "name: valid", "line 8: two parts"],
    ["suite.yaml", '"|O|X|#|"', '"|_|X|#|"', "line 12: the test is broken"],
    ["assignment.yaml", "suite.yaml", "midtrem", 'line 2: there is no suite "midtrem"'],
    ["assignment.yaml", "checker.sh", "checker.sh\n  answer: (x)", 'line 5: "answer" does not go with "suite"'],
    ["assignment.yaml", "checker.sh", "checker.sh {level}", "line 4: a case's files"],
    ["assignment.yaml", /program:.*/s, "", 'line 2: a "suite" marks programs'],
  ])("in %s, %s as %j is an error with its line", async (file, right, slip, message) => {
    const { grade, read, write } = course({ ann: RIGHT });
    write(file, read(file).replace(right, slip));
    expect((await grade()).refusal).toContain(message);
  });

  test("a case that our rules fail is refused, unless the reference passes it", () => {
    const { check, write } = course({}, SUITE.replace('expect: "|_|_|O|X|"', 'expect: "|_|O|_|X|"'));
    expect(check("grade assignment.yaml --sandbox none").stderr).toMatch(/by our rules[\s\S]*suite.yaml:7/);
    expect(check("grade assignment.yaml . --single --sandbox none").stderr).toContain("by our rules");
    write("assignment.yaml", `${ASSIGNMENT}  reference: mine`);
    write("mine/checker.sh", RIGHT.replace("|_|_|O|X|", "|_|O|_|X|"));
    expect(check("grade assignment.yaml --sandbox none").stdout).toContain("passes every part, for 10 points");
  });

  const unzip = optionalProgram("unzip", "packed suites");
  test.skipIf(!unzip)("is packed for students without its hidden part, and for Gradescope with it", () => {
    const { check, write, read, path, folder } = course({});
    for (const [audience, into] of [
      ["students", "me"],
      ["gradescope", "auto/source"],
    ]) {
      check(`pack assignment.yaml --for ${audience} --output ${audience}.zip`);
      write(`${into}/.keep`, "");
      execute(unzip, ["-q", `${audience}.zip`, "-d", into], { cwd: folder });
    }
    for (const place of ["me", "auto/submission"]) write(`${place}/checker.sh`, RIGHT);
    expect([read("me/suite.yaml").includes("secret"), execute(path("me/check"), []).stdout]).toEqual([
      false,
      expect.stringContaining("Total: 6/6"),
    ]);
    execute(path("auto/source/run_autograder"), [], { env: { AUTOGRADER_ROOT: path("auto") } });
    expect(JSON.parse(read("auto/results/results.json"))).toMatchObject({
      score: 10,
      tests: [{ score: 6 }, { score: 4 }],
    });
  });

  test("marks console games", () => {
    const { ricochet, read } = workspace({
      "a.yaml": "title: Game\nsuite: console\nprogram: { run: sh game.sh }",
      "class/ann_11_1_game.sh": `"${process.execPath}" "${ROOT}/bin/ricochet" play "$1" | grep -v won`,
    });
    ricochet("grade a.yaml class --out out --sandbox none");
    // A win ends all of one part of 15 points, and one of eight cases in a part of 20 points.
    expect(read("out/feedback/11.txt")).toMatch(
      /FAIL counts the moves of a win\s+the game is won in 7[\s\S]*Total: 82.5\/100/,
    );
  });
});
