// Each folder here holds what users stored in one version of the formats. Never change those files.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { workspace } from "../support/cli.js";

/** A workspace with a copy of a stored folder. `totals` grades into `out`, and gives each student's total. */
function stored(folder) {
  const space = workspace();
  cpSync(join(import.meta.dirname, folder), space.folder, { recursive: true });
  const totals = (args, { out = "out", command = space.check } = {}) => {
    expect(command(`grade ${args} --out ${out}`).stderr).toBe("");
    const { students } = JSON.parse(space.read(`${out}/results.json`));
    return Object.fromEntries(students.map(({ id, score }) => [id, score]));
  };
  return { ...space, totals };
}

const verdicts = (run) => run.json().results.map(({ verdict }) => verdict);

describe("version 1", () => {
  test.each([
    ["example.txt", ["solved"]],
    ["mistake.txt", ["illegal"]],
    ["lost.sok", ["unfinished"]],
    ["glyphs/level1.txt", ["solved"]],
    ["collection.sok", Array(3).fill("solved")],
    ["set/solutions --board set/levels.sok", Array(4).fill("solved")],
    // Twelve of these files have one log, and one has two.
    ["shapes", Array(14).fill("solved")],
  ])("the game files %s", (args, expected) => {
    expect(verdicts(stored("1/sokoban").check(`${args} --format json`))).toEqual(expected);
  });

  test("suites, and Ricochet's files", () => {
    const { check, ricochet, totals } = stored("1");
    expect(verdicts(ricochet("replay ricochet/board.txt ricochet/moves.txt --format json"))).toEqual(["solved"]);
    for (const run of [check("test sokoban/midterm.yaml"), ricochet("test ricochet/rules.yaml")])
      expect(run.stdout).toContain("Mark: 100/100");
    expect(totals("ricochet/lab/assignment.yaml ricochet/lab/submissions", { command: ricochet })).toEqual({
      "sample-ada": 10,
      "sample-bo": 4,
    });
  });

  test("assignments, with decisions that were written by hand", () => {
    const { totals } = stored("1/sokoban/lab");
    // Bo: 0 for the chosen file, 20 x (0.75 + 0.25 x 5/9), and 20 x (0.8 + 0.2 x 18/22). Cy is late: (10 + 5) x 0.5 + 12.5.
    expect(totals("assignment.yaml submissions --overrides overrides.csv")).toMatchObject({ 102: 37.05, 103: 20 });
    // Cy is one day late: (10 + 5) x 0.9. Dee is given 18, and stores no crate on level3.
    expect(totals("deadline.yaml submissions --overrides decisions.csv", { out: "b" })).toEqual({
      101: 50,
      102: 37.05,
      103: 13.5,
      104: 18,
    });
    expect(totals("deadline.yaml blackboard", { out: "c" })).toEqual({ sample_ada: 45, bo: 3.5 });
  });

  test("an assignment for programs", () => {
    const { check } = stored("1/sokoban/search");
    expect(check("grade assignment.yaml --sandbox none").stdout).toContain("The reference solves every level");
  });

  test("decisions with their digests, and the folder of marks that they gave", () => {
    const { totals, write } = stored("1/sokoban/held");
    const regrade = () => totals("assignment.yaml class --overrides decisions.csv", { out: "marks" });
    // Nothing was decided about Bo, whose two files earn different marks.
    expect(regrade()).toEqual({ 11: 10, 12: null, 13: 7, 14: 7, 15: 0 });
    write("class/samplecy_13_905_hall.docx", "Another essay.");
    expect(regrade()[13]).toBeNull();
  });
});
