// Prints each speed figure beside its target. Arguments pick groups: check, batch, grade, run, solve or sokoban.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { collection, courseLog, episodes, longSok, writeClass, writePrograms, writeWrongLogs } from "./inputs.js";
import { meter } from "./measure.js";
import { sokobanSolver } from "./sokobanSolver.js";

const folder = mkdtempSync(join(tmpdir(), "bench-"));
const { measure, startMilliseconds } = meter(folder);

function report(work, { starts, mib }, target, mibTarget) {
  const isMet = !(starts > target) && !(mib > mibTarget);
  const memory = `${mib.toFixed(0).padStart(4)} MiB${mibTarget ? ` (target ${mibTarget})` : ""}`;
  const time = `${starts.toFixed(1).padStart(6)} starts${target ? ` (target ${+target.toFixed(1)})` : ""}`;
  console.log(`${work.padEnd(42)}${time.padEnd(31)}${memory.padEnd(23)}${isMet ? "met" : "MISSED"}`);
}

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const GROUPS = {
  check() {
    const check = (path, runs, expected = /^solved: /m) => measure(["bin/check", path, "--pull"], runs, expected);
    report("one small game", check("fixtures/sokoban/example.txt", 41), 2);
    report("a course log of 1 million moves", check(saved("course.txt", courseLog()), 41), 10, 200);
    report("a .sok of 10 million steps", check(saved("long.sok", longSok()), 41), 12, 200);
    report(
      "a 2 MB .sok of 2,100 solved levels",
      check(saved("many.sok", collection()), 41, /2,100 logs: 2,100 solved/),
      15,
      200,
    );
  },

  batch() {
    const batch = (count, attempts, runs, ...spelling) => {
      const args = [
        "bin/check",
        "batch",
        saved("episodes.jsonl", episodes(count, attempts, ...spelling)),
        "--skip-blocked",
        "--stop-at-win",
      ];
      return measure(
        args,
        runs,
        new RegExp(`${count.toLocaleString("en")} episodes: (.* solved, )?[\\d,]+ unfinished\\n`),
      );
    };
    const shared = batch(100_000, 10, 5);
    report("100,000 episodes, 10 on each board", shared, 150, 200);
    report("the same, each on its own board", batch(100_000, 1, 5), 150, 200);
    const words = batch(100_000, 100, 5, ["Left", "Up", "Right", "Down"], ", ");
    report("100,000 in words, 100 on each board", words, 150, 200);
    report("1,000,000 episodes, 10 on each board", batch(1_000_000, 10, 1), 11 * shared.starts, 200);
  },

  async grade() {
    const gradeIn = (lab, download, runs, expected, statuses) => {
      const [assignment, work, marks] = ["assignment.yaml", download, "marks"].map((name) => join(lab, name));
      const prepare = () => rmSync(marks, { recursive: true, force: true });
      return measure(["bin/check", "grade", assignment, work, "--out", marks], runs, expected, prepare, statuses);
    };
    const grade = async (students, runs) => {
      await writeClass(join(folder, `class-${students}`), students);
      return gradeIn(join(folder, `class-${students}`), "class.zip", runs, /solved \(60%\)/);
    };
    const [few, many] = [25, 250].map((levels) => {
      writeWrongLogs(join(folder, `levels-${levels}`), levels);
      return gradeIn(join(folder, `levels-${levels}`), "class", 3, /3 students/, [0, 1]);
    });
    report("3 students with wrong logs, 25 levels", few);
    report("the same on 250 levels", many, 10 * few.starts, 250);
    const thousand = await grade(1000, 11);
    report("grade 1,000 students, 3 levels", thousand, 100, 400);
    report("grade 10,000 students", await grade(10_000, 3), 11 * thousand.starts);
  },

  run() {
    const grade = (name, students, script) => {
      const lab = join(folder, name);
      writePrograms(lab, students, script);
      return [
        "bin/check",
        "grade",
        join(lab, "assignment.yaml"),
        join(lab, "class"),
        "--out",
        join(lab, "marks"),
        "--fresh",
      ];
    };
    const quick = grade("quick", 20, "");
    const { status, stderr } = spawnSync(process.execPath, quick, { encoding: "utf8" });
    if (status === 2) return console.log(`run: skipped, as ${stderr.split("\n")[0]}`);
    const { starts, mib } = measure(quick, 3, /20 solved/);
    report("one run of a program, in the sandbox", { starts: starts / (20 * 10), mib }, 1);

    const busy = grade("busy", 4, "i=0; while [ $i -lt 300000 ]; do i=$((i + 1)); done");
    const [one, two] = ["1", "2"].map((jobs) => measure([...busy, "--jobs", jobs], 1, /4 solved/).seconds);
    const share = two / one;
    console.log(
      `${"programs that compute, 2 jobs".padEnd(42)}${share.toFixed(2).padStart(6)} of the time of 1 (target 0.6)`.padEnd(
        96,
      ) + (share <= 0.6 ? "met" : "MISSED"),
    );
  },

  solve() {
    if (!process.env.CHECK_DATA) return console.log("solve: skipped, as CHECK_DATA does not name the public boards");
    const boards = join(process.env.CHECK_DATA, "ricochet");
    const rows = readFileSync(join(boards, "boards.tsv"), "utf8")
      .trim()
      .split("\n")
      .map((row) => row.split("\t"));
    for (const [work, kind, share] of [
      ["solve hard-*", /^hard-/, undefined],
      ["solve five-* and any-*", /^(five|any)-/, 1 / 2],
    ]) {
      const total = { starts: 0, mib: 0 };
      let peer = 0;
      for (const [name, optimum, peerStarts] of rows.filter(([name]) => kind.test(name))) {
        const { starts, mib } = measure(
          ["bin/ricochet", "solve", join(boards, `${name}.txt`)],
          3,
          new RegExp(`fewest is ${optimum} moves`),
        );
        total.starts += starts;
        total.mib = Math.max(total.mib, mib);
        peer += Number(peerStarts);
      }
      report(`${work} (DriftingDroids: ${peer})`, total, share && share * peer, 512);
    }
  },

  sokoban: () => sokobanSolver({ measure, report }),
};

try {
  const picked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
  for (const group of picked) await GROUPS[group]();
  console.log(
    `\nOne start was ${startMilliseconds().toFixed(1)} ms of CPU: Node ${process.version}, ${cpus()[0]?.model}.`,
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
