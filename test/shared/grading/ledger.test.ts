// What an instructor has decided is kept, and stays about the work that they saw.
import { renameSync, rmSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { ASSIGNMENT, BEST, HALF, ILLEGAL, lab, ONE_LEVEL } from "../../support/lab.js";

const SECOND_TRY = "L\n\nRRRUU";

/** Ann has a hold on each level, and Bo has two on one. */
const CLASS = {
  "ann/level1.txt": SECOND_TRY,
  "ann/level2.txt": SECOND_TRY,
  "bo/level1.txt": SECOND_TRY,
  "bo/level1.docx": "x",
  "bo/level2.txt": BEST,
};

/** A class that has been graded once. */
async function held(files = CLASS, assignment = ASSIGNMENT) {
  const space = lab(files, assignment);
  await space.grade();
  const rows = () => parse(space.read("out/review.csv"), { columns: true, bom: true });
  /** Copies review.csv with some open rows filled in, each named as "id level". */
  const fillIn = (name, cells) => {
    const filled = rows().map((row) => ({ ...row, ...(!row.score && cells[`${row.id} ${row.level}`]) }));
    space.write(name, stringify(filled, { header: true }));
    return name;
  };
  return { ...space, rows, fillIn };
}

test("a level has one row, with all its causes and both scores, and its answer settles that level alone", async () => {
  const { grade, rows, fillIn, read } = await held();
  expect(rows().map(({ id, level, code, mark, best }) => [id, level, code, mark, best].join(" "))).toEqual([
    "ann level1 other-reading 0 10",
    "ann level2 other-reading 0 20",
    "bo level1 other-reading unmatched-file 0 10",
  ]);
  const overrides = fillIn("a.csv", {
    "ann level1": { score: "best", reason: "a second try" },
    "bo level1": { score: "accept" },
  });
  const { marks, results, totals } = await grade({ overrides });
  expect([marks.ann, totals.bo]).toEqual(["solved 10, illegal null = null", 20]);
  expect(results.students[0].decisions).toMatchObject([{ level: "level1", reason: "a second try" }]);
  expect(read("out/feedback/ann.txt")).toContain("a second try");
});

test("a question asks for the days late at once, if its answer will need them", async () => {
  const { grade, rows, fillIn } = await held(
    { "ann_LATE_1_1_level1.txt": SECOND_TRY },
    `late: [0.9, 0.7]\n${ONE_LEVEL}`,
  );
  expect(rows()).toMatchObject([{ level: "level1", code: "other-reading unclear-lateness" }]);
  const overrides = fillIn("a.csv", { "1 level1": { score: "best", late: 2 } });
  expect(await grade({ overrides })).toMatchObject({ held: [], totals: { 1: 7 } });
});

test("best gives the number in its row", async () => {
  const { grade, fillIn } = await held();
  const overrides = fillIn("a.csv", { "bo level1": { score: "best", best: 8 } });
  expect((await grade({ overrides })).totals.bo).toBe(28);
});

test("the newest copy loses no decision, and may be given beside the older", async () => {
  const { grade, fillIn } = await held();
  const first = fillIn("a.csv", { "ann level1": { score: "best" }, "bo level1": { score: 7 } });
  await grade({ overrides: first });
  const second = fillIn("b.csv", { "ann level2": { score: "accept" } });
  for (const overrides of [second, [first, second]])
    expect(await grade({ overrides })).toMatchObject({ held: [], totals: { ann: 10, bo: 27 } });
});

test("rows that conflict are an error, whichever files they are in", async () => {
  const { grade, fillIn } = await held();
  const overrides = ["best", "accept"].map((score) => fillIn(`${score}.csv`, { "ann level1": { score } }));
  expect((await grade({ overrides })).refusal).toMatch(/level1 for ann\n.*best.csv/);
});

test("a decision about work that has changed holds its level, however often the ledger is saved", async () => {
  const { grade, fillIn, write } = await held({ "ann/level1.txt": BEST, "ann/level2.txt": SECOND_TRY });
  let overrides = fillIn("a.csv", { "ann level2": { score: 18 } });
  expect((await grade({ overrides })).totals.ann).toBe(28);
  write("class/ann/level2.txt", HALF);
  for (const name of ["b.csv", "c.csv"]) {
    expect((await grade({ overrides })).results.review).toMatchObject([
      { code: "changed-work", reason: expect.stringContaining("18") },
    ]);
    overrides = fillIn(name, {});
  }
  expect((await grade({ overrides: fillIn("d.csv", { "ann level2": { score: "accept" } }) })).totals.ann).toBe(15);
  write("class/ann/level2.txt", BEST);
  expect((await grade({ overrides })).totals.ann).toBe(30);
});

test("a new name from Canvas, a gradebook and a deadline leave a decision as it is", async () => {
  const { grade, fillIn, write, path } = await held({ "ann_1_10_level1.txt": SECOND_TRY }, ONE_LEVEL);
  const overrides = fillIn("a.csv", { "1 level1": { score: 4 } });
  renameSync(path("class/ann_1_10_level1.txt"), path("class/ann_1_20_level1-1.txt"));
  write("assignment.yaml", `late: 0.5\n${ONE_LEVEL}`);
  const sheet = "Student,ID,Lab 3 (6)\n    Points Possible,,10\nAnn,1,\n";
  expect(await grade({ overrides, sheet })).toMatchObject({ held: [], totals: { 1: 4 } });
});

test("a decision is also about the files that its question named, and a new cause is a new question", async () => {
  const { grade, fillIn, write } = await held({ "ann/level1.txt": ILLEGAL, "ann/notes.md": "a" }, ONE_LEVEL);
  const overrides = fillIn("a.csv", { "ann level1": { score: "accept" } });
  expect((await grade({ overrides })).totals.ann).toBe(0);
  write("class/ann/more.md", "b");
  expect((await grade({ overrides })).totals.ann).toBeNull();
  write("class/ann/more.md", "");
  write("class/ann/notes.md", "c");
  expect((await grade({ overrides })).totals.ann).toBeNull();
});

test("a row written by hand is about the work that it was first used on", async () => {
  const { grade, write } = await held();
  const rows = "bo,level1,,3";
  expect((await grade({ rows })).totals.bo).toBe(23);
  write("class/bo/level1.txt", HALF);
  expect((await grade({ rows })).totals.bo).toBeNull();
});

test("a row for a student who has left is kept and noted", async () => {
  const { grade, fillIn, rows, path } = await held();
  const overrides = fillIn("a.csv", { "bo level1": { score: 7 } });
  rmSync(path("class/bo"), { recursive: true });
  expect((await grade({ overrides })).said).toContain("bo, who is not in this class");
  expect(rows()).toContainEqual(expect.objectContaining({ id: "bo", score: "7" }));
});

test("what is written to the ledger reads back the same", async () => {
  const { grade, fillIn, read } = await held({ "Ann Lee /level1.txt": SECOND_TRY }, ONE_LEVEL);
  await grade({ overrides: fillIn("a.csv", { "Ann Lee  level1": { score: 3, reason: "- see mail" } }) });
  const { totals, results } = await grade({ overrides: fillIn("b.csv", {}) });
  expect([totals, read("b.csv").includes("'- see mail")]).toEqual([{ "Ann Lee ": 3 }, true]);
  expect(results.students[0].decisions).toMatchObject([{ reason: "- see mail" }]);
});

test("a decision about a file that belongs to nobody lapses when that file changes", async () => {
  const { grade, fillIn, write } = await held({ ...CLASS, "jo.txt": "R" });
  const overrides = fillIn("a.csv", { " ": { score: "accept" } });
  expect((await grade({ overrides })).held).not.toContain("null no-owner");
  write("class/jo.txt", BEST);
  expect((await grade({ overrides })).held).toContain("null no-owner");
});

test("a row with no level accepts all of a student's holds", async () => {
  const { grade } = await held();
  expect((await grade({ rows: "bo,,,accept" })).totals).toEqual({ ann: null, bo: 20 });
});

test("no row is dropped unsaid", async () => {
  const { grade, write } = lab({ "ann/level1.txt": BEST, "bo/level1.txt": BEST });
  const { said } = await grade({ rows: "ann,level2,,,7 shown in person\nbo,,,,,2\nann,,,accept" });
  expect(said).toMatch(/line 2 of .* decides nothing[\s\S]*line 3 of .* has no "late"/);
  write("o.csv", "ann,level2,,7,\nid,level,file,score,reason\nbo,level2,,1,\n");
  expect((await grade({ overrides: "o.csv" })).refusal).toContain("line 1: this row stands above the header");
});
