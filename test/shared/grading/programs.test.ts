import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { execute, optionalProgram, ROOT, workspace } from "../../support/cli.js";
import { BOARD, each, lab } from "../../support/lab.js";
import { optionalSandbox } from "../../support/sandbox.js";
import { zipOf } from "../../support/zip.js";

const RIGHT = "echo RRRUU";
const settings = (program, level = "") =>
  `title: Search\nrules: { pulls: false }\nprogram: { ${program} }\nlevels:\n  - { name: room, board: levels/room.xsb, points: 10${level} }\n`;
const SH = "run: 'sh solver.sh {level}'";
/** A class in which each student has one script. */
const scripts = (programs) =>
  Object.fromEntries(Object.entries(programs).map(([id, text]) => [`${id}/solver.sh`, text]));
const outcomes = ({ results, refusal }) =>
  refusal ??
  Object.fromEntries(results.students.map(({ id, levels: [{ status, error }] }) => [id, error?.code ?? status]));
const isPosix = process.platform !== "win32";

describe.skipIf(!isPosix)("what a program does", () => {
  test("comes to a log, or to a failure with its code and the end of its output", async () => {
    const programs = {
      right: RIGHT,
      reads: 'grep -q "#@$  .#" "$1" && grep -c . "$1" | grep -q 6 && echo RRRUU'.replace("$ ", "\\$ "),
      half: "echo RRR",
      illegal: "echo L",
      chatty: "echo thinking hard",
      silent: "echo done >&2",
      crashes: `${RIGHT}; echo 'out of ideas' >&2; exit 3`,
      killed: "kill -SEGV $$",
      spins: "while :; do :; done",
      sleeps: "sleep 60",
      floods: "yes",
      forks: `sleep 60 & ${RIGHT}`,
      denies: "echo ' Impossible '",
    };
    const { grade, read } = lab(scripts(programs), settings(`${SH}, timeout: 0.5, unsolvable: Impossible`));
    const graded = await grade();
    expect(outcomes(graded)).toEqual({
      ...each("solved", "right", "reads", "forks"),
      ...each("crashed", "crashes", "killed", "floods"),
      ...each("timeout", "spins", "sleeps"),
      ...{
        half: "unfinished",
        illegal: "player-blocked",
        chatty: "syntax",
        silent: "no-answer",
        denies: "wrong-claim",
      },
    });
    expect(graded.marks).toMatchObject({ right: "solved 10 = 10", spins: "failed null = null" });
    expect(graded.results.students.find(({ id }) => id === "spins").levels[0].seconds).toBeGreaterThanOrEqual(0.5);
    expect(read("out/feedback/crashes.txt")).toMatch(/exited 3[\s\S]*\| out of ideas/);
  });

  test.skipIf(process.platform !== "linux")("or to out-of-memory", async () => {
    const hog = `exec "${process.execPath}" -e 'const all = Buffer.alloc(2 ** 28, 1); setTimeout(() => all, 20000)'`;
    expect(outcomes(await lab(scripts({ hog }), settings(`${SH}, memory: 100`)).grade())).toEqual({
      hog: "out-of-memory",
    });
  });

  test.each([
    ["run: sh solver.sh", `grep -q '#@' && ${RIGHT}`, "solved"],
    ["run: 'sh solver.sh {output}'", `echo L; ${RIGHT} > "$1"`, "solved"],
    ["run: 'sh solver.sh {output}'", RIGHT, "no-answer"],
    [`${SH}, answer: '^Solution: (.*)$'`, "printf 'Solution: L\\r\\nnodes: 7\\r\\nSolution: RRRUU\\r\\nbye'", "solved"],
    [`${SH}, answer: '^Solution: (.*)$'`, RIGHT, "no-answer"],
    ["build: 'cp solver.sh built', run: ./built", `\ufeff#!/bin/sh\r\n${RIGHT}\r\n`, "solved"],
    ["build: sh solver.sh, run: ./built", "echo 'line 3: no such type' >&2; exit 2", "build-failed"],
  ])("with %s, %j is %s", async (program, ann, outcome) => {
    expect(outcomes(await lab(scripts({ ann }), settings(program)).grade())).toEqual({ ann: outcome });
  });

  test("by the clock, a sleep is charged, and programs take turns", async () => {
    const space = lab({}, settings(`${SH}, clock: wall, timeout: 2`));
    const inTurn = `mkdir "${space.path("turn")}" && sleep 0.3 && rmdir "${space.path("turn")}" && ${RIGHT}`;
    const programs = { ann: inTurn, bo: `${inTurn} # too`, cy: `sleep 4; ${RIGHT}` };
    for (const [name, text] of Object.entries(scripts(programs))) space.write(`class/${name}`, text);
    const graded = await space.grade({ jobs: undefined });
    expect(outcomes(graded)).toEqual({ ann: "solved", bo: "solved", cy: "timeout" });
    expect(graded.results.students[0].levels[0].wallSeconds).toBeGreaterThanOrEqual(0.3);
    expect(space.read("out/feedback/cy.txt")).toContain("did not finish in 2 s");
  });

  test("files may have fixed names, and an output that came with the program never counts", async () => {
    const programs = { ann: `grep -q '#@' input.txt && ${RIGHT} > output.txt`, bo: RIGHT, cy: "exit 3" };
    const files = { ...scripts(programs), ...each("RRRUU", "ann/input.txt", "bo/output.txt", "cy/output.txt") };
    const { grade } = lab(files, settings("run: sh solver.sh, input: input.txt, output: output.txt"));
    expect(outcomes(await grade())).toEqual({ ann: "solved", bo: "no-answer", cy: "crashed" });
  });

  test("a right claim that there is no solution is solved, whatever answer is", async () => {
    const { grade, write } = lab(
      scripts({ ann: "echo Impossible", bo: "echo 'Solution: R'" }),
      settings(`${SH}, answer: 'Solution: (.*)', unsolvable: Impossible`, ", unsolvable: true"),
    );
    write("levels/room.xsb", "#####\n#@ $#\n#.  #\n#####");
    expect((await grade()).marks).toEqual({ ann: "solved 10 = 10", bo: "unfinished null = null" });
  });

  test("every run gets what the build made, with the instructor's files over the student's", async () => {
    const { grade, write } = lab(
      { "ann/solver.sh": `test -e was-here && exit 1; touch was-here; ${RIGHT}`, "ann/lib/driver.sh": "exit 1" },
      `${settings("run: sh lib/driver.sh, files: lib")}  - { name: again, board: levels/room.xsb, points: 5, timeout: 20 }`,
    );
    write("lib/driver.sh", ". ./solver.sh");
    expect((await grade()).totals).toEqual({ ann: 15 });
  });

  test("on a hidden level the student sees how it failed, and only the instructor sees the output", async () => {
    const programs = { ann: "echo secret >&2; exit 42", bo: "if then", cy: "while :; do :; done", di: RIGHT };
    const assignment = settings(`build: sh -n solver.sh, ${SH}, timeout: 0.5`, ", hidden: true");
    const { grade, read } = lab(scripts(programs), assignment);
    const { results } = await grade();
    const [ann, bo, cy] = ["ann", "bo", "cy"].map((id) => read(`out/feedback/${id}.txt`));
    expect([/crashed/.test(ann), /secret|42/.test(ann), /syntax error/i.test(bo), /0\.5 s/.test(cy)]).toEqual([
      true,
      false,
      true,
      true,
    ]);
    expect(results.students[0].levels[0].output).toContain("secret");
    expect(JSON.parse(read("out/index.html")).students[0].levels[0].output).toContain("secret");
  });

  test("a hidden level's feedback works out the mark without the par, and says what to change", async () => {
    const programs = { ann: "echo ududRRRUU", bo: "while :; do :; done", cy: RIGHT };
    const assignment = settings(`${SH}, timeout: 0.5`, ", hidden: true, par: 5, efficiency: 0.9");
    const { grade, read } = lab(scripts(programs), assignment);
    await grade();
    // 10% + 90% × 5 / 9 is 60%.
    expect(read("out/feedback/ann.txt")).toContain("10 points × 60% for a solution that is over par = 6");
    expect(read("out/feedback/cy.txt")).toContain("Full marks: 10 points.");
    for (const kind of ["txt", "html"]) expect(read(`out/feedback/bo.${kind}`)).toContain("make the program faster");
  });

  test("a hidden level shows its status and its score, and nothing that the program read", async () => {
    const { grade, read, check } = lab(
      scripts({ ann: 'cat "$1" >&2; cat "$1"; echo UUUUU' }),
      settings(SH, ", hidden: true, par: 77"),
    );
    expect((await grade()).results.students[0].levels[0].error.code).toBe("player-blocked");
    const single = ["text", "json", "junit", "gradescope"].map(
      (format) => check(`grade assignment.yaml class/ann --single --sandbox none --format ${format}`).stdout,
    );
    for (const report of [read("out/feedback/ann.txt"), read("out/feedback/ann.html"), ...single])
      expect(report.match(/illegal|#####|UUU|blocked|Par /g)).toEqual(
        expect.toSatisfy((found) => found.every((word) => word === "illegal")),
      );
  });
});

describe.skipIf(!isPosix)("a student's files", () => {
  const WRONG = "echo L";

  test("lose a folder that wraps them and the site's prefix, and no other folder", async () => {
    const files = {
      "ann_11_1_solver.sh": WRONG,
      "ann_11_2_solver-1.sh": ". ./lib-2/moves.sh",
      "ann_11_3_work.zip": await zipOf({ "lib-2/moves.sh": RIGHT }),
      "bo_LATE_12_4_work.zip": await zipOf({
        "lab3/mine/solver.sh": RIGHT,
        "lab3/mine/old/solver.sh": WRONG,
      }),
      "bo_LATE_12_5_report.pdf": "x",
    };
    expect(await lab(files, `late: 0.5\n${settings(SH)}`).grade()).toMatchObject({
      held: [],
      marks: { 11: "solved 10 = 10", 12: "solved 5 = 5" },
    });
  });

  test("keep a folder that a required file is in", async () => {
    const files = { "ann/src/solver.sh": RIGHT, "bo/project/src/solver.sh": RIGHT };
    expect((await lab(files, settings("requires: [src/solver.sh], run: 'sh src/*.sh'")).grade()).totals).toEqual({
      ann: 10,
      bo: 10,
    });
  });

  test("keep the folders beside the program, empty ones too, and lose what was compiled elsewhere", async () => {
    const { grade, path } = lab(
      {
        "ann/it's/src/build.sh": "test -e solver || cp ../lib/solver obj/ && cp obj/solver .",
        "ann/it's/lib/solver": RIGHT,
        "ann/it's/src/solver": Buffer.from("cffaedfe00", "hex"),
        "bo/build.sh": "",
        "bo/solver": RIGHT,
      },
      settings("requires: [build.sh], build: sh build.sh, run: sh solver"),
    );
    mkdirSync(path("class/ann/it's/src/obj"));
    expect((await grade()).totals).toEqual({ ann: 10, bo: 10 });
  });

  test("are as late as their source", async () => {
    const files = {
      "a_1_11_solver.sh": RIGHT,
      "a_LATE_1_12_report.pdf": "x",
      "b_2_13_solver.sh": WRONG,
      "b_2_14_solver-1-1.sh": RIGHT,
    };
    expect((await lab(files, `late: 0.5\n${settings(SH)}`).grade()).totals).toEqual({ 1: 10, 2: 10 });
  });

  test("are held where another may be the program, until an override picks it", async () => {
    const { grade } = lab(
      {
        ...each(WRONG, "a/solver.sh", "b/solver.sh", "c/one.sh"),
        ...each(RIGHT, "a/final/solver.sh", "b/solver (1).sh", "c/two.sh", "d/solver.sh.txt", "e/solver.sh"),
      },
      settings(SH),
    );
    expect((await grade()).held).toEqual(["a", "b", "c", "d"].map((id) => `${id} earned-nothing`));
    const rows = "a,,final/solver.sh\nb,room,solver (1).sh\nc,,two.sh\nd,,solver.sh.txt";
    expect((await grade({ rows })).totals).toEqual(each(10, "a", "b", "c", "d", "e"));
  });

  test("are those of the latest zip", async () => {
    const attempt = (day) => `Lab_jo_attempt_2026-03-0${day}-10-00-00_work.zip`;
    const files = {
      [attempt(1)]: await zipOf({ "solver.sh": WRONG, "a.sh": "" }),
      [attempt(3).replace("work", "plots")]: await zipOf({ "plot.png": "x" }),
      [attempt(2)]: await zipOf({ "x/solver.sh": `test -e a.sh || ${RIGHT}` }),
    };
    expect((await lab(files, settings(SH)).grade()).totals).toEqual({ jo: 10 });
  });

  test("are held where there are two programs, or none that can be read", async () => {
    const { grade } = lab(
      {
        ...{
          "ann/v1/solver.sh": WRONG,
          "ann/v2/solver.sh": RIGHT,
          "bo/work.tar.gz": "x",
          "cy/work.zip": "x",
          "di/solver.docx": "x",
        },
        ...{
          "ed/a.zip": await zipOf({ "solver.sh": RIGHT }),
          "ed/solver.sh": WRONG,
          "fi/solver.sh": RIGHT,
          "fi/data.7z": "x",
        },
      },
      settings(SH),
    );
    expect((await grade()).held).toEqual([
      "ann earned-nothing",
      "bo earned-nothing",
      "cy unreadable",
      "di earned-nothing",
      "ed rival-files",
    ]);
    expect((await grade({ rows: "ann,room,v2/solver.sh\ned,room,a.zip/solver.sh" })).totals).toMatchObject({
      ann: 10,
      ed: 10,
    });
  });
});

describe.skipIf(!isPosix)("requires", () => {
  const DECLARED = settings("requires: [src/solver.sh], run: 'cd src && sh solver.sh'");

  test("finds the folder, which feedback and the class page name", async () => {
    const { grade, read } = lab(
      { "ann/lab 3/src/solver.sh": RIGHT, "ann/src/x.sh": "", "bo/src/solver.sh": RIGHT },
      DECLARED,
    );
    expect(await grade()).toMatchObject({ held: [], totals: { ann: 10, bo: 10 } });
    expect(read("out/feedback/ann.txt")).toContain("run in your folder lab 3/");
    expect(JSON.parse(read("out/index.html")).students[0].folder).toBe("lab 3/");
  });

  test("holds whoever has no such folder or several, until one file is picked", async () => {
    const files = { "ann/v1/src/solver.sh": "echo L", "ann/v2/src/solver.sh": RIGHT, "bo/mine.sh": RIGHT };
    const { grade, read } = lab(files, DECLARED);
    expect((await grade()).results.review).toMatchObject([
      { code: "rival-files", reason: expect.stringContaining("ann/v2/src/solver.sh") },
      { code: "unmatched-file", reason: "no folder has src/solver.sh; there is bo/mine.sh" },
    ]);
    expect((await grade({ rows: "ann,,v2/src/solver.sh\nbo,,mine.sh" })).totals).toEqual({ ann: 10, bo: 10 });
    expect(read("out/feedback/ann.txt")).toContain("chose the program that has v2/src/solver.sh");
    expect((await grade({ rows: "ann,,v2/src/solver.sh\nann,room,v1/src/solver.sh" })).refusal).toContain(
      "earlier row",
    );
  });
});

describe.skipIf(!isPosix)("our fault is nobody's zero", () => {
  test("a program that earns nothing is held, whatever the cause, and one that earns something is not", async () => {
    const programs = { ann: "exit 1", bo: "echo L", cy: "echo RRR", di: RIGHT };
    const { grade } = lab(scripts(programs), settings(SH, ", partial: 0.5"));
    expect((await grade()).totals).toEqual({ ann: null, bo: null, cy: 2.5, di: 10 });
    expect((await grade({ rows: "ann,,,accept" })).held).toEqual(["bo earned-nothing"]);
  });

  test("a student's own run gives 0 with the output, but no mark if a command is not found", () => {
    const { check, write } = lab(scripts({ ann: "echo oops >&2; exit 1" }), settings(SH));
    const single = () => check("grade assignment.yaml class/ann --single --sandbox none");
    expect(single().stdout).toMatch(/oops[\s\S]*Total: 0\/10/);
    write("assignment.yaml", settings(`build: sh build.sh, ${SH}`));
    write(
      "class/ann/build.sh",
      "echo 'make: javac9: No such file or directory' >&2; echo 'make: *** [all] Error 127' >&2; exit 2",
    );
    expect(single()).toMatchObject({ status: 2, stderr: expect.stringContaining("needs javac9") });
  });

  test("a reference that fails stops the grading, and is tried again the next time", async () => {
    const { grade, write, path, has } = lab(scripts({ ann: RIGHT }), settings(`${SH}, reference: mine`));
    write("mine/solver.sh", `cat "${path("answer")}"`);
    expect([(await grade()).refusal, has("out/results.json")]).toEqual([
      expect.stringMatching(/does not solve room: the program exited 1[\s\S]*No such file/),
      false,
    ]);
    write("answer", "RRRUU");
    expect((await grade()).totals).toEqual({ ann: 10 });
  });

  test("so does an interpreter that is not installed", async () => {
    expect((await lab(scripts({ ann: RIGHT }), settings("run: python9 solver.py")).grade()).refusal).toContain(
      "needs python9",
    );
  });
});

describe.skipIf(!isPosix)("finished runs are kept", () => {
  /** Each run adds a line to `runs`. */
  function counted(programs, more = "") {
    const space = lab({}, settings(SH + more));
    for (const [id, text] of Object.entries(programs))
      space.write(`class/${id}/solver.sh`, `echo ${id} >> "${space.path("runs")}"\n${text}`);
    space.write("runs", "");
    return { ...space, runs: () => space.read("runs").split("\n").sort().join("") };
  }

  test("so that a rerun makes only those whose files, level or settings have changed", async () => {
    const { grade, runs, read, write } = counted({ a: RIGHT, b: "echo L" });
    await grade();
    const first = read("out/results.json");
    await grade({ rows: "a,room,,10" });
    await grade();
    expect([runs(), read("out/results.json")]).toEqual(["ab", first]);
    write("class/b/more.sh", "");
    await grade();
    expect(runs()).toBe("abb");
    write("levels/room.xsb", `; Room\n${BOARD}`);
    await grade();
    await grade({ fresh: true });
    expect(runs()).toBe("aaabbbb");
  });

  test("only if they gave a log or used up a limit, and a rerun with the same failures gives the same bytes", async () => {
    const programs = { a: "echo RRR", b: "yes", c: 'echo "at $$ in $1" >&2; exit 1', d: "echo no module yaml", e: "" };
    const { grade, runs, read } = counted(programs);
    const reports = () => [read("out/results.json"), read("out/feedback/c.txt")];
    await grade();
    const first = reports();
    await grade();
    expect([runs(), reports()]).toEqual(["abccddee", first]);
  });

  test.each([
    ["run", (needs) => `run: '${needs} && sh solver.sh'`],
    ["build", (needs) => `build: '${needs}', ${SH}`],
  ])("so that a %s that lacked a library earns its mark once that is installed", async (_, program) => {
    const { grade, write, path } = lab(scripts({ ann: RIGHT }));
    write("assignment.yaml", settings(program(`test -e ${path("library")}`)));
    expect((await grade()).totals.ann).not.toBe(10);
    write("library", "");
    expect((await grade()).totals).toEqual({ ann: 10 });
  });

  test("but never one that the machine starved, which gives no mark", async () => {
    const { grade, write, path, check } = counted({ a: RIGHT }, ", timeout: 0.5");
    write("class/b/solver.sh", `test -e "${path("idle")}" || kill -STOP $$; ${RIGHT}`);
    expect(await grade({ rows: "b,,,accept" })).toMatchObject({
      held: ["b busy-machine"],
      marks: { b: "error null = null" },
    });
    expect(check("grade assignment.yaml class/b --single --sandbox none").status).toBe(2);
    write("idle", "");
    expect((await grade()).totals).toEqual({ a: 10, b: 10 });
  });

  test("also after Ctrl-C", async () => {
    const { folder, runs, write, check, path } = counted({ a: RIGHT, b: "" });
    write("class/b/solver.sh", `echo b >> "${path("runs")}"; test -e "${path("go")}" || sleep 20; ${RIGHT}`);
    const args = "grade assignment.yaml class --out out --sandbox none --jobs 1";
    const child = spawn(process.execPath, [`${ROOT}/bin/check`, ...args.split(" ")], { cwd: folder });
    await expect.poll(runs, { timeout: 60_000 }).toBe("ab");
    child.kill("SIGINT");
    await once(child, "close");
    write("go", "");
    expect([check(args).stdout, runs()]).toEqual([expect.stringContaining("2 solved"), "abb"]);
  });
});

describe.skipIf(!optionalSandbox("grading programs in the sandbox"))("in the sandbox", () => {
  const SAMPLE = `${ROOT}/fixtures/sokoban/search`;

  test("the sample course is verified and graded", () => {
    const { check, read } = workspace();
    expect(check(["grade", `${SAMPLE}/assignment.yaml`]).stdout).toMatch(
      /par 15; that is the fewest[\s\S]*as declared\nThe reference solves every level, for 10 points/,
    );
    expect(check(["grade", `${SAMPLE}/assignment.yaml`, `${SAMPLE}/submissions`, "--out", "out"]).status).toBe(1);
    const { students } = JSON.parse(read("out/results.json"));
    const brief = ({ levels }) => [0, 2, 4].map((index) => levels[index].error?.code ?? levels[index].status).join(" ");
    expect(students.map(brief)).toEqual([
      "solved solved solved",
      "solved timeout timeout",
      "solved unfinished unfinished",
      "crashed crashed crashed",
      "build-failed build-failed build-failed",
    ]);
  });

  test("a program finds neither the solution, nor another's work, nor the marks", async () => {
    const { grade, write, path } = lab(scripts({ ann: RIGHT }), settings(SH));
    write("class/solution/solver.sh", `cat "${path("solutions/level2.txt")}"`);
    write("class/neighbour/solver.sh", `sh "${path("class/ann/solver.sh")}"`);
    write("class/marks/solver.sh", `test -e "${path("out/results.json")}" && ${RIGHT}`);
    await grade();
    expect(Object.values((await grade({ fresh: true })).totals)).toEqual([10, 10, 10, 10]);
    expect((await grade({ sandbox: "bwrap" })).totals).toEqual({
      ann: 10,
      ...each(null, "solution", "neighbour", "marks"),
    });
  });

  test.for([
    [
      "gcc",
      "build: gcc -O2 -o solver *.c, run: ./solver",
      "main.c",
      '#include <stdio.h>\nint main(void) { if (getchar() == 35) puts("RRRUU"); }',
    ],
    [
      "javac",
      "requires: [game/Main.java], build: javac game/Main.java, run: java game.Main",
      "game/Main.java",
      'package game; public class Main { public static void main(String[] a) throws Exception { if (System.in.read() == 35) System.out.println("RRRUU"); } }',
    ],
    ["python3", "run: python3 solver.py", "solver.py", 'if input()[0] == "#": print(list("RRRUU"))'],
  ])("a program for %s is built and run", async ([tool, program, name, source], { skip }) => {
    if (!optionalProgram(tool, `grading a program for ${tool}`)) skip();
    const { grade } = lab({ "ann.zip": await zipOf({ [`lab3/${name}`]: source }) }, settings(program));
    expect((await grade({ sandbox: "bwrap" })).marks).toEqual({ ann: "solved 10 = 10" });
  });

  test.for([
    [
      "java",
      "java Main.java",
      "Main.java",
      'class Main { public static void main(String[] a) { var live = new byte[1000][]; for (int i = 0; i < 40000; i++) live[i % 1000] = new byte[100000]; System.out.println("RRRUU"); } }',
    ],
    [
      "node",
      "node main.js",
      "main.js",
      'const live = []; for (let i = 0; i < 30000; i++) live[i % 1000] = Array(12500).fill(i); console.log("RRRUU");',
    ],
  ])("%s collects its garbage within the limit on memory", async ([tool, run, name, source], { skip }) => {
    if (!optionalProgram(tool, `the heap of ${tool}`)) skip();
    const { grade } = lab({ [`ann/${name}`]: source }, settings(`run: ${run}, memory: 512, timeout: 60`));
    expect((await grade({ sandbox: "bwrap" })).marks).toEqual({ ann: "solved 10 = 10" });
  });

  test("Ricochet's programs are graded the same way", () => {
    const { ricochet, read } = workspace({
      "a.yaml": `title: R\nprogram: { run: sh solver.sh }\nlevels: [{ name: a, board: b.txt, points: 4, par: auto, efficiency: 0.5 }]`,
      "b.txt": "2 3\n-1 -1\nA 0 0\n* 0 2\n$",
      "class/ann/solver.sh": "read rows columns; test $columns = 3 && echo A right",
      "class/bo/solver.sh": "echo AD,AU,AR",
    });
    ricochet("grade a.yaml class --out out");
    expect(read("out/grades.csv")).toMatch(/ann,false,solved,4,4,\r\n.*solved,2.67,2.67,/);
  });
});

const unzip = optionalProgram("unzip", "packed assignments with a program");

describe.skipIf(!unzip)("the packs", () => {
  function unpacked(audience, into, solver) {
    const space = lab(
      {},
      `${settings("run: 'sh driver.sh {level}', files: [driver.sh], reference: mine")}  - { name: secret, board: secret.txt, points: 5, hidden: true }`,
    );
    space.write("driver.sh", ". ./solver.sh");
    space.write("mine/solver.sh", "# the reference");
    space.write("secret.txt", `7 6\n${BOARD}`);
    space.write(solver, "");
    space.write(`${into}/.keep`, "");
    expect(space.check(`pack assignment.yaml --for ${audience} --output p.zip`).status).toBe(0);
    execute(unzip, ["-q", "p.zip", "-d", into], { cwd: space.folder });
    return { ...space, names: readdirSync(space.path(into), { recursive: true }).join(" ") };
  }

  test("the students' has no hidden level and no reference, and runs their program", () => {
    const { write, read, path, names } = unpacked("students", "me", "me/solver.sh");
    write("me/solver.sh", RIGHT);
    expect([/secret|mine/.test(names + read("me/assignment.yaml")), execute(path("me/check"), []).stdout]).toEqual([
      false,
      expect.stringContaining("Total: 10/10"),
    ]);
    expect(read("me/README.md")).toContain("The other 5 points come from 1 hidden level");
  });

  test.skipIf(process.getuid?.() !== 0)("under Gradescope the levels and the results are closed to a program", () => {
    const { write, read, path, folder } = unpacked("gradescope", "auto/source", "auto/submission/solver.sh");
    chmodSync(folder, 0o755);
    const refused = [`cat "${path("auto/source/assignment.yaml")}"`, `touch "${path("auto/results/mine")}"`];
    write(
      "auto/submission/solver.sh",
      `ls "${path("auto")}" >&2 || exit 1\n${refused.map((command) => `${command} && exit 1\n`).join("")}head -1 "$1" | grep -q '7 6' && ${RIGHT}`,
    );
    execute(path("auto/source/run_autograder"), [], { env: { AUTOGRADER_ROOT: path("auto") } });
    expect(JSON.parse(read("auto/results/results.json"))).toMatchObject({
      score: 5,
      tests: [{ score: 0 }, { score: 5 }],
      leaderboard: [],
    });
  });
});
