import { expect, test } from "vitest";
import { BEST, HALF, HALVED, LONG, lab, ONE_LEVEL } from "../../support/lab.js";

const CLASS = {
  "ann_11_1_level1.txt": BEST,
  "bo_LATE_12_4_level2.txt": LONG,
  "cy_13_5_level1_a.txt": BEST,
  "cy_13_6_level1_b.sol": HALF,
};

test("overrides settle an ambiguity or give a score, as a spreadsheet saves them", async () => {
  const { grade, write, read } = lab(CLASS, HALVED);
  write(
    "o.csv",
    '\ufeffID;Level;File;Score;Reason\r\n13;level1;level1_a.txt;;"asked,\r\nby mail"\r\n;;;;\r\n12;LEVEL2;;17,5;extension\r\n',
  );
  expect(await grade({ overrides: "o.csv" })).toMatchObject({ held: [], totals: { 11: 10, 12: 17.5, 13: 10 } });
  expect(read("out/feedback/12.txt")).toMatch(
    /set the score to 17.5, in place of 9.43.\n +Settled by the instructor: extension/,
  );
  expect(read("out/feedback/12.txt")).not.toMatch(/late|×/);
  expect(read("out/feedback/13.txt")).toMatch(/cy_13_5_level1_a.txt: .*\n +The instructor chose this file/);
});

test("review.csv is overrides that decide nothing, whatever the ids", async () => {
  const { grade, write, read } = lab({ "=ann/work.7z": "x", "bo/level1.txt": BEST, "level2.txt": BEST });
  const { held } = await grade();
  write("o.csv", read("out/review.csv"));
  expect([held, (await grade({ overrides: "o.csv" })).held]).toEqual([["null no-owner", "=ann unmatched-file"], held]);
  write("o.csv", read("out/review.csv").replace(/(?<=level\d),,/g, ",,accept"));
  expect((await grade({ overrides: "o.csv" })).totals["=ann"]).toBe(0);
});

test("lateness can be waived, or set where the download cannot tell", async () => {
  const { grade, read } = lab(CLASS, HALVED);
  const { results } = await grade({ rows: "12,,,,ill,0\n11,level1,,,,3" });
  expect(results.students.slice(0, 2)).toMatchObject([
    { late: true, daysLate: 3, score: 5 },
    { late: false, daysLate: 0, score: 18.86 },
  ]);
  expect(read("out/feedback/12.txt")).toMatch(/counts this as on time[\s\S]*: ill/);
});

test.each([
  ["Ann,level1,,5,", 'line 2: no student has the id "Ann"'],
  ["11,level9,,5,", "line 2: there is no level"],
  ["11,level1,,11,", "from 0 to 10"],
  ["11,level1,,-1,", "from 0 to 10"],
  ["11,level1,other.txt,,", "has no file"],
  ["11,level1,,5,\n\n11,level1,,6,", "line 4: an earlier row"],
  ["11,level1,,7,a,1,b", "more cells"],
  ['11,level1,,5,"a\nb"\n12,level1,,5,"open', "line 4: a quote in this row is not closed"],
  ['11,level1,,9,"see mail\n12,level1,,4,"private"', "line 2: a quote in this row is not closed"],
  ["13,level2,,2,5", "line 2: 2,5 is two cells"],
  ["13,level2,,2,75,because", "2,75 is two cells"],
  ["13,level2,,,7", "stands in the column reason"],
  ["13,,,5", "needs a level"],
  ["13,,,,,1.5", "whole number of days"],
])("the row %j is an error, and nothing is written", async (rows, message) => {
  const { grade, has } = lab(CLASS, HALVED);
  expect([(await grade({ rows })).refusal, has("out")]).toEqual([expect.stringContaining(message), false]);
});

test.each([
  ["id,level,file,points", 'unknown column "points"'],
  ["id,level,file,score,reason,days late", 'unknown column "days late"'],
  ["id,level,score,score", "two columns"],
  ["student,level,score", "no header row"],
])("so is the header %s", async (header, message) => {
  const { grade, write } = lab(CLASS, HALVED);
  write("o.csv", `${header}\n11,level1,3\n`);
  expect((await grade({ overrides: "o.csv" })).refusal).toContain(message);
});

test("a run that forgets --overrides is refused if that would change a mark, and leaves the folder as it was", async () => {
  const { grade, read } = lab(CLASS, HALVED);
  await grade({ rows: "11,level2,,20,extension" });
  const before = read("out/grades.csv");
  expect([(await grade()).refusal, read("out/grades.csv")]).toEqual([
    expect.stringContaining("add --overrides"),
    before,
  ]);
});

test.each(["ann,level1,,best", "ann,,,accept"])(
  "a run that forgets --overrides is refused if it would hold again what %s released",
  async (rows) => {
    const { grade } = lab({ "ann/level1.txt": "Lu\nRRRUU", "bo/level1.txt": "RRRUU" }, ONE_LEVEL);
    expect((await grade()).totals.ann).toBeNull();
    await grade({ rows });
    expect((await grade()).refusal).toContain("add --overrides");
  },
);
