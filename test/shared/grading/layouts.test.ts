import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ASSIGNMENT, BEST, BOARD, HALF, ILLEGAL, LONG, lab } from "../../support/lab.js";
import { zipOf } from "../../support/zip.js";

// By the formula: LONG on level2 is 20 x (0.8 + 0.2 x 5/7) = 18.857; HALF is 20 x 0.5 x 1/2 = 5.
const FULL = "solved 10, solved 20 = 30";
const MIXED = "illegal 0, solved 18.86 = 18.86";
const PART = "missing 0, unfinished 5 = 5";
const NONE = "missing 0, missing 0 = 0";
const ONE_LEVEL = ASSIGNMENT.slice(0, ASSIGNMENT.indexOf("  - name: level2"));
const submitters = (folder, ...people) =>
  `${folder}:\n  :submitters:\n${people.map(([name, email, sid]) => `  - :name: ${name}\n    :email: ${email}\n    :sid: ${sid}\n`).join("")}`;

const LAYOUTS = {
  plain: [
    {
      "ann/src/deep/Level 1.txt": BEST,
      "ann/ann_level_2.sol": BEST,
      "ann/.git/level1.txt": ILLEGAL,
      "ann/node_modules/x/level2.txt": ILLEGAL,
      "ann/levels/level1.txt": BOARD,
      "ann/._level1.txt": "\0",
      "bo.zip": await zipOf({
        "work/level1.txt.txt": ILLEGAL,
        "work/level2 (2).lurd": LONG,
        "__MACOSX/work/level1.txt": "x",
      }),
      "cy/level2.txt": Buffer.from(`\ufeff${HALF}`, "utf16le"),
      "di/.DS_Store": "x",
    },
    { ann: FULL, bo: MIXED, cy: PART, di: NONE },
  ],
  Canvas: [
    {
      "annlee_11_901_level1.txt": ILLEGAL,
      "annlee_11_911_level1-2.txt": BEST,
      "annlee_11_902_level2.txt": BEST,
      "bo_de_vries_12_903_lab-3.zip": await zipOf({ "level1.txt": BEST }),
      "bo_de_vries_12_913_lab-3-1.zip": await zipOf({ "level1.txt": ILLEGAL, "level2.txt": LONG }),
      "cy_LATE_13_904_2026_level2.txt": LONG,
    },
    { 11: FULL, 12: MIXED, 13: "missing 0, solved 9.43 = 9.43" },
  ],
  Moodle: [
    {
      "Ann Lee_21_assignsubmission_file_/level1.txt": BEST,
      "Ann Lee_21_assignsubmission_file_/level2.txt": BEST,
      "Bo Ström_22_assignsubmission_file/all.zip": await zipOf({ "level1.txt": ILLEGAL, "level2.txt": LONG }),
      "Cy_23_assignsubmission_file_level2.txt": HALF,
    },
    { 21: FULL, 22: MIXED, 23: PART },
  ],
  Blackboard: [
    {
      "Lab_3_a_lee_attempt_2026-03-01-10-15-00.txt":
        "Name: Ann Lee (a_lee)\nSubmission Field:\nThere is no student submission text data for this assignment.",
      "Lab_3_a_lee_attempt_2026-03-01-10-15-00_level1.txt": ILLEGAL,
      "Lab_3_a_lee_attempt_2026-03-01-10-15-00_level2.txt": BEST,
      "Lab_3_a_lee_attempt_2026-03-02-09-00-00_level1.txt": BEST,
      "Lab_3_bo_attempt_2026-03-01-11-00-00_level1.txt": ILLEGAL,
      "Lab_3_bo_attempt_2026-03-01-11-00-00_level2.txt": LONG,
      "Lab_3_cy_attempt_2026-03-01-12-00-00_level2.txt": HALF,
    },
    { a_lee: FULL, bo: MIXED, cy: PART },
  ],
  Gradescope: [
    {
      "submission_metadata.yml": `---\n${submitters("submission_7", ["Ann", "ann@uni.example", "0071"], ["Al", "al@uni.example", "72"])}${submitters("submission_8", ["!binary Sm9zw6k=", "bo@uni.example", ""])}${submitters("submission_9", ["Cy", "cy@uni.example", "'73'"])}`,
      "submission_7/level1.txt": BEST,
      "submission_7/level2.txt": BEST,
      "submission_8/level1.txt": ILLEGAL,
      "submission_8/level2.txt": LONG,
    },
    { "0071": FULL, 72: FULL, "bo@uni.example": MIXED, 73: NONE },
  ],
};

test.each(Object.entries(LAYOUTS))(
  "a %s class gets the same marks as a folder, a zip, and a zip with a wrapping folder",
  async (_, [files, marks]) => {
    const { grade, write, read } = lab(files);
    expect(grade()).toMatchObject({ status: 0, results: { unmatched: [] } });
    const fromFolder = read("out/results.json");
    expect(grade().marks).toEqual(marks);
    write("class.zip", await zipOf(Object.entries(files).reverse()));
    write(
      "wrapped.zip",
      await zipOf(Object.entries(files).map(([name, content]) => [`CS101/spring/${name}`, content])),
    );
    for (const zip of ["class.zip", "wrapped.zip"])
      expect([grade("", zip).status, read("out/results.json")]).toEqual([0, fromFolder]);
  },
);

test("names and lateness come from the download", () => {
  const people = (layout) =>
    lab(LAYOUTS[layout][0])
      .grade()
      .results.students.map(({ name, late }) => (late ? `${name} late` : name));
  expect(["Canvas", "Moodle", "Blackboard", "Gradescope"].map(people)).toEqual([
    ["annlee", "bo_de_vries", "cy late"],
    ["Ann Lee", "Bo Ström", "Cy"],
    ["Ann Lee", "bo", "cy"],
    ["Ann", "Al", "Cy", "José"],
  ]);
});

test.each([
  [["ann/level1.txt"]],
  [["ann/src/level1.txt", "ann/docs/a.md"]],
  [["ann/part1/level1.txt", "ann/part2/level2.txt"]],
  [["ann/level1/level1.txt", "ann/level2/level2.txt"]],
  [["ann/level1.txt", "ann/old/level1.txt", "ann/backup/level1.txt"]],
  [["lab3/ann/level1.txt"]],
])("%j is a class of one", (names) => {
  expect(Object.keys(lab(Object.fromEntries(names.map((name) => [name, BEST]))).grade().marks)).toEqual(["ann"]);
});

describe("nothing is guessed in silence", () => {
  const gradeOf = (files, assignment) => {
    const { status, marks, results } = lab(files, assignment).grade();
    return {
      status,
      marks,
      review: results.review.map(({ id, reason }) => `${id}: ${reason}`).join("\n"),
      unmatched: results.unmatched,
    };
  };
  const needing = (text) => ({ status: 1, review: expect.stringContaining(text) });

  test("two files that differ are ambiguous, and two that differ only as saved are not", () => {
    const files = {
      "ann/level1.txt": BEST,
      "ann/old/level1.txt": LONG,
      "bo/level1.txt": BEST,
      "bo/level1 (1).txt": BEST.replaceAll("\n", " \r\n"),
    };
    expect(gradeOf(files)).toMatchObject({
      ...needing("ann: level1 is ambiguous"),
      marks: { ann: "ambiguous null, missing 0 = null", bo: "solved 10, missing 0 = 10" },
    });
  });

  test("a Canvas resubmission does not beat a later file of another name", () => {
    expect(gradeOf({ "a_1_101_level1-1.txt": ILLEGAL, "a_1_201_my_level1.txt": BEST }).marks).toEqual({
      1: "ambiguous null, missing 0 = null",
    });
  });

  test("an unmatched file is listed, and needs review if it may have been meant", () => {
    const whole = { "ann/level1.txt": BEST, "ann/level2.txt": ILLEGAL, "ann/notes.md": "x", "index.html": "x" };
    expect(gradeOf(whole)).toMatchObject({ status: 0, unmatched: ["ann/notes.md", "index.html"] });
    expect(gradeOf({ ...whole, "bo/levl1.txt": BEST })).toMatchObject(
      needing("bo: level1 is missing, and 1 file matched no level: bo/levl1.txt"),
    );
    expect(gradeOf({ ...whole, "ann/level2_final.txt": BEST })).toMatchObject(needing("ann: level2 is illegal"));
    expect(gradeOf({ ...whole, "level1.txt": BEST })).toMatchObject(needing("nothing says whose"));
    expect(gradeOf({ ...whole, "bo.rar": "x" })).toMatchObject({ ...needing("bo.rar"), marks: { bo: NONE } });
    expect(
      gradeOf(
        { "L_jo_attempt_2026-03-01-10-00-00_level1.txt": ILLEGAL, "L_jo_attempt_2026-03-02-10-00-00_work.rar": "x" },
        ONE_LEVEL,
      ),
    ).toMatchObject(needing("work.rar"));
  });

  test("with one level, a student's only text file matches", () => {
    const files = {
      "ann/mine.txt": BEST,
      "ann/board.txt": BOARD,
      "ann/a.pdf": "x",
      "bo/a.txt": BEST,
      "bo/b.txt": BEST,
      "c_1_2_x.txt": ILLEGAL,
      "c_1_3_x-1.txt": BEST,
    };
    expect(gradeOf(files, ONE_LEVEL).marks).toEqual({
      ann: "solved 10 = 10",
      bo: "missing 0 = 0",
      1: "solved 10 = 10",
    });
  });

  test("a clone's copy of the solution earns nothing", () => {
    const files = {
      "ann/solutions/level2.txt": "RRRUU",
      "ann/assignment.yaml": ASSIGNMENT,
      "bo/solutions/level2.txt": LONG,
    };
    expect(gradeOf(files)).toMatchObject({
      ...needing("ann: level2 is missing, but for a copy"),
      marks: { ann: NONE, bo: "missing 0, solved 18.86 = 18.86" },
    });
  });

  test("a board with text that is no moves needs review, and a hidden folder hides no wrapper", () => {
    expect(gradeOf({ "ann/level1.txt": `${BOARD}go right\nthen up\n` })).toMatchObject(
      needing("does not read as moves"),
    );
    expect(
      Object.keys(gradeOf({ ".idea/a.xml": "", "all/ann/level1.txt": BEST, "all/bo/level1.txt": BEST }).marks),
    ).toEqual(["ann", "bo"]);
  });

  test("students who seem to share an id stay apart", async () => {
    const zip = await zipOf({ "level1.txt": BEST });
    expect(Object.keys(gradeOf({ "ann_2026_03_01.zip": zip, "bo_2026_03_02.zip": zip }).marks)).toEqual([
      "ann_2026_03_01",
      "bo_2026_03_02",
    ]);
    expect(gradeOf({ "ann_3_1_x.zip": zip, "bo_3_2_x.zip": zip })).toMatchObject({
      ...needing("also have the id 3"),
      marks: { ann_3: expect.anything(), bo_3: expect.anything() },
    });
    expect(Object.keys(gradeOf({ "ann_2026_10_11.zip": zip }).marks)).toEqual(["ann_2026_10_11"]);
    expect(gradeOf({ "lab_3_1001_ann.zip": zip, "lab_3_1002_bo.zip": zip })).toMatchObject(
      needing("one student or several"),
    );
    const metadata =
      submitters("submission_1", ["A", "a@x.example", "N/A"]) + submitters("submission_2", ["B", "b@x.example", "N/A"]);
    expect(
      Object.keys(gradeOf({ "submission_metadata.yml": metadata, "submission_3/level1.txt": BEST }).marks),
    ).toEqual(["a@x.example", "b@x.example", "submission_3"]);
  });

  test("a download that was taken for a student, and a typed answer, need review", async () => {
    expect(gradeOf({ "all.zip": await zipOf(LAYOUTS.Canvas[0]) })).toMatchObject(needing("a download of 3 students"));
    expect(gradeOf({ "L_jo_attempt_2026-03-01-10-00-00.txt": "Submission Field:\nRRRUU" })).toMatchObject(
      needing("jo: typed something"),
    );
    expect(gradeOf({ "jo_31_text.html": "RRRUU" })).toMatchObject(needing("31: level1 is missing"));
  });
});

describe("one bad submission costs its own row only", () => {
  const GOOD = { "zed/level1.txt": BEST, "zed/level2.txt": BEST };
  const UNKNOWN = "error null, error null = null";

  test("be it corrupt, nested, huge or not text", async () => {
    const stored = await zipOf({ "level1.txt": BEST }, { compress: false });
    const flipped = Buffer.from(stored.toString("latin1").replace("P(E;3)", "P(E;2)"), "latin1");
    const files = {
      ...GOOD,
      "cut.zip": stored.subarray(0, 60),
      "flipped.zip": flipped,
      "deep.zip": await zipOf({ "b.zip": await zipOf({ "c.zip": stored }) }),
      "huge/level1.txt": BEST.padEnd(4 * 2 ** 20 + 1),
      "huge/level2.txt": BEST.padEnd(4 * 2 ** 20),
      "long/level1.txt": "2500001(ud)",
      "long/level2.txt": "2500000(ud)",
      "many/level1.txt": "RRRUU\nxy\n".repeat(10_001),
      "many/level2.txt": "RRRUU\nxy\n".repeat(10_000),
      "odd/level1.txt": "{\\rtf1 x}",
      "odd/level2.txt": "",
      "easy/level1.txt": "#####\n#@$.#\n#####\nR",
      "easy/level2.txt": "2 7,6 P(E;1) L(W;1)",
    };
    const { grade, write } = lab(files);
    write("class.zip", await zipOf(files));
    for (const from of ["class", "class.zip"]) {
      expect(grade("", from)).toMatchObject({
        status: 1,
        marks: {
          zed: FULL,
          cut: UNKNOWN,
          deep: UNKNOWN,
          flipped: "error null, missing 0 = null",
          huge: "malformed 0, solved 20 = 20",
          long: "malformed 0, unfinished 0 = 0",
          many: "malformed 0, solved 20 = 20",
          odd: "malformed 0, malformed 0 = 0",
          easy: "malformed 0, illegal 0 = 0",
        },
      });
    }
  });

  test("a path that leads out of a zip is only a name", async () => {
    const { grade, write, folder } = lab();
    const zip = await zipOf({ ...GOOD, "xx/xx/level1.txt": BEST, "ann/xx/xx/level1.txt": BEST });
    write("class.zip", Buffer.from(zip.toString("latin1").replaceAll("xx/xx", "../.."), "latin1"));
    expect(grade("", "class.zip")).toMatchObject({
      marks: { zed: FULL, ann: "solved 10, missing 0 = 10" },
      results: { unmatched: ["../../level1.txt"] },
    });
    expect(readdirSync(folder).sort()).toEqual(["assignment.yaml", "class.zip", "levels", "out", "solutions"]);
  });

  test.skipIf(process.platform !== "linux")("a link out is not followed, and a name need not be UTF-8", () => {
    const { grade, path } = lab({ ...GOOD, "ann/mine/best.dat": BEST });
    symlinkSync(path("solutions/level2.txt"), path("class/ann/level2.txt"));
    symlinkSync("mine/best.dat", path("class/ann/level1.txt"));
    symlinkSync(path("solutions"), path("class/bo"));
    mkdirSync(Buffer.from(path("class/Jos\xe9"), "latin1"));
    writeFileSync(Buffer.from(path("class/Jos\xe9/level1.txt"), "latin1"), BEST);
    expect(grade().marks).toEqual({
      zed: FULL,
      ann: "solved 10, error null = null",
      bo: UNKNOWN,
      José: "solved 10, missing 0 = 10",
    });
  });
});
