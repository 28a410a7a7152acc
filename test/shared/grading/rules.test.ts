// A mark is released only if all that was handed in was understood.
import { describe, expect, test } from "vitest";
import { lab } from "../../support/lab.js";
import { lines } from "../../support/reading.js";
import { unzipped, zipOf } from "../../support/zip.js";

/** `RRR` solves level1, and `LLL` level2. On level3, `R` stores one crate of two, and `RLL` both. */
const ASSIGNMENT = `title: Lab
rules: { pulls: false }
levels:
  - { name: level1, board: one.xsb, points: 10, par: 3, efficiency: 0.5 }
  - { name: level2, board: two.xsb, points: 10 }
  - { name: level3, board: three.xsb, points: 10, partial: 0.5 }
`;
const BOARDS = { one: "########/# @$  .#/########", two: "#######/#.  $@#/#######", three: "#######/#.$@$.#/#######" };
const SOLVED = { "level1.txt": "RRR", "level2.txt": "LLL", "level3.txt": "RLL" };

function classOf(files, assignment = ASSIGNMENT) {
  const texts = Object.entries(files).flatMap(([name, text]) =>
    text === null ? [] : [[name, typeof text === "string" ? lines(text) : text]],
  );
  const space = lab(Object.fromEntries(texts), assignment);
  for (const [name, board] of Object.entries(BOARDS)) space.write(`${name}.xsb`, lines(board));
  return space;
}

/** Ann's questions, each as "codes level mark<best", when these files replace some of her solutions. Null removes one. */
async function holdsOf(files) {
  const own = Object.entries({ ...SOLVED, ...files }).map(([name, text]) => [`ann/${name}`, text]);
  const { results } = await classOf({ ...Object.fromEntries(own), "bo/level1.txt": "RRR" }).grade();
  return results.review.flatMap(({ codes, scores }) =>
    scores.map(({ level, mark, best }) => `${codes} ${level} ${mark}<${best}`),
  );
}
const holds = async (files, ...expected) => expect(await holdsOf(files)).toEqual(expected);

test.each([
  [{ "level1.txt": "P(E;3" }, "not-understood level1 0<10"],
  [{ "level1.txt": "• R/• R/• R?" }, "not-understood level1 0<10"],
  [{ "level1.txt": "" }, "not-understood level1 0<10"],
  [{ "level1.txt": "0 8,3" }, "not-understood level1 0<10"],
  [{ "level1.txt": "Attempt 1/U//Attempt 2/RRR" }, "not-understood level1 10<10"],
  [{ "level1.txt": "R/so far so good/RR" }, "not-understood level1 10<10"],
  [{ "level1.txt": "R/and after that it is RR" }, "not-understood level1 0<10"],
  [{ "level1.txt": "Jane Doe RRR" }, "not-understood level1 0<10"],
  [{ "level1.txt": "{\\rtf1 RRR}" }, "unreadable level1 0<10"],
])("rule 1: the file of %j is not plain", holds);

test.each([
  [{ "level2.txt": "L", "README.md": "It was hard." }, "unmatched-file level2 0<10"],
  [{ "level2.txt": null, "lab.ipynb": "{}" }, "unmatched-file level2 0<10"],
  [{ "level2.txt": null, "level2.txt~": "LLL" }, "unmatched-file level2 0<10"],
  [{ "level2.txt": null, ".level2.txt.swp": "\0" }, "unmatched-file level2 0<10"],
  [{ "level2.txt": null, ".mine.txt": "LLL" }, "unmatched-file level2 0<10"],
  [{ "level2.txt": null, "board.txt": `${BOARDS.two}/4 4 4` }, "unmatched-file level2 0<10"],
  [{ "level2.txt": null, "work.zip": "x" }, "unreadable level2 0<10"],
  [{ "level2.txt": null, "level1.txt": "RRR/And the second is LLL" }, "unmatched-file level2 0<10"],
  // 10 x (0.5 + 0.5 x 3/5)
  [{ "level1.txt": null, "levl1.txt": "lrRRR" }, "unmatched-file level1 0<8"],
])("rule 2: %j has other work", holds);

test.each([
  [{ "level1.txt": "Lu//RRR" }, "other-reading level1 0<10"],
  [{ "level1.txt": "RRU/RRR" }, "other-reading level1 0<10"],
  [{ "level1.txt": "ddd" }, "other-reading level1 0<10"],
  [{ "level1.txt": "lr//RRR" }, "other-reading level1 8<10"],
  [{ "level3.txt": "Du/right" }, "other-reading level3 0<2.5"],
  [{ "level3.txt": "R/Lu" }, "other-reading level3 0<2.5"],
  [{ "level1.txt": "LLL", "level2.txt": "RRR" }, "unmatched-file level1 0<10", "unmatched-file level2 0<10"],
  [{ "level1.txt": "RRRR/LLL", "level2.txt": null }, "unmatched-file level2 0<10"],
  [{ "level1.txt": "l/r/".repeat(5000) }, "not-understood level1 0<10"],
])("rule 3: a part of %j may earn more", holds);

test.each([
  [{ "level2.txt": "L", "level2_old.txt": "LLL" }, "rival-files level2 0<10"],
  [{ "level2.txt": null, "level2_a.txt": "L", "level2_final.txt": "LLL" }, "rival-files level2 null<10"],
  [{ "level1.txt": "lrRRR", "level1.png": "\0" }, "unmatched-file level1 8<10"],
])("rule 4: another of %j could earn more", holds);

test.each([
  ["a walk into a wall, between a name and a date", { "level1.txt": "Jane R. Doe/RRU/26.12.2026" }],
  ["one illegal move before a solution", { "level1.txt": "2 8,3/W(N;1)/P(E;3)/F" }],
  [
    "an unfinished, a missing and a long level",
    { "level1.txt": "lrRRR", "level2.txt": null, "level3.txt": "u1234567/R" },
  ],
  ["labels and comments between the moves", { "level1.txt": "First:/R ; so far/Part 2/RR" }],
  ["several logs that all solve", { "level1.txt": "Solution/lrRRR//Solution/RRR" }],
  ["other work beside solved levels", { "report.pdf": "\0", "level1_final.txt": "U", "level1.png": "\0" }],
  [
    "what a system, an editor or a compiler leaves",
    { "level2.txt": "L", "level2.txt~": "LLL", ".idea/a.xml": "x", "Thumbs.db": "\0", "Main.class": "\0" },
  ],
  ["an empty file, and a board", { "level2.txt": "L", "notes.txt": "", "board.txt": `Level two//${BOARDS.two}` }],
])("%s holds nobody", (_, files) => holds(files));

test("course moves with no header, a closing full stop, any extension or none, and a jar are all read", async () => {
  const jar = await zipOf({ "level3.md": "RLL", "META-INF/MANIFEST.MF": "x" });
  const { grade } = classOf({ "ann/level1": "P(E;3)", "ann/Level 2.dat": "LLL.", "ann/mine.jar": jar, "bo.jar": jar });
  expect(await grade()).toMatchObject({ held: [], totals: { ann: 30, bo: 10 } });
});

test("what came in the pack is no work, until a student writes in it", async () => {
  const { grade, check, write, path } = classOf({ "ann/level1.txt": "RRR", "bo/level1.txt": "RRR" });
  check("pack assignment.yaml --for students --output class/ann/pack.zip");
  expect((await grade()).held).toEqual([]);
  write("class/bo/README.md", `${(await unzipped(path("class/ann/pack.zip")))["README.md"]}\nLLL`);
  expect((await grade()).held).toEqual(["bo unmatched-file"]);
});

describe("rule 6", () => {
  const sheet = "Last Name,Username,Lab\nA,ann,\nB,bo,\nC,cy,\n";
  const both = { "ann/level1.txt": "RRR", "bo/level1.txt": "RRR" };

  test("a loose file is listed, and whoever has no file gets their 0 once that is settled", async () => {
    const { grade, read, write } = classOf({ ...both, "notes.txt": "x", "Thumbs.db": "\0" });
    expect(await grade({ sheet })).toMatchObject({
      totals: { ann: 10, cy: null },
      results: { review: [{ id: null, files: ["notes.txt"] }] },
    });
    write("mine.csv", read("out/review.csv").replace("\n,,,", "\n,,,accept"));
    expect(await grade({ sheet, overrides: "mine.csv" })).toMatchObject({ held: [], totals: { cy: 0 } });
  });

  test("nobody gets 0 for nothing before the deadline", async () => {
    const { grade } = classOf(both, `due: 2999-01-01 12:00\ntimezone: UTC\n${ASSIGNMENT}`);
    expect((await grade({ sheet })).held).toEqual(["cy not-in-download"]);
  });

  test("in Canvas, a missing level is held beside a file that was handed in again", async () => {
    const { results } = await classOf({ "ann_1_10_level1-1.txt": "RRR", "bo_2_11_level-1.txt": "RRR" }).grade();
    expect(results.review).toMatchObject([{ id: "1", code: "not-in-download", levels: ["level2", "level3"] }]);
  });
});

test("an attempt that the site says was replaced counts under no rule", async () => {
  const stem = (day) => `Lab_jo_attempt_2026-03-0${day}-10-00-00`;
  const files = {
    [`${stem(1)}_level1.txt`]: "P(E;3",
    [`${stem(2)}_level1.txt`]: "RRR",
    [`${stem(3)}_level1.txt`]: "R",
  };
  expect(await classOf(files).grade()).toMatchObject({ held: [], totals: { jo: 0 } });
});

test("text that was typed into the site is other work, and is shown", async () => {
  const { grade, read } = classOf({ "ann_1_text.html": "<html><body><p>go east</p></body></html>" });
  expect((await grade()).held).toEqual(["1 unmatched-file"]);
  expect(JSON.parse(read("out/index.html")).review.open[0].forms[0].causes[0].excerpt.lines).toEqual([[1, "go east"]]);
});

test("a best case bears its own file's lateness", async () => {
  const files = { "ann_1_8_level2.txt": "LLL", "ann_1_9_level3.txt": "RLL", "ann_LATE_1_11_extra.txt": "RRR" };
  const { results } = await classOf(files, `late: 0.5\n${ASSIGNMENT}`).grade();
  expect(results.review).toMatchObject([
    { scores: [{ level: "level1", mark: 0, best: 5, file: "ann_LATE_1_11_extra.txt" }] },
  ]);
});

test("the summary groups holds by cause, shows the line in question, and says when one line would settle many", async () => {
  const files = ["a", "b", "c", "d"].flatMap((id) => [
    [`${id}/level1.txt`, "RRR"],
    [`${id}/level2.txt`, "LLL"],
    [`${id}/README.md`, "Hi"],
  ]);
  const { said } = await classOf({ ...Object.fromEntries(files), "e/level1.txt": "Lu/RRR" }).grade();
  expect(said).toMatch(
    /README.md \(4\)\n[\s\S]*and 1 more[\s\S]*\n +1 \| Lu\n[\s\S]*4 holds are for README.md: add it to ignore/,
  );
});

test("a student who grades their own work gets the mark as computed, and is told what would be held", () => {
  const { check } = classOf({ "level1.txt": "Lu/RRR", "level2.txt": "LLL", "level3.txt": "R", "a.pdf": "\0" });
  const { stdout, status } = check("grade assignment.yaml class --single");
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/would hold .*without line 1[\s\S]*would hold .*a.pdf[\s\S]*Total: 12.5\/30/),
  ]);
});
