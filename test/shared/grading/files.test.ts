import { describe, expect, test } from "vitest";
import {
  ASSIGNMENT,
  BEST,
  BOARD,
  each,
  FIRST,
  FULL,
  gradeOf,
  HALF,
  ILLEGAL,
  LONG,
  lab,
  ONE_LEVEL,
} from "../../support/lab.js";
import { zipOf } from "../../support/zip.js";

/** Ann's marks and holds, when these are her files. */
async function ann(files, flags, assignment) {
  const inFolder = Object.entries(files).map(([name, content]) => [`ann/${name}`, content]);
  const { marks, results, refusal } = await gradeOf(
    { ...Object.fromEntries(inFolder), "zed/level1.txt": BEST },
    flags,
    assignment,
  );
  return { mark: marks?.ann ?? refusal, codes: results?.review.map(({ code }) => code), review: results?.review[0] };
}

test.each([
  [{ "level1.txt": BEST, "level1_attempt1.txt": ILLEGAL, "level1.txt~": "x" }, FIRST],
  [{ "level1_solution.txt": BEST, "Level02 final.sol": BEST }, FULL],
  [{ "level1/moves.txt": BEST, "level2.zip": await zipOf({ "out.txt": BEST }) }, FULL],
  [{ "level1.txt": BEST, "level1 (1).txt": `// mine\r\n${BEST.toLowerCase().replaceAll("\n", " \r\n")}` }, FIRST],
  [{ "level1.txt": BEST, "level1_old.txt": ILLEGAL, "level1_b.txt": LONG }, FIRST],
  [{ "level1.txt": BEST, ".ipynb_checkpoints/level1-checkpoint.txt": ILLEGAL }, FIRST],
  [{ "level1.txt": BEST, ...each("x", ".gitignore", "Thumbs.db") }, FIRST],
  [{ "level1.txt": BEST, "level2.txt": BEST, ...each("x", "work.7z", "level1.docx", "notes.txt") }, FULL],
  [{ "level1.txt": BEST, "level1.board.txt": `Mine\n\n${BOARD}`, "level2.txt": BOARD }, FIRST],
])("%j needs no review", async (files, mark) => {
  expect(await ann(files)).toMatchObject({ mark, codes: [] });
});

test.each([
  [{ "level1.txt": ILLEGAL, "level1.docx": "x", "level2.txt": BEST }, "illegal null, solved 20", "level1.docx"],
  [{ "work.tar.gz": "x" }, "missing null, missing null", "work.tar.gz"],
  [{ "level1.txt": BEST, "board.png": "x" }, "solved 10, missing null", "board.png"],
  [
    { "level1.txt": BEST, "levl2.txt": LONG },
    "solved 10, missing null",
    "levl2.txt solves level2, but is not named level2.txt",
  ],
  [{ "level1.txt": BEST, "level2.txt": ILLEGAL, "final.txt": BEST }, "solved 10, illegal null", "solves level2"],
  [{ "level1_and_level2.txt": BEST }, "missing null, missing null", "solves level1"],
])("%j is held once, naming the file", async (files, levels, reason) => {
  expect(await ann(files)).toMatchObject({
    mark: `${levels} = null`,
    codes: ["unmatched-file"],
    review: { name: "ann", reason: expect.stringContaining(reason) },
  });
});

test("a document that cannot be read cannot be chosen either", async () => {
  const { mark } = await ann({ "level1.rtf": "{\\rtf1 x}" }, { rows: "ann,level1,level1.rtf" });
  expect(mark).toMatch(/^line 2: .* RTF.*\ngive a score/);
});

test("ignore names more files that hold nobody, and never count", async () => {
  const files = { "level1.txt": BEST, "docs/Report.PDF": "x", "old/level1.txt": ILLEGAL };
  expect(await ann(files, {}, `ignore: ["*.pdf", old/]\n${ASSIGNMENT}`)).toMatchObject({ mark: FIRST, codes: [] });
});

describe("rival files", () => {
  const files = { "level1.txt": ILLEGAL, "level1-final.txt": BEST, "level2.txt": LONG, "old/level2.txt": HALF };

  test("are one item to review, which scores each of them", async () => {
    expect(await ann(files)).toMatchObject({
      mark: "illegal null, ambiguous null = null",
      codes: ["rival-files"],
      review: {
        levels: ["level1", "level2"],
        files: ["ann/level1-final.txt", "ann/level2.txt", "ann/old/level2.txt"],
        rivals: [10, 18.86, 5].map((score) => ({ score })),
        reason: expect.stringContaining("ann/level2.txt (solved, 18.86) and ann/old/level2.txt (unfinished, 5)"),
      },
    });
  });

  test("are settled level by level, and not by accept", async () => {
    expect(await ann(files, { rows: "ann,level1,level1-final.txt\nann,,,accept" })).toMatchObject({
      mark: "solved 10, ambiguous null = null",
      review: { levels: ["level2"] },
    });
  });

  test("may number 10,000", async () => {
    const many = Array.from({ length: 10_000 }, (_, index) => [`try${index}/level1.txt`, index ? BEST : HALF]);
    const { grade, write } = lab();
    write("class.zip", await zipOf({ "ann.zip": await zipOf(many, { compress: false }), "bo/level1.txt": BEST }));
    const [{ files, reason }] = (await grade({ download: "class.zip" })).results.review;
    expect([files.length, reason.length < 400]).toEqual([10_000, true]);
  });
});

describe("Canvas's resubmissions", () => {
  test.each([
    ["101_level1-1.txt", "201_my_level1.txt", null],
    ["9010_level1-1.txt", "9020_Level1.txt", 10],
    ["9011_lab-1.zip", "9020_level1.txt", null],
  ])("%s does not beat the later %s", async (earlier, later, total) => {
    const content = earlier.endsWith(".zip") ? await zipOf({ "level1.txt": ILLEGAL }) : ILLEGAL;
    const files = { [`a_1_${earlier}`]: content, [`a_1_${later}`]: BEST };
    expect((await gradeOf(files, {}, ONE_LEVEL)).totals).toEqual({ 1: total });
  });

  test("replace a better file only if it had the same name", async () => {
    const files = {
      ...each(BEST, "a_1_10_level1.txt", "b_2_12_level1.txt"),
      ...each(ILLEGAL, "a_1_11_level1-1.txt", "b_2_13_level1_final.txt"),
    };
    expect((await gradeOf(files, {}, ONE_LEVEL)).totals).toEqual({ 1: 0, 2: 10 });
  });

  const MAZES = ASSIGNMENT.replace("name: level1", "name: maze").replace("name: level2", "name: maze2");
  test.each([
    [["maze2.txt"], FULL],
    [["maze.txt"], FULL],
    [[], "missing null, missing null = null"],
    [["maze.txt", "maze2.txt"], "solved null, solved null = null"],
  ])("maze-2.txt beside %j", async (others, mark) => {
    const files = each(BEST, ...["maze-2.txt", ...others].map((name, index) => `a_1_${10 + index}_${name}`));
    expect((await gradeOf(files, {}, MAZES)).marks).toEqual({ 1: mark });
  });

  test("maze-2.txt is for the only one of the two that it solves", async () => {
    const { grade, write } = lab({ "a_1_10_maze-2.txt": "R" }, MAZES.replace("levels/room.xsb", "short.xsb"));
    write("short.xsb", "#####\n#@$.#\n#####");
    expect((await grade()).marks).toEqual({ 1: FIRST });
  });
});

test("with one level, a student's only log counts whatever its name", async () => {
  const files = {
    ...{ "ann/mine.txt": BEST, "ann/board.txt": BOARD, "ann/a.pdf": "x", "ann/notes.txt": "It was hard." },
    ...{ "bo/a.txt": BEST, "bo/b.txt": ILLEGAL, "cy/README.txt": BEST, "di/notes.txt": "Enclosed.", "di/a.docx": "x" },
  };
  expect(await gradeOf(files, {}, ONE_LEVEL)).toMatchObject({
    totals: { ann: 10, bo: null, cy: 10, di: null },
    held: ["bo rival-files", "di not-understood"],
  });
});

describe("a file at the path of the instructor's solution", () => {
  test.each([["RRRUU"], ["rrr\r\nuu\r\n"]])("is held if it has the same moves, as %j has", async (log) => {
    const files = { "solutions/level2.txt": log };
    expect(await ann(files)).toMatchObject({ mark: "missing 0, solved null = null", codes: ["possible-copy"] });
    expect((await ann(files, { rows: "ann,,,accept" })).mark).toBe("missing 0, solved 20 = 20");
  });

  test("counts if it has other moves, and gives way to a solution of the student's own", async () => {
    const expected = { mark: "missing 0, solved 18.86 = 18.86", codes: [] };
    expect(await ann({ "solutions/level2.txt": LONG })).toMatchObject(expected);
    expect(await ann({ "solutions/level2.txt": "RRRUU", "level2.txt": BEST })).toMatchObject({ codes: [] });
  });
});
