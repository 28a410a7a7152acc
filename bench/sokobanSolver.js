// The Sokoban solver's rows, on the public levels, at 1024 MiB a level. BENCH_BASELINE may name a built clone of the last
// release, which is then run beside this one, as a timeout goes by the clock.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { median } from "./measure.js";

const { CHECK_DATA, BENCH_BASELINE } = process.env;
const COMMANDS = ["bin/check", ...(BENCH_BASELINE ? [join(BENCH_BASELINE, "bin/check")] : [])];
const data = (name) => join(CHECK_DATA, "sokoban", name);
const table = (name) =>
  readFileSync(data(name), "utf8")
    .trim()
    .split("\n")
    .map((row) => row.split("\t"));
const twoAtOnce = pLimit(2);

/** Solves in a process of its own, and gives its results and its seconds by the clock. */
function solve(command, path, ...flags) {
  const started = performance.now();
  const args = [command, "solve", path, "--format", "json", ...flags];
  return new Promise((resolve) => {
    // A level that is given up on makes the exit status 2.
    execFile(process.execPath, args, { maxBuffer: 2 ** 28 }, (_, stdout) =>
      resolve({ results: JSON.parse(stdout).results, seconds: (performance.now() - started) / 1000 }),
    );
  });
}

/** Looks for any solution to a level, and gives the seconds that it took, or undefined. */
async function timeOf(command, { set, place }, ...flags) {
  const { results, seconds } = await solve(command, data(`${set}.txt`), "--level", place, "--any", ...flags);
  return results[0].status === "solved" ? seconds : undefined;
}

/** For each command, the time of each level. Both commands take a level at about the same moment. */
async function timesOf(levels, timeout, known = []) {
  const times = levels.map((level, at) =>
    COMMANDS.map(
      (command, which) => known[which]?.[at] ?? twoAtOnce(() => timeOf(command, level, "--timeout", timeout)),
    ),
  );
  return Promise.all(COMMANDS.map((_, which) => Promise.all(times.map((pair) => pair[which]))));
}

function row(work, figures, isMet) {
  console.log(`${work.padEnd(42)}${figures.padEnd(54)}${isMet ? "met" : "MISSED"}`);
}

/** Prints how many levels were solved, and names those that only Festival or the baseline solved. */
function count(work, levels, [ours, before], target, hasFestival = true) {
  const solved = (times) => times.filter(Boolean).length;
  const others = [
    before && `baseline ${solved(before)}`,
    hasFestival && `Festival ${solved(levels.map(({ festival }) => festival))}`,
  ];
  row(
    work,
    [`${solved(ours)} of ${levels.length} (target ${target})`, ...others.filter(Boolean)].join(", "),
    solved(ours) >= target,
  );
  const missed = (isSolved) =>
    levels.filter((level, at) => isSolved(level, at) && !ours[at]).map(({ number }) => number);
  const lists = {
    "only Festival": missed(({ festival }) => hasFestival && festival),
    "only the baseline": missed((_, at) => before?.[at]),
  };
  for (const [who, numbers] of Object.entries(lists))
    if (numbers.length > 0) console.log(`  ${who}: ${numbers.join(", ")}`);
}

async function largeLevels() {
  const all = table("festival.tsv").map(([set, place, , steps]) => {
    const number = set.startsWith("XSokoban") ? 2 * place - Number(set.endsWith("odd")) : Number(place);
    return { set, place, number, festival: steps > 0 };
  });
  const classic = all.filter(({ set }) => set.startsWith("XSokoban")).sort((a, b) => a.number - b.number);
  const quick = await timesOf(classic, 10);
  count("XSokoban, 10 s each", classic, quick, 87);
  const slow = await timesOf(classic, 60, quick);
  count("the same, with 60 s for those left", classic, slow, 89, false);
  for (const [set, target] of Object.entries({ Sasquatch: 41, "Sasquatch-II": 32, "Sasquatch-III": 23 })) {
    const levels = all.filter((level) => level.set === set);
    count(`${set}, 10 s each`, levels, await timesOf(levels, 10), target);
  }

  const hard = classic.flatMap((level, at) => (slow[0][at] > 5 ? { level, alone: slow[0][at] } : []));
  let [one, two] = [0, 0];
  for (const { level, alone } of hard) {
    one += alone;
    two += (await timeOf(COMMANDS[0], level, "--timeout", 60, "--jobs", 2)) ?? 60;
  }
  row(
    `2 jobs on ${hard.length} levels that take one over 5 s`,
    `${(two / one).toFixed(2)} of the time (target 0.7)`,
    two <= 0.7 * one,
  );
}

async function smallLevels({ measure, report }) {
  const anyOf = (name, runs) =>
    COMMANDS.map((command) =>
      measure([command, "solve", data(name), "--any"], runs, /solved|gave-up/, undefined, [0, 2]),
    );
  const [diagonal] = anyOf("diagonal.xsb", 1);
  row("diagonal.xsb", `${diagonal.seconds.toFixed(2)} s (target 1)`, diagonal.seconds < 1);
  const [ours, before] = anyOf("Microban.txt", 5);
  report(
    `Microban, all with --any${before ? ` (baseline ${before.starts.toFixed(0)})` : ""}`,
    ours,
    before && 1.1 * before.starts,
  );
  if (ours.stdout.match(/^Solution/gm).length < 155) throw new Error("a level of Microban was not solved");

  const runs = await Promise.all(COMMANDS.map((command) => solve(command, data("Microban.txt"))));
  for (const [, level, , , , steps] of table("peers.tsv").filter(
    ([set, , , , , steps]) => set === "Microban" && steps > 0,
  )) {
    const { shortest, steps: found } = runs[0].results[level - 1];
    if (shortest && found !== Number(steps)) throw new Error(`JSoko proves another length for Microban ${level}`);
  }
  const [proved, provedBefore = 0] = runs.map(({ results }) => results.filter(({ shortest }) => shortest).length);
  row(
    "Microban, fewest steps proved",
    `${proved} of 155${before ? `, baseline ${provedBefore}` : ""}`,
    proved >= provedBefore,
  );
}

/** Prints the rows with the tools of `run.js`. */
export async function sokobanSolver(tools) {
  if (!CHECK_DATA) return console.log("sokoban: skipped, as CHECK_DATA does not name the public levels");
  await smallLevels(tools);
  await largeLevels();
  const published = table("peers.tsv").flatMap(([set, , , , , , steps]) =>
    set === "XSokoban-odd" ? Number(steps) : [],
  );
  const { results } = await solve(COMMANDS[0], data("XSokoban-odd.txt"), "--jobs", 2);
  const ratio = median(results.flatMap(({ steps }, index) => (steps ? steps / published[index] : [])));
  row("XSokoban-odd, steps over the published", `${ratio.toFixed(2)} (target 1.15)`, ratio <= 1.15);
}
