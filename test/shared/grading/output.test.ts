import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { parse } from "csv-parse/sync";
import lockfile from "proper-lockfile";
import { describe, expect, test } from "vitest";
import { shareInWords } from "../../../src/shared/grading/output/inWords.js";
import { ROOT } from "../../support/cli.js";
import { ASSIGNMENT, BEST, BOARD, gradeOf, HALF, HALVED, ILLEGAL, LONG, lab } from "../../support/lab.js";

const CLASS = {
  "ann_11_1_level1.txt": BEST,
  "ann_11_2_level2.txt": LONG,
  "bo_LATE_12_3_level1.txt": ILLEGAL,
  "bo_LATE_12_4_level2.txt": `; mine\n${LONG.toLowerCase()}`,
  "cy_13_5_level1_final.txt": BEST,
  "cy_13_6_level1.txt": HALF,
  "cy_13_7_level2.txt": HALF,
};
const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? [[entry.name, readFileSync(`${entry.parentPath}/${entry.name}`, "latin1")]] : [],
  );

describe("the reports", () => {
  test("show the same figures, and the same bytes on a rerun", async () => {
    const { grade, read, path } = lab(CLASS, HALVED);
    const { said, results } = await grade();
    expect(said).toMatch(
      /3 students, 1 late.*\n +level1 +1 solved \(33%\); commonest error player-blocked \(1\)[\s\S]*11 and 12 on level2/,
    );
    expect(results).toMatchObject({
      version: 1,
      title: "Lab 3",
      maxScore: 30,
      students: [{ id: "11", score: 28.86 }, { late: true }, { score: null }],
      identical: [{ level: "level2", ids: ["11", "12"], length: 7 }],
    });
    expect(results.students[1].levels[0]).toMatchObject({
      file: "bo_LATE_12_3_level1.txt",
      sha256: createHash("sha256").update(ILLEGAL).digest("hex"),
      maxScore: 10,
      counts: { moves: 0 },
      error: { code: "player-blocked", line: 2 },
    });
    expect(read("out/grades.csv")).toBe(
      "\ufeffid,name,late,level1 status,level1 score,level2 status,level2 score,total,review\r\n11,ann,false,solved,10,solved,18.86,28.86,\r\n12,bo,true,illegal,0,solved,9.43,9.43,\r\n13,cy,false,unfinished,,unfinished,5,,rival-files\r\n",
    );
    const first = contentsOf(path("out"));
    expect([(await grade()).said, contentsOf(path("out"))]).toEqual([said, first]);
  });

  test("feedback shows the arithmetic and the file, and says when a mark is held", async () => {
    const { grade, read } = lab(CLASS, HALVED);
    await grade();
    expect(read("out/feedback/12.txt")).toMatch(
      /GameError\[player-blocked\][\s\S]*bo_LATE_12_4_level2.txt: [\s\S]*20 points × \(80% \+ 20% × par 5 \/ 7 steps\) × 50% for lateness = 9.43\n\nTotal: 9.43\/30/,
    );
    expect(read("out/feedback/13.txt")).toMatch(
      /not a zero[\s\S]*20 points × 50% for unfinished play × 50% done = 5\n[\s\S]*being reviewed[\s\S]*Total: no mark yet/,
    );
  });

  test("feedback and results name the move that lost", async () => {
    const { grade, read } = lab({ "ann/level2.txt": "uurrrD", "bo/level2.txt": HALF });
    const { results } = await grade();
    expect(results.students.map(({ levels }) => levels[1].lost)).toMatchObject([{ move: 6, exact: true }, null]);
    expect(read("out/feedback/ann.txt")).toContain("after move 6 the level can no longer be solved");
  });

  test("feedback has nothing of anyone else's, and no path of the instructor's", async () => {
    const { grade, read, folder } = lab({
      ...CLASS,
      "di_14_8_level1.txt": "1 3,3 W(E;1)",
      "di_14_9_level2.txt": `${BOARD.replace("@$", "$@")}\nR`,
    });
    expect((await grade()).marks[14]).toBe("malformed null, malformed null = null");
    for (const name of ["14.txt", "14.html"])
      expect(read(`out/feedback/${name}`)).not.toMatch(new RegExp(`ann_|cy_|RRRUU|room.xsb|${folder}`));
  });

  test("a name is no formula, and brings no control character", async () => {
    const { grade, read } = lab({
      "=1+1/level1.txt": BEST,
      "@x;=2/level1.txt": BEST,
      "a\x1b[1m\tb\n/level1.txt": BEST,
    });
    await grade();
    expect(parse(read("out/grades.csv"), { bom: true }).map(([id]) => id)).toEqual([
      "id",
      "'=1+1",
      "'@x;=2",
      "a\\u001b[1m\\tb\\n",
    ]);
  });

  test("a share is 100% only for all, and 0% only for none", () => {
    expect([0, 1, 125, 249, 250].map((count) => shareInWords(count, 250))).toEqual(["0%", "1%", "50%", "99%", "100%"]);
  });

  test("a long review list is cut short", async () => {
    const files = Object.fromEntries(Array.from({ length: 12 }, (_, id) => [`s${id}/work.7z`, "x"]));
    const { said } = await gradeOf(files);
    expect([said.match(/help:/g).length, said]).toEqual([1, expect.stringContaining("and 21 more")]);
  });
});

describe("--out", () => {
  test.each(["index.html", "grades.csv", "results.json", "feedback/11.txt"])(
    "never overwrites an instructor's own %s",
    async (name) => {
      const { grade, write, path } = lab(CLASS);
      write(`out/${name}`, "mine");
      expect((await grade()).refusal).toContain(name);
      expect(contentsOf(path("out")).map(([, text]) => text)).toEqual(["mine"]);
    },
  );

  test("nor an edited review.csv, nor an input", async () => {
    const { grade, write, read, path } = lab(CLASS);
    await grade({ sheet: "Student,ID\nAnn,11" });
    expect((await grade({ gradebook: "out/gradebook.csv" })).refusal).toContain("gradebook.csv");
    write("out/review.csv", read("out/review.csv").replace("level1,,", "level1,,5"));
    const before = contentsOf(path("out"));
    for (const overrides of [undefined, "out/review.csv"])
      expect((await grade({ overrides })).refusal).toContain("move your review.csv");
    expect(contentsOf(path("out"))).toEqual(before);
  });

  test("removes what it wrote and no longer would, keeps the rest, and says what changed", async () => {
    const { grade, write, path } = lab(CLASS, HALVED);
    await grade({ sheet: "Student,ID\nAnn,11\nBo,12\nCy,13", rows: "13,level1,,1" });
    write("out/feedback/mine.txt", "kept");
    write("out/notes.txt", "kept");
    write("other/11/level1.txt", BEST);
    write("assignment.yaml", ASSIGNMENT);
    const { said } = await grade({ download: "other" });
    expect(said).toMatch(
      /last run had --overrides .* has none.*\n3 marks changed.*\n +11: 28.86 to 10\n +12: 9.43 to no row[\s\S]*gradebook.csv was from an earlier run/,
    );
    expect(
      contentsOf(path("out"))
        .map(([name]) => name)
        .sort()
        .join(" "),
    ).toBe(".written.json 11.html 11.txt grades.csv index.html mine.txt notes.txt results.json review.csv");
  });

  test("is still ours after the assignment is edited or moved, and is no other assignment's", async () => {
    const { grade, write } = lab(CLASS);
    await grade();
    write("assignment.yaml", ASSIGNMENT.replace("Lab 3", "Lab three").replace("points: 10", "points: 11"));
    expect((await grade()).totals[11]).toBe(29.86);
    write("lab4.yaml", ASSIGNMENT.replace("Lab 3", "Lab 4"));
    expect((await grade({ assignment: "lab4.yaml" })).refusal).toContain('another assignment, "Lab three"');
    write("moved.yaml", ASSIGNMENT.replace("Lab 3", "Lab three"));
    expect((await grade({ assignment: "moved.yaml" })).totals[11]).toBe(28.86);
  });

  test("takes two runs in turn, and refuses a run while another goes on", async () => {
    const { grade, path } = lab(CLASS);
    const runs = await Promise.all([grade(), grade()]);
    expect(runs.map(({ totals }) => totals[11])).toEqual([28.86, 28.86]);
    const release = await lockfile.lock(path("out"), { lockfilePath: path("out/.lock"), update: 1000 });
    expect((await grade()).refusal).toContain("another run is grading");
    await release();
  });

  test("is refused, and left as it is, if nothing records what was written there", async () => {
    const { grade, path } = lab(CLASS);
    await grade();
    rmSync(path("out/.written.json"));
    const before = contentsOf(path("out"));
    expect([(await grade()).refusal, contentsOf(path("out"))]).toEqual([expect.stringContaining("overwrite"), before]);
  });

  test("that is a file, or lies in one, is called so", async () => {
    const { grade } = lab(CLASS);
    expect((await grade({ out: "assignment.yaml" })).refusal).toContain("is a file, and not a folder");
    expect((await grade({ out: "assignment.yaml/out" })).refusal).toContain("cannot write in --out");
  });

  test("takes up again after a run that was killed, and writes over no folder", async () => {
    const { grade, write, path, has } = lab(CLASS);
    await grade();
    for (const name of ["results.json", "grades.csv", "feedback/11.txt"]) rmSync(path(`out/${name}`));
    write("out/.draft/feedback/99.txt", "half");
    expect([(await grade()).totals[11], has("out/.draft"), has("out/feedback/99.txt")]).toEqual([28.86, false, false]);
    mkdirSync(path("new/grades.csv"), { recursive: true });
    expect((await grade({ out: "new" })).refusal).toContain("grades.csv");
  });
});

describe.skipIf(process.platform !== "linux")("a run that cannot finish", () => {
  const GRADE = [`${ROOT}/bin/check`, "grade", "assignment.yaml", "class", "--out", "out"];

  test("names a full disk, and leaves the folder as it was", () => {
    const { check, folder, path, write } = lab(CLASS, HALVED);
    check(GRADE.slice(1));
    const before = contentsOf(path("out"));
    write("class/ann_11_1_level1.txt", ILLEGAL);
    const limited = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, ...GRADE];
    const { status, stderr } = spawnSync("sh", limited, { cwd: folder, encoding: "utf8" });
    expect([status, stderr, contentsOf(path("out"))]).toEqual([2, expect.stringContaining("larger than"), before]);
  });

  test("says so if it is killed as its files take their places, and the next run mends that", () => {
    const { check, folder, has, read, write } = lab(CLASS, HALVED);
    check(GRADE.slice(1));
    write("class/ann_11_1_level1.txt", ILLEGAL);
    write(
      "kill.cjs",
      `const fs = require("fs"), { renameSync } = fs;
      fs.renameSync = (from, to) => (to.endsWith("11.html") ? process.kill(process.pid, 9) : renameSync(from, to));`,
    );
    spawnSync(process.execPath, ["--require", "./kill.cjs", ...GRADE], { cwd: folder });
    expect([has("out/UNFINISHED.txt"), has("out/grades.csv")]).toEqual([true, false]);
    check(GRADE.slice(1));
    expect([has("out/UNFINISHED.txt"), read("out/grades.csv")]).toEqual([
      false,
      expect.stringContaining("ann,false,illegal"),
    ]);
  });
});
