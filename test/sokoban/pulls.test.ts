import { expect, test } from "vitest";
import { check } from "../../src/sokoban/index.js";
import { workspace } from "../support/cli.js";

/** The crate is against the wall, so only two pulls store it. */
const XSB = "######\n#$@. #\n######\n";
const COURSE = "|#|#|#|#|#|#|\n|#|X|O|+|_|#|\n|#|#|#|#|#|#|\n";
const WORDS = "pull right\npull right\n";
const LOG = "2 6,3\nL(E;2)\nF\n";

const space = (files = {}) => workspace({ "b.xsb": XSB, "course.txt": COURSE, ...files });
const outcome = ({ verdict, error }) => error?.code ?? verdict;

test.each([
  [WORDS, { board: XSB }, "pull-forbidden"],
  [LOG, { board: XSB }, "pull-forbidden"],
  [XSB + LOG, {}, "pull-forbidden"],
  [COURSE + LOG, { board: XSB }, "pull-forbidden"],
  [`; One\n${XSB}${WORDS}`, { board: `; One\n${XSB}\n; Two\n#####\n#@$.#\n#####` }, "pull-forbidden"],
  [WORDS, { board: XSB, pulls: true }, "solved"],
  [WORDS, { board: COURSE }, "solved"],
  [XSB + LOG, { board: COURSE }, "solved"],
  [LOG, { board: COURSE, pulls: false }, "pull-forbidden"],
])("%j with %j is %s", (text, options, expected) => expect(check(text, options).map(outcome)).toEqual([expected]));

test("a board in declared glyphs has no pulls", () => {
  const notation = { board: { wall: "W", floor: ".", player: "K", crate: "B", storage: "G" } };
  expect(check(WORDS, { board: "WWWWWW\nWBKG.W\nWWWWWW", notation }).map(outcome)).toEqual(["pull-forbidden"]);
});

test("the error says how to allow a pull, unless the user has forbidden it", () => {
  const { check: run } = space({ "m.txt": WORDS });
  expect(run("m.txt --board b.xsb")).toMatchObject({ status: 1, stderr: expect.stringContaining("add --pull") });
  expect(run("m.txt --board b.xsb --pull").status).toBe(0);
  expect(run("m.txt --board course.txt --no-pull").stderr).not.toContain("--pull");
  expect(check(WORDS, { board: XSB })[0].error.help).toContain("pulls: true");
  expect(run("m.txt --board b.xsb --pull --no-pull").status).toBe(2);
});

test("batch, solve and levels agree with checking", () => {
  const { check: run } = space({ "m.txt": WORDS });
  const input = JSON.stringify({ board: XSB, moves: ["pull right", "pull right"] });
  const statuses = (flag) =>
    ["batch", "solve b.xsb", "levels b.xsb m.txt --require-solved"].map(
      (call) => run(`${call} ${flag}`, { input }).status,
    );
  expect([statuses(""), statuses("--pull")]).toEqual([
    [1, 1, 1],
    [0, 0, 0],
  ]);
});

test("solutions with pulls are course logs, also in a collection", () => {
  const { check: run } = space({ "set.sok": `; One\n${XSB}\n; Two\n#####\n#@$.#\n#####\n\n; Three\n####\n#@$#\n####` });
  const checked = (call) =>
    run("- --pull --format json", { input: run(call).stdout })
      .json()
      .results.map(({ level, verdict, counts }) => `${level?.title} ${verdict} ${counts.pulls}`);
  expect(run("solve b.xsb --pull").stdout).toBe(`${XSB}\n${LOG}`);
  expect(checked("solve set.sok --pull")).toEqual(["One solved 2", "Two solved 0"]);
});

test("a suite follows its boards' notation, unless it has rules", () => {
  const test = { name: "pulls", board: XSB, moves: LOG, expect: "######\n#  *@#\n######" };
  const suite = { title: "Pulls", parts: [{ name: "all", weight: 1, cases: [test] }] };
  const { check: run } = space({
    "plain.yaml": JSON.stringify(suite),
    "ruled.yaml": JSON.stringify({ ...suite, rules: { pulls: true } }),
  });
  const calls = ["plain.yaml", "plain.yaml --pull", "ruled.yaml", "ruled.yaml --no-pull"];
  expect(calls.map((call) => run(`test ${call}`).status)).toEqual([1, 0, 0, 1]);
});

test("convert says when the new notation has the other rule", () => {
  const { check: run } = space();
  expect(run("convert b.xsb --to course").stderr).toContain("--no-pull");
  expect(run("convert course.txt --to sok").stderr).toContain("--pull");
  expect([run("convert b.xsb --to sok").stderr, run("convert b.xsb --to course --pull").stderr]).toEqual(["", ""]);
});
