import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { ASSIGNMENT, BEST, ILLEGAL, lab } from "../../support/lab.js";

const SECOND_TRY = "L\n\nRRRUU";

/** Ann has a hold on each level, and Bo has two on one. */
function held() {
  const space = lab({
    "ann/level1.txt": SECOND_TRY,
    "ann/level2.txt": SECOND_TRY,
    "bo/level1.txt": SECOND_TRY,
    "bo/level1.docx": "x",
    "bo/level2.txt": BEST,
  });
  const rows = () => parse(space.read("out/review.csv"), { columns: true, bom: true });
  /** Copies review.csv with some rows filled in, each named as "id level code". */
  const fillIn = (name, cells) => {
    const filled = rows().map((row) => ({ ...row, ...cells[`${row.id} ${row.level} ${row.code}`] }));
    space.write(name, stringify(filled, { header: true }));
    return name;
  };
  return { ...space, rows, fillIn };
}

test("each row has its hold's code and both scores, and settles that hold alone", async () => {
  const { grade, rows, fillIn, read } = held();
  await grade();
  expect(rows().map(({ id, level, code, mark, best }) => [id, level, code, mark, best].join(" "))).toEqual([
    "ann level1 other-reading 0 10",
    "ann level2 other-reading 0 20",
    "bo level1 other-reading 0 10",
    "bo level1 unmatched-file 0 10",
  ]);
  const overrides = fillIn("a.csv", {
    "ann level1 other-reading": { score: "best", reason: "a second try" },
    "bo level1 other-reading": { score: "accept" },
  });
  const { marks, results, held: still } = await grade({ overrides });
  expect([marks.ann, still]).toEqual(["solved 10, illegal null = null", ["ann other-reading", "bo unmatched-file"]]);
  expect(results.students.map(({ accepted }) => accepted)).toEqual([null, null]);
  expect(results.students[0].decisions).toMatchObject([{ level: "level1", reason: "a second try" }]);
  expect(read("out/feedback/ann.txt")).toMatch(/gave it the higher mark[\s\S]*a second try/);
  expect(JSON.parse(read("out/index.html")).students[0].overrides).toEqual([expect.stringContaining("a second try")]);
});

test("the newest copy loses no decision, and may be given beside the older", async () => {
  const { grade, fillIn } = held();
  await grade();
  const first = fillIn("a.csv", {
    "ann level1 other-reading": { score: "best" },
    "bo level1 unmatched-file": { score: 7 },
  });
  await grade({ overrides: first });
  const second = fillIn("b.csv", { "ann level2 other-reading": { score: "accept" } });
  for (const overrides of [second, [first, second]])
    expect(await grade({ overrides })).toMatchObject({ held: [], totals: { ann: 10, bo: 27 } });
});

test("rows that conflict are an error, whichever files they are in", async () => {
  const { grade, fillIn } = held();
  await grade();
  const overrides = ["best", "accept"].map((score) =>
    fillIn(`${score}.csv`, { "ann level1 other-reading": { score } }),
  );
  expect((await grade({ overrides })).refusal).toMatch(/an earlier row also overrides level1 for ann\n.*best.csv/);
});

test("a decision lapses when its own work changes, and only then", async () => {
  const { grade, fillIn, write } = held();
  await grade();
  const overrides = fillIn("a.csv", {
    "ann level1 other-reading": { score: 4 },
    "ann level2 other-reading": { score: "accept" },
  });
  write("class/ann/README.md", "Hello");
  expect((await grade({ overrides })).totals.ann).toBe(4);
  write("class/ann/level1.txt", ILLEGAL);
  const { marks, results } = await grade({ overrides });
  expect([marks.ann, results.review[0].reason]).toEqual([
    "illegal null, illegal 0 = null",
    expect.stringContaining("has changed since it was settled with 4"),
  ]);
  const again = fillIn("b.csv", { "ann level1 other-reading": { score: "accept" } });
  expect((await grade({ overrides: [overrides, again] })).totals.ann).toBe(0);
});

test("so does one about work that belongs to nobody", async () => {
  const { grade, fillIn, write } = held();
  write("class/jo.txt", "R");
  await grade();
  const overrides = fillIn("a.csv", { "  no-owner": { score: "accept" } });
  expect((await grade({ overrides })).held).not.toContain("null no-owner");
  write("class/jo.txt", BEST);
  expect((await grade({ overrides })).held).toContain("null no-owner");
});

test("a row with no code accepts all of a student's holds", async () => {
  expect((await held().grade({ rows: "bo,,,accept" })).totals).toEqual({ ann: null, bo: 20 });
});

test("no row is dropped unsaid", async () => {
  const { grade, write } = lab({ "ann/level1.txt": BEST, "bo/level1.txt": BEST }, ASSIGNMENT.replace("late: 0.5", ""));
  const { said } = await grade({ rows: "ann,level2,,,7 shown in person\nbo,,,,,2\nann,,,accept" });
  expect(said).toMatch(/line 2 of .* decides nothing[\s\S]*line 3 of .* has no "late"/);
  write("o.csv", "ann,level2,,7,\nid,level,file,score,reason\nbo,level2,,1,\n");
  expect((await grade({ overrides: "o.csv" })).refusal).toContain("line 1: this row stands above the header");
});
