import { expect, test } from "vitest";
import { lab } from "../../support/lab.js";
import { lines } from "../../support/reading.js";

/** `RRR` solves level1, and `LLL` level2. On level3, `R` stores one crate of two. */
const ASSIGNMENT = `title: Lab
rules: { pulls: false }
late: 0.5
levels:
  - { name: level1, board: one.xsb, points: 10 }
  - { name: level2, board: two.xsb, points: 10 }
  - { name: level3, board: three.xsb, points: 10, partial: 0.5 }
`;
const BOARDS = { one: "#######/#@$  .#/#######", two: "#######/#.  $@#/#######", three: "#######/#.$@$.#/#######" };

function classOf(files) {
  const space = lab(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, lines(text)])), ASSIGNMENT);
  for (const [name, board] of Object.entries(BOARDS)) space.write(`${name}.xsb`, lines(board));
  return space;
}

/** Ann's holds, each level as "code level mark<best file:line". */
async function holdsOf(files) {
  const own = Object.entries(files).map(([name, text]) => [`ann/${name}`, text]);
  const { results } = await classOf({ ...Object.fromEntries(own), "bo/level1.txt": "RRR" }).grade();
  return results.review.flatMap(({ code, scores }) =>
    scores.map(({ level, mark, best, file, line }) => `${code} ${level} ${mark}<${best} ${file.slice(4)}:${line}`),
  );
}

test.each([
  [{ "level1.txt": "Lu//RRR" }, ["other-reading level1 0<10 level1.txt:1"]],
  [{ "level1.txt": "RRU//RRR" }, ["other-reading level1 0<10 level1.txt:3"]],
  [{ "level3.txt": "Raul/R" }, ["other-reading level3 0<2.5 level3.txt:1"]],
  [
    { "level1.txt": "LLL", "level2.txt": "RRR" },
    ["unmatched-file level1 0<10 level2.txt:1", "unmatched-file level2 0<10 level1.txt:1"],
  ],
  [{ "level 1 and 2.txt": "RRR//LLL" }, ["unmatched-file level2 0<10 level 1 and 2.txt:3"]],
  [{ "level1.txt": "Jane Doe RRR" }, ["other-reading level1 0<10 level1.txt:1"]],
  [{ "level1.txt": "RRR/And the second is LLL" }, ["unmatched-file level2 0<10 level1.txt:2"]],
  ...["level1,RRR/level2,LLL", "| 1 | R R R |/| 2 | L L L |", '{"level1": "RRR",/"level2": "LLL"}'].map((text) => [
    { "answers.md": text },
    ["unmatched-file level1 0<10 answers.md:1", "unmatched-file level2 0<10 answers.md:2"],
  ]),
  [
    { "level1.txt": "R", "level2.txt": "L", "level3.txt": "R", "level1/shot.png": "x" },
    ["unmatched-file level1 0<10 level1/shot.png:null"],
  ],
  [{ "README.md": "# Lab//It was hard.//LLL" }, ["unmatched-file level2 0<10 README.md:5"]],
  [
    { "level1.txt": "see my report", "level2.txt": "L", "level3.txt": "R", "answers.docx": "x" },
    ["unmatched-file level1 0<10 answers.docx:null"],
  ],
  [{ "level1.txt": "{\\rtf1 RRR}", "level2.txt": "L", "level3.txt": "R" }, ["unreadable level1 0<10 level1.txt:null"]],
])("%j is held, with both scores, the file and the line", async (files, holds) => {
  expect(await holdsOf(files)).toEqual(holds);
});

test.each([
  ["a move into a wall", { "level1.txt": "Jane Doe/RRU/Thanks" }],
  ["a typo in a move", { "level1.txt": "rlrlxRRR" }],
  ["an unfinished level", { "level1.txt": "26/12/2026/RR", "level3.txt": "u1234567/R" }],
  ["a solution that is another level's", { "level1.txt": "RRR", "level2.txt": "RRR" }],
  ["a line that changes nothing", { "level1.txt": "NetID: dlu/RRR" }],
  ["a second header", { "level1.txt": "1 7,3/W(N;1)//2 7,3/P(E;3)/F" }],
  ["hidden, system and compiled files", { ".old/level1.txt": "RRR", "Thumbs.db": "\0", "Main.class": "\0" }],
  ["a report beside logs that were played", { "level1.txt": "R", "level2.txt": "L", "level3.txt": "R", "a.pdf": "x" }],
])("%s holds nobody", async (_, files) => expect(await holdsOf(files)).toEqual([]));

test("a best case bears its own file's lateness", async () => {
  const { grade } = classOf({ "ann_1_10_level1.txt": "RR", "ann_LATE_1_11_extra.txt": "RRR" });
  expect((await grade()).results.review).toMatchObject([{ scores: [{ level: "level1", mark: 0, best: 5 }] }]);
});

test("a later file that solves another level replaces nothing", async () => {
  const { results } = await classOf({ "ann_1_10_level1.txt": "RRR", "ann_1_11_level1-1.txt": "LLL" }).grade();
  expect(results.review.flatMap(({ levels }) => levels)).toEqual(["level1", "level2"]);
});

test("a solution that was typed into the site is a best case", async () => {
  const stem = "Lab_jo_attempt_2026-03-01-10-00-00";
  const files = { [`${stem}.txt`]: "Submission Field:/RRR//Comments:/None", [`${stem}_level1.txt`]: "R" };
  expect((await classOf(files).grade()).results.review.at(-1).scores[0]).toMatchObject({ level: "level1", best: 10 });
});

test("a student who grades their own work is told what to change", () => {
  const { check } = classOf({ "level1.txt": "Lu/RRR", "level2.txt": "L", "level2_final.txt": "LLL" });
  const { stdout, status } = check("grade assignment.yaml class --single");
  expect([status, stdout]).toEqual([1, expect.not.stringContaining("reviewed")]);
  expect(stdout).toMatch(/To get a mark: without line 1.*start it with ;[\s\S]*To get a mark: keep one of these files/);
});

test("where the download cannot say who was late, the summary does not say that nothing needs review", async () => {
  const { said } = await classOf({ "ann/level1.txt": "RRR", "bo/level1.txt": "RRR" }).grade();
  expect([said.includes("cannot tell who was late"), said.includes("nothing needs review")]).toEqual([true, false]);
});
