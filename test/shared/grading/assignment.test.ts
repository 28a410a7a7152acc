import { describe, expect, test } from "vitest";
import { ROOT, workspace } from "../../support/cli.js";
import { ASSIGNMENT, BEST, BOARD, HALF, LONG, lab } from "../../support/lab.js";

describe("an assignment", () => {
  test("is verified, and its pars printed", () => {
    expect(lab().check("grade assignment.yaml")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/30 points\n +level1 +10 points, no par.*\n +level2 +20 points, par 5/),
    });
  });

  test.each([
    ["rules: { pulls: false }\n", "", 'the key "rules" is missing'],
    ["pulls: false", "pulls: maybe", ":2:17"],
    ["late: 0.5", "late: 50", "a number from 0 to 1"],
    ["late: 0.5", "late: [0.9, x]", ":3:13"],
    ["late: 0.5", "due: 2026-03-01 23:59", 'needs a "timezone"'],
    ["late: 0.5", "due: 2026-03-01\ntimezone: UTC", "a date and a time"],
    ["late: 0.5", "due: 2026-02-30 12:00\ntimezone: UTC", "a date and a time"],
    ["late: 0.5", "timezone: Auckland", "name of a time zone"],
    ["late: 0.5", "timezone: BST", "name of a time zone"],
    ["points: 10", "points: 10\n    range: [1, 2]", "the file holds 1 level"],
    ["points: 10", "points: 10\n    range: [2, 1]", "a first and a last level"],
    ["points: 10", "points: 10\n    strictPar: true", 'needs "efficiency"'],
    ["points: 10", "points: 10\n    hidden: true", 'with a "program"'],
    ["points: 10", "points: 10\n    par: best", "or auto"],
    ["points: 10", "points: 10\n    par: 4", "level1: nobody can reach par, as the fewest is 5 steps"],
    ["levels/room.xsb", "dead.xsb", "level1: it has no solution: "],
    ["levels/room.xsb", "dead.xsb\n    par: auto", 'level "level1" has no solution'],
    ["late: 0.5", "program: { run: a, answer: 'Solution: .*' }", "needs a group"],
    ["late: 0.5", "program: { run: a, answer: '(' }", "must be a regular expression"],
    ["late: 0.5", "program: { run: a, files: [none.py] }", "there is no file"],
    ["late: 0.5", "notation: { moves: { up: W, down: w, left: A, right: D } }", "assignment.yaml:3:"],
    ["points: 10", "pionts: 10", 'unknown key "pionts"'],
    ["name: level2", "name: LEVEL1", "two levels are named"],
    ["name: level2", "name: level2.txt", "has an extension"],
    ["partial: 0.5", "partial: 0.81", "more than 1 -"],
    ["    solution: solutions/level2.txt\n", "", "needs a par"],
    ["levels/room.xsb", "levels/none.xsb", "cannot read levels/none.xsb"],
    ["levels/room.xsb", "done.xsb", "solved before any move"],
    ["levels/room.xsb", "two.xsb", '"level:"'],
    ["solutions/level2.txt", "half.txt", "does not solve its level: 3 steps"],
    ["solutions/level2.txt", "pull.txt", "pulling is not allowed"],
  ])("with %j as %j is refused", (from, to, message) => {
    const { check, write } = lab({}, ASSIGNMENT.replace("levels:", "late: 0.5\nlevels:").replace(from, to));
    for (const [name, text] of Object.entries({
      "done.xsb": "####\n#@*#\n####",
      "two.xsb": `${BOARD}\n${BOARD}`,
      "half.txt": HALF,
      "dead.xsb": "#####\n#@ $#\n#.  #\n#####",
      "pull.txt": "2 7,6 P(E;1) L(W;1)",
    }))
      write(name, text);
    expect(check("grade assignment.yaml")).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test("gets par: auto from the solver, and is told of a par above the fewest", () => {
    const { check, ricochet, write } = lab(
      {},
      ASSIGNMENT.replace("points: 10", "points: 10\n    par: auto").replace("partial", "par: 7\n    partial"),
    );
    expect(check("grade assignment.yaml")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        /par 5; that is the fewest\n.*par 7; par is above the fewest, 5 steps.*\n.*read the remark on level2/,
      ),
    });
    write(
      "r.yaml",
      `title: R\nlevels:\n  - { name: a, board: ${ROOT}/fixtures/ricochet/lab/levels/warmup.txt, points: 1, par: auto }`,
    );
    expect(ricochet("grade r.yaml").stdout).toContain("par 2; that is the fewest");
  });

  test("takes a range of a collection, a strict par and a notation without a program too", async () => {
    const { grade, write } = lab(
      { "ann/easy-2.txt": "d d d", "ann/Easy 3.txt": "DADDD", "bo/easy-2.txt": "RRR" },
      `title: T\nrules: { pulls: false }\nnotation: { moves: { up: W, down: S, left: A, right: D } }
levels: [{ name: easy, board: set.txt, range: [2, 3], points: 4, par: auto, efficiency: 0.25, strictPar: true }]`,
    );
    write("set.txt", [BOARD, ...Array(2).fill("#######\n#@ $ .#\n#######\n")].join("\n"));
    expect((await grade()).marks).toEqual({ ann: "solved 4, solved 3 = 7", bo: "malformed null, missing 0 = null" });
  });

  test("for Ricochet has no pulls and no partial credit, and counts moves against par", () => {
    const { ricochet, read } = workspace({ "a.yaml": ASSIGNMENT });
    expect(ricochet("grade a.yaml").stderr).toContain('unknown key "pulls"');
    const sample = `${ROOT}/fixtures/ricochet/lab`;
    ricochet(["grade", `${sample}/assignment.yaml`, `${sample}/submissions`, "--out", "out"]);
    expect(read("out/grades.csv")).toContain(
      "sample-ada,sample-ada,false,solved,4,solved,6,10,\r\nsample-bo,sample-bo,false,solved,4,illegal,0,4",
    );
  });

  test("beating par earns no more, and the best of several logs counts", async () => {
    const { marks } = await lab(
      { "ann/level2.txt": BEST, "bo/level2.txt": `First\nududud${LONG}\nBest\nudud${LONG}\nWorse\nududud${LONG}` },
      `${ASSIGNMENT}    par: 6\n`,
    ).grade();
    expect(marks).toEqual({ ann: "missing 0, solved 20 = 20", bo: "missing 0, solved 18.18 = 18.18" });
  });
});
