import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { ROOT, workspace } from "../../support/cli.js";
import { ASSIGNMENT, BEST, BOARD, HALF, ILLEGAL, LONG, lab } from "../../support/lab.js";

const CANVAS = {
  "ann_11_1_level1.txt": BEST,
  "ann_11_2_level2.txt": LONG,
  "bo_LATE_12_3_level1.txt": ILLEGAL,
  "bo_LATE_12_4_level2.txt": LONG,
};
const AMBIGUOUS = { "cy_13_5_level1.txt": BEST, "cy_13_6_Level 1.sol": HALF };

describe("an assignment", () => {
  test("is verified, and its pars printed", () => {
    expect(lab().check("grade assignment.yaml")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/30 points\n +level1 +10 points, no par.*\n +level2 +20 points, par 5/),
    });
  });

  test.each([
    ["rules: { pulls: false }\n", "", 'the key "rules" is missing'],
    ["pulls: false", "pulls: maybe", ":2:17"],
    ["late: 0.5", "late: 50", "a number from 0 to 1"],
    ["points: 10", "pionts: 10", 'unknown key "pionts"'],
    ["name: level2", "name: LEVEL1", "two levels are named"],
    ["name: level2", "name: level2.txt", "has an extension"],
    ["partial: 0.5", "partial: 0.81", "more than 1 -"],
    ["    solution: solutions/level2.txt\n", "", "needs a par"],
    ["levels/room.xsb", "levels/none.xsb", "cannot read levels/none.xsb"],
    ["levels/room.xsb", "done.xsb", "solved before any move"],
    ["levels/room.xsb", "two.xsb", '"level:"'],
    ["solutions/level2.txt", "half.txt", "does not solve its level: 3 steps"],
    ["solutions/level2.txt", "pull.txt", "pulling is not allowed"],
  ])("with %j as %j is refused", (from, to, message) => {
    const { check, write } = lab({}, ASSIGNMENT.replace(from, to));
    for (const [name, text] of Object.entries({
      "done.xsb": "####\n#@*#\n####",
      "two.xsb": `${BOARD}\n${BOARD}`,
      "half.txt": HALF,
      "pull.txt": "2 7,6 P(E;1) L(W;1)",
    }))
      write(name, text);
    expect(check("grade assignment.yaml")).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test("for Ricochet has no rules and no partial credit, and counts moves against par", () => {
    const { ricochet, read } = workspace({ "a.yaml": ASSIGNMENT });
    expect(ricochet("grade a.yaml").stderr).toContain('"rules" has no meaning in this game');
    const sample = `${ROOT}/fixtures/ricochet/lab`;
    ricochet(["grade", `${sample}/assignment.yaml`, `${sample}/submissions`, "--out", "out"]);
    expect(read("out/grades.csv")).toContain(
      "sample-ada,sample-ada,false,solved,4,solved,6,10\r\nsample-bo,sample-bo,false,solved,4,illegal,0,4",
    );
  });

  test("beating par earns no more, and the best of several logs counts", () => {
    const { marks } = lab(
      { "ann/level2.txt": BEST, "bo/level2.txt": `L\n\nBetter\n${HALF}\nBest\nudud${LONG}\nWorse\n${HALF}` },
      `${ASSIGNMENT}    par: 6\n`,
    ).grade();
    expect(marks).toEqual({ ann: "missing 0, solved 20 = 20", bo: "missing 0, solved 18.18 = 18.18" });
  });
});

describe("the reports", () => {
  test("show the same figures, and the same bytes on a rerun", () => {
    const { grade, read, path } = lab({ ...CANVAS, ...AMBIGUOUS });
    const { status, stdout, results } = grade();
    const everything = () =>
      readdirSync(path("out"), { recursive: true })
        .filter((name) => name !== "feedback")
        .map((name) => [name, read(`out/${name}`)]);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /3 students, 1 late\n +level1 +1 solved \(33%\); commonest error player-blocked \(1\)\n +level2 .* 2 logs longer than par[\s\S]*13: level1 is ambiguous/,
    );
    expect(results).toMatchObject({
      version: 1,
      title: "Lab 3",
      maxScore: 30,
      tool: { version: expect.stringMatching(/^\d/) },
      students: [{ id: "11", score: 28.86 }, { late: true }, { score: null }],
    });
    expect(results.students[1].levels[0]).toMatchObject({
      file: "bo_LATE_12_3_level1.txt",
      sha256: createHash("sha256").update(ILLEGAL).digest("hex"),
      maxScore: 10,
      counts: { moves: 0 },
      error: { code: "player-blocked", line: 2 },
    });
    expect(read("out/grades.csv")).toBe(
      "\ufeffid,name,late,level1 status,level1 score,level2 status,level2 score,total\r\n11,ann,false,solved,10,solved,18.86,28.86\r\n12,bo,true,illegal,0,solved,9.43,9.43\r\n13,cy,false,ambiguous,,missing,0,\r\n",
    );
    expect(read("out/feedback/12.txt")).toMatch(/GameError\[player-blocked\][\s\S]*keeps 50%[\s\S]*Total: 9.43\/30/);
    for (const name of ["12.txt", "12.html"])
      expect(read(`out/feedback/${name}`)).not.toMatch(/ann_|cy_|"RRRUU|solutions\//);
    const first = everything();
    grade();
    expect(everything()).toEqual(first);
  });

  test("a name is no formula, and feedback of a student who has gone is removed", () => {
    const { grade, read, path, write } = lab({ "=1+1/level1.txt": BEST, "@x;=2/level1.txt": BEST });
    grade();
    expect(parse(read("out/grades.csv"), { bom: true }).map(([id]) => id)).toEqual(["id", "'=1+1", "'@x;=2"]);
    write("out/feedback/mine.txt", "kept");
    write("other/ann/level1.txt", BEST);
    grade("", "other");
    expect(readdirSync(path("out/feedback"))).toEqual(["ann.html", "ann.txt", "mine.txt"]);
  });

  test("an interrupted run leaves no half-written file", async () => {
    const { folder, path, has, read } = lab(
      Object.fromEntries(Array.from({ length: 400 }, (_, id) => [`s${id}/level1.txt`, "200000(ud)"])),
    );
    const child = spawn(process.execPath, [`${ROOT}/bin/check`, "grade", "assignment.yaml", "class", "--out", "out"], {
      cwd: folder,
    });
    await expect.poll(() => has("out/feedback/s0.html"), { interval: 5, timeout: 60_000 }).toBe(true);
    child.kill("SIGINT");
    await once(child, "close");
    expect(readdirSync(path("out"))).toEqual(["feedback"]);
    for (const name of readdirSync(path("out/feedback")))
      expect(read(`out/feedback/${name}`)).toMatch(/(Total: 0\/30|<\/html>)\n$/);
  });

  test.each([
    ["class --out class/marks", "overlap"],
    ["class", "--out is missing"],
    ["none --out out", "cannot read none"],
    ["class/ann_11_1_level1.txt --single", "is one file"],
    ["solutions --out out", "add --single"],
    ["class --out out --format json", "go with --single"],
    ["class --single --out out", "is for a class"],
    ["class --out out --column x", "needs --gradebook"],
  ])("grade %s writes nothing", (args, message) => {
    const { check, has } = lab(CANVAS);
    expect([check(`grade assignment.yaml ${args}`), has("out"), has("class/marks")]).toMatchObject([
      { status: 2, stderr: expect.stringContaining(message) },
      false,
      false,
    ]);
  });
});

describe("overrides", () => {
  test("settle an ambiguity or give a score, and show in the feedback", () => {
    const { grade, write, read } = lab({ ...CANVAS, ...AMBIGUOUS });
    write(
      "o.csv",
      "\ufeffID;Level;File;Score;Reason\r\n13;level1;level1.txt;;asked by mail\r\n;;;;\r\n12;LEVEL2;;17,5;extension\r\n",
    );
    const { status, marks } = grade("--overrides o.csv");
    expect([status, marks[12], marks[13]]).toEqual([0, "illegal 0, solved 17.5 = 17.5", "solved 10, missing 0 = 10"]);
    expect(read("out/feedback/12.txt")).toContain("Settled by the instructor: extension");
  });

  test.each([
    ["99,level1,,5,", 'no student has the id "99"'],
    ["11,level9,,5,", "no level"],
    ["11,level1,,11,", "from 0 to 10"],
    ["11,level1,,,why", "neither"],
    ["11,level1,other.txt,,", "has no file"],
    ["11,level1,,5,\n11,level1,,6,", "an earlier row"],
    ["11,level1,,7,5,late", "more cells"],
    ['11,level1,,5,"open', "Quote"],
  ])("the row %j is an error", (row, message) => {
    const { grade, write, has } = lab(CANVAS);
    write("o.csv", `id,level,file,score,reason\n${row}\n`);
    expect([grade("--overrides o.csv"), has("out")]).toMatchObject([
      { status: 2, stderr: expect.stringContaining(message) },
      false,
    ]);
  });

  test("so is a column that would be ignored", () => {
    const { grade, write } = lab(CANVAS);
    write("o.csv", "id,level,file,points\n11,level1,level1.txt,3\n");
    expect(grade("--overrides o.csv").stderr).toContain('unknown column "points"');
  });
});

describe("the gradebook", () => {
  const canvas = (...cells) =>
    `\ufeffStudent,ID,"Section",Lab 2 (5),Lab 3 (6),Final Score\r\n    Points Possible,,,10.00,30.00,(read only)\r\n"Lee, Ann",11,"",=7,${cells[0]},1\r\n"Bo ""B""",12,A,,${cells[1]},2\r\nCy,13,A,,${cells[2]},\r\nDi,14,A,,${cells[3]},\r\nEd,15,A,,EX,\r\n`;

  test("from Canvas is filled in, with every other byte as it was, and is the roster", () => {
    const { grade, write, read } = lab({ ...CANVAS, ...AMBIGUOUS, "zed_19_7_level1.txt": BEST });
    write("g.csv", canvas("1", "", "", ""));
    const { marks, stdout } = grade("--gradebook g.csv");
    expect(read("out/gradebook.csv")).toBe(canvas("28.86", "9.43", "", "0"));
    expect(marks[14]).toBe("missing 0, missing 0 = 0");
    expect(stdout).toMatch(/19: is not in the gradebook[\s\S]*keeps what was entered for 15/);
  });

  test("from Canvas gets a new column only with a notice", () => {
    const { grade, write, read } = lab(CANVAS);
    write("g.csv", "Student,ID\nPoints Possible,\nAnn,11\nBo,12");
    expect(grade("--gradebook g.csv --column New").stdout).toContain("as a new assignment");
    expect(read("out/gradebook.csv")).toBe("Student,ID,New\nPoints Possible,,30\nAnn,11,28.86\nBo,12,9.43");
  });

  test("from Moodle is scaled, and keeps its delimiter, decimal comma and encoding", () => {
    const sheet = (grade) =>
      Buffer.from(`Identifier;Full name;Grade;Maximum Grade\nParticipant 21;Zo\xeb \x80;${grade};100,00\n`, "latin1");
    const { grade, write, path } = lab({ "Zoe_21_assignsubmission_file_/level1.txt": BEST });
    write("g.csv", sheet(""));
    expect(grade("--gradebook g.csv").status).toBe(0);
    expect(readFileSync(path("out/gradebook.csv"))).toEqual(sheet("33,33"));
  });

  test.each([
    ["a,b\n1,2", "", "neither"],
    ["Student,ID\nZed,77", "", "none of the 2 students"],
    [canvas(), "ID", "as it is"],
    [canvas(), "Final Score", "read-only"],
  ])("%j with the column %j is refused", (text, column, message) => {
    const { check, write } = lab(CANVAS);
    write("g.csv", text);
    expect(
      check([
        ..."grade assignment.yaml class --out out --gradebook g.csv".split(" "),
        ...(column ? ["--column", column] : []),
      ]),
    ).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe("--single", () => {
  test("passes only if every level is solved, and never takes the assignment's own files", () => {
    const { check, write } = lab();
    write("work/level1.txt", BEST);
    expect(check("grade assignment.yaml . --single")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Total: 10/30"),
    });
    write("work/level2.txt", ILLEGAL);
    expect(check("grade assignment.yaml work --single --format github").stdout).toMatch(
      /^::error file=work\/level2\.txt,line=2,col=1,/,
    );
    write("work/level2.txt", LONG);
    const { status, json } = check("grade assignment.yaml work --single --format json");
    expect([status, json().students[0].score]).toEqual([0, 28.86]);
  });

  test("writes Gradescope's results, even when the assignment is broken", () => {
    const { check, write, read } = lab({ "level1.txt": BEST, "level2.txt": HALF });
    const run = () => [
      check("grade assignment.yaml class --single --format gradescope --output r.json").status,
      JSON.parse(read("r.json")),
    ];
    const tests = [
      { name: "level1", score: 10, max_score: 10, status: "passed", output_format: "text" },
      { score: 5, max_score: 20, status: "failed", output: expect.stringContaining("not on storage") },
    ];
    expect(run()).toMatchObject([
      1,
      { score: 15, output_format: "text", tests, leaderboard: [{ name: "level1", value: 5, order: "asc" }] },
    ]);
    write("assignment.yaml", "title: [");
    expect(run()).toMatchObject([2, { output_format: "text", output: expect.stringContaining("not yours") }]);
  });
});
