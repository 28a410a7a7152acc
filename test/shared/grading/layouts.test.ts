import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  BEST,
  BOARD,
  each,
  FIRST,
  FULL,
  gradeOf,
  HALF,
  HALVED,
  ILLEGAL,
  LONG,
  lab,
  NONE,
  ONE_LEVEL,
} from "../../support/lab.js";
import { zipOf } from "../../support/zip.js";

const MIXED = "illegal 0, solved 18.86 = 18.86";
const PART = "missing 0, unfinished 5 = 5";
const ZIP = await zipOf({ "level1.txt": BEST });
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
      "submission_9/README.md": "",
    },
    { "0071": FULL, 72: FULL, "bo@uni.example": MIXED, 73: NONE },
  ],
};

test.each(Object.entries(LAYOUTS))(
  "a %s class gets the same marks however it is wrapped",
  async (name, [files, marks]) => {
    const { grade, write, read } = lab(files, name === "Canvas" ? HALVED : undefined);
    const layout = name === "plain" ? "{id}" : name.toLowerCase();
    expect(await grade()).toMatchObject({ held: [], marks, results: { layout } });
    const fromFolder = read("out/results.json");
    const zip = await zipOf(Object.entries(files).reverse());
    write("class.zip", zip);
    write(
      "wrapped.zip",
      await zipOf(Object.entries(files).map(([name, content]) => [`CS101/spring/${name}`, content])),
    );
    write(
      "downloads/gradebook_2026_101_lab.zip".replace(name === "plain" ? /gradebook.*lab/ : /^$/, "submissions"),
      zip,
    );
    write("twice.zip", await zipOf({ "all/submissions.zip": zip }));
    for (const download of ["class.zip", "wrapped.zip", "downloads", "twice.zip"])
      expect([(await grade({ download })).held, read("out/results.json")]).toEqual([[], fromFolder]);
    expect((await grade({ download: "wrapped.zip", layout })).marks).toEqual(marks);
  },
);

test("names and lateness come from the download", async () => {
  const people = async (layout) =>
    (await gradeOf(LAYOUTS[layout][0])).results.students.map(({ name, late }) => (late ? `${name} late` : name));
  expect(await Promise.all(["Canvas", "Moodle", "Blackboard", "Gradescope"].map(people))).toEqual([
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
  [["ann/lab3/level1.txt"]],
])("%j is a class of one", async (names) => {
  expect(Object.keys((await gradeOf(each(BEST, ...names))).marks)).toEqual(["ann"]);
});

describe("where two readings are plausible, it asks, and the flag that it shows settles it", () => {
  const level1 = (...folders) => each(BEST, ...folders.map((folder) => `${folder}/level1.txt`));
  test.each([
    ["sections", level1("secA/ada", "secA/bo", "secB/cy", "secB/di"), "*/{id}", "ada bo cy di"],
    ["sections of one", level1("secA/alice", "secB/carol"), "*/{id}", "alice carol"],
    ["wrapped sections", level1("all/mon/ada", "all/mon/bo", "all/fri/cy", "all/fri/di"), "*/{id}", "ada bo cy di"],
    [
      "terms and sections",
      level1("x/a/ada", "x/a/bo", "x/b/cy", "x/b/di", "y/c/ed", "y/c/fi", "y/d/gu", "y/d/hy"),
      "*/*/{id}",
      "ada bo cy di ed fi gu hy",
    ],
    ["sections of zips", each(ZIP, "mon/ada.zip", "mon/bo.zip", "fri/cy.zip"), "*/{id}", "ada bo cy"],
    ["zipped sections", { "mon.zip": level1("ada", "bo"), "fri.zip": level1("cy", "di") }, "*/{id}", "ada bo cy di"],
    ["a wrapper or a student", level1("spring/ann"), "*/{id}", "ann"],
    ["a folder for each level", each(BEST, "level1/ada.txt", "level1/bo.txt"), "*/{id}", "ada bo"],
    ["numbered zips", each(ZIP, "cs_101_1001_ada.zip", "cs_101_1002_bo.zip"), "{id}", "cs_101_1001_ada cs_101_1002_bo"],
    ["zips that share a number", each(ZIP, "ann_3_1_x.zip", "bo_3_2_x.zip"), "{id}", "ann_3_1_x bo_3_2_x"],
    ["loose files", each(BEST, "level1_ada.txt", "level1_bo_lee.txt"), "*_{id}", "ada bo_lee"],
    ["loose files, name first", each(BEST, "ada_lee-level1.txt", "bo-level1.sol"), "{id}-*", "ada_lee bo"],
    [
      "wrapped loose files",
      each(BEST, "all/level_1_ada.txt", "all/level_1_bo.txt", "all/level_1_cy.txt"),
      "*_*_{id}",
      "ada bo cy",
    ],
    ["a site's files and a folder", { ...level1("ada"), "bo_12_34_level1.txt": BEST }, "canvas", "12 ada"],
  ])("%s", async (_, files, layout, ids) => {
    for (const [name, content] of Object.entries(files))
      if (content.constructor === Object) files[name] = await zipOf(content);
    const { grade, has } = lab(files);
    const { refusal } = await grade();
    expect([refusal, has("out")]).toEqual([
      expect.stringContaining(`--layout ${layout === "canvas" ? layout : `'${layout}'`}`),
      false,
    ]);
    const { marks, results } = await grade({ layout });
    expect([Object.keys(marks).join(" "), results.layout]).toEqual([ids, layout]);
    for (const { levels } of results.students) expect(levels[0].status).toBe("solved");
  });

  test("a file for each student, with one level", async () => {
    const { grade } = lab({ "ada.txt": BEST, "bo.sol": ILLEGAL, "README.txt": "Hello" }, ONE_LEVEL);
    expect((await grade()).refusal).toMatch(/'\{id\}' +2 students: ada and bo\n +--single/);
    expect(await grade({ layout: "{id}" })).toMatchObject({ held: ["null no-owner"], totals: { ada: 10, bo: 0 } });
  });
});

describe("--layout", () => {
  test("keeps an id apart from the level's name, and holds whoever a file that fits no pattern may be from", async () => {
    const files = { "level1_2.txt": BEST, "level2_2.txt": LONG, "level1_bo.txt": BEST, "level2_bo.sol": BEST };
    expect(await gradeOf(files, { layout: "level*_{id}.txt" })).toMatchObject({
      totals: { 2: 28.86, bo: null },
      held: ["null no-owner", "bo no-owner"],
    });
    expect((await gradeOf(each(BEST, "ada_level1_final.txt", "ada_level2.txt"), { layout: "{id}_*" })).marks).toEqual({
      ada: FULL,
    });
  });

  test.each([
    ["*/{id}", ["one/ada/src/level1.txt", "one/bo/src/level1.txt"]],
    ["lab3-{id}", ["lab3-ada/level1.txt", "lab3-bo/a/level1.txt"]],
    ["{id}/", ["ada/x/level1.txt", "bo/y/level1.txt"]],
  ])("%s reads %j", async (layout, names) => {
    expect((await gradeOf(each(BEST, ...names), { layout })).marks).toEqual({ ada: FIRST, bo: FIRST });
  });

  test.each([
    ["d2l", "neither a site nor a pattern"],
    ["{id}_{id}", "one {id}"],
    ["x-{id}", "fits --layout"],
  ])("%s is refused", async (layout, message) => {
    expect((await gradeOf({ "ada/level1.txt": BEST }, { layout })).refusal).toContain(message);
  });
});

describe("nobody is lost or merged", () => {
  test("folders that most students have, or that hide nothing, raise no question", async () => {
    const files = each(BEST, ...["ada", "bo"].flatMap((id) => [`${id}/easy/level1.txt`, `${id}/hard/level2.txt`]));
    expect(await gradeOf({ ...files, ".idea/a.xml": "" })).toMatchObject({
      held: [],
      marks: { ada: FULL, bo: FULL },
    });
    expect(Object.keys((await gradeOf(each(ZIP, "ann_2026_03_01.zip", "bo_2026_10_11_final.zip"))).marks)).toEqual([
      "ann_2026_03_01",
      "bo_2026_10_11_final",
    ]);
  });

  test("the assignment's own folders are no students", async () => {
    const { grade, write } = lab({ "ada/level1.txt": BEST, "levels/room.xsb": BOARD });
    write("class/a.yaml", ONE_LEVEL);
    expect((await grade({ assignment: "class/a.yaml" })).totals).toEqual({ ada: 10 });
  });

  test.each([
    [{ "level1.txt": BEST }, "null no-owner"],
    [{ "jo.txt": BEST }, "null no-owner"],
    [{ "late/di/level1.txt": BEST }, "late unclear-student"],
    [{ "Ada (1).zip": ZIP }, "Ada (1) unclear-student,ada unclear-student"],
    [each(BEST, "pair/ed/level1.txt", "pair/fi/level1.txt"), "pair several-students"],
    [each(BEST, "more/ed_11_1_level1.txt", "more/fi_12_2_level2.txt"), "more several-students"],
  ])("%j among plain folders is held", async (more, held) => {
    const files = each(BEST, "ada/level1.txt", "bo/level1.txt", "cy/level1.txt");
    expect((await gradeOf({ ...files, ...more })).held.join()).toBe(held);
  });

  test.each([
    ["di", "late/di/level1.txt"],
    ["di.lee", "emailed/level1_Di.Lee.txt"],
    ["di_lee", "di_lee_level1.txt"],
  ])("%s gets no 0 while their work may be %s", async (id, path) => {
    const { grade, read } = lab(each(BEST, "ada/level1.txt", "bo/level1.txt", "cy/level1.txt", path));
    const sheet = `Last Name,Username,Lab 3\nA,ada,\nB,bo,\nC,cy,\nD,${id},\nE,ed,\n`;
    expect((await grade({ sheet })).held).toContain(`${id} no-owner`);
    expect(read("out/gradebook.csv")).toBe("Username,Lab 3\nada,10\nbo,10\ncy,10\n");
  });

  test("a level's name with numbers after it is no second student in a folder", async () => {
    const files = each(BEST, "ada/level1_1_2_final.txt", "ada/cs_101_2_level2.txt", "bo/level1.txt");
    expect(await gradeOf(files)).toMatchObject({ held: [], totals: { ada: 30, bo: 10 } });
  });

  test("a student on the roster gets no 0 while a file may be theirs, and is found in any case", async () => {
    const files = each(BEST, "JDoe/level1.txt", "cy.txt", "di.docx", "ed_fi/level1.txt");
    const sheet = `Student,ID,SIS Login ID\n${["jdoe", "cy", "di", "ed", "fi", "gu"].map((id, row) => `S,${row},${id}\n`).join("")}`;
    expect((await gradeOf(files, { sheet })).totals).toEqual({
      JDoe: 10,
      ...each(null, "cy", "di", "ed", "fi", "gu", "ed_fi"),
    });
    expect((await gradeOf({ "lab3-jdoe/level1.txt": BEST }, { sheet })).refusal).toContain("--layout 'lab3-{id}'");
  });

  test("a folder beside the zip that it came from is not graded twice", async () => {
    const files = { "all.zip": await zipOf({ "a_1_2_level1.txt": BEST }), "all/a_1_2_level1.txt": BEST };
    expect((await gradeOf(files)).refusal).toContain("may each be the whole class");
  });

  test.each([
    ["Shift-JIS", ["\x95\x5c\x88\xea/level1.txt", "\x95\x5c\x93\xf1/level1.txt"]],
    ["Big5", ["\xb3\x5c\xa4\x40/level1.txt", "\xb3\x5c\xa4\x47/level1.txt"]],
    ["Shift-JIS between backslashes", ["\x95\x5c\x88\xea\\level1.txt", "\x88\xea\x95\x5c\\level1.txt"]],
    ["a code page between backslashes", ["Jos\x82\\level1.txt", "Anna\\level1.txt"]],
  ])("names in %s stay apart", async (_, names) => {
    const stand = (index) => `${index}`.repeat(names[index].length);
    let zip = (await zipOf(each(BEST, stand(0), stand(1)))).toString("latin1");
    for (const index of [0, 1]) zip = zip.replaceAll(stand(index), names[index]);
    const { grade, write } = lab();
    // Without the flag that says that the names are UTF-8.
    write("class.zip", Buffer.from(zip.replace(/(?<=PK\cA\cB.{5}|PK\cC\cD.{3})\cH/gs, "\0"), "latin1"));
    expect(Object.values((await grade({ download: "class.zip" })).marks)).toEqual([FIRST, FIRST]);
  });
});

describe("one bad submission costs its own row only", () => {
  const GOOD = { "zed/level1.txt": BEST, "zed/level2.txt": BEST };
  const UNKNOWN = "missing null, missing null = null";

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
      const graded = await grade({ download: from });
      expect(graded.held.filter((held) => held.endsWith("unreadable"))).toEqual(
        ["cut", "deep", "flipped", "huge", "long", "many", "odd"].map((id) => `${id} unreadable`),
      );
      expect(graded).toMatchObject({
        marks: {
          zed: FULL,
          cut: UNKNOWN,
          deep: UNKNOWN,
          flipped: "error null, missing null = null",
          huge: "malformed null, solved 20 = null",
          long: "malformed null, unfinished null = null",
          many: "malformed null, solved 20 = null",
          odd: "malformed null, malformed null = null",
          easy: "malformed null, illegal 0 = null",
        },
      });
    }
  });

  test("a path that leads out of a zip is only a name", async () => {
    const { grade, write, folder } = lab();
    const zip = await zipOf({ ...GOOD, "xx/xx/level1.txt": BEST, "ann/xx/xx/level1.txt": BEST });
    write("class.zip", Buffer.from(zip.toString("latin1").replaceAll("xx/xx", "../.."), "latin1"));
    expect(await grade({ download: "class.zip" })).toMatchObject({
      marks: { zed: FULL, ann: "solved 10, missing 0 = 10" },
      results: { unmatched: ["../../level1.txt"] },
    });
    expect(readdirSync(folder).sort()).toEqual(["assignment.yaml", "class.zip", "levels", "out", "solutions"]);
  });

  test.skipIf(process.platform !== "linux")("a link out is not followed, and a name need not be UTF-8", async () => {
    const { grade, path } = lab({ ...GOOD, "ann/mine/best.dat": BEST });
    symlinkSync(path("solutions/level2.txt"), path("class/ann/level2.txt"));
    symlinkSync("mine/best.dat", path("class/ann/level1.txt"));
    symlinkSync(path("solutions"), path("class/bo"));
    mkdirSync(Buffer.from(path("class/Jos\xe9"), "latin1"));
    writeFileSync(Buffer.from(path("class/Jos\xe9/level1.txt"), "latin1"), BEST);
    expect((await grade()).marks).toEqual({
      zed: FULL,
      ann: "solved 10, error null = null",
      bo: UNKNOWN,
      José: "solved 10, missing 0 = 10",
    });
  });
});
