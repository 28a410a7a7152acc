import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const LAB = "sokoban/lab";
const GRADE = `check grade ${LAB}/assignment.yaml`;
const SEARCH = "check grade sokoban/search/assignment.yaml";

/** What the next release is asked to do, in a copy of its `inputs`. Each stored release has its own list in `facts.json`. */
export const COMMANDS = [
  "check sokoban/example.txt",
  "check sokoban/example.txt --trace --no-color",
  "check sokoban/example.txt --no-pull --format json",
  "check sokoban/mistake.txt --format json",
  "check sokoban/collection.sok --strict --require-solved --format json",
  "check sokoban/collection.sok --level Corridor --format json",
  `check ${LAB}/submissions/samplecy_LATE_103_9008_level2.txt --board ${LAB}/levels/level2.txt --require-solved --format json`,
  `check ${LAB}/solutions/level3.lurd --format json`,
  "check convert sokoban/collection.sok --to sok",
  "check convert sokoban/collection.sok --level 2 --to course",
  "check test sokoban/midterm.yaml --format json",
  "check test sokoban/midterm.yaml --filter pull --format tap",
  `${GRADE} ${LAB}/submissions --out out --gradebook ${LAB}/gradebook.csv --column Sample Sokoban lab`,
  `${GRADE} ${LAB}/submissions --out out --overrides ${LAB}/overrides.csv`,
  `${GRADE} ${LAB}/gradescope/submission_8 --single --format json`,
  `${GRADE} ${LAB}/gradescope/submission_7 --single --format gradescope`,
  `${GRADE} ${LAB}/submissions --out out --overrides ${LAB}/decisions.csv`,
  `check grade ${LAB}/deadline.yaml ${LAB}/blackboard --out out`,
  `check grade ${LAB}/deadline.yaml ${LAB}/submissions --out out`,
  `check grade ${LAB}/deadline.yaml ${LAB}/submissions --out out --overrides ${LAB}/decisions.csv`,
  `${SEARCH} sokoban/search/submissions --out out --sandbox none --jobs 1 --fresh`,
  `${SEARCH} sokoban/search/submissions/sample-cy --single --sandbox none --format json`,
  "check sokoban/glyphs/level1.txt --format json",
  "check sokoban/shapes --format json",
  "check sokoban/lost.sok --format json",
  "check sokoban/set/solutions --board sokoban/set/levels.sok --format json",
  "check convert sokoban/set/solutions/output.txt --board sokoban/set/levels.sok --to sok",
  "check levels sokoban/set/levels.sok sokoban/set/solutions --require-solved --format json",
  "check levels sokoban/collection.sok --format csv",
  "check solve sokoban/set/levels.sok --timeout 30 --max-memory 64 --format json",
  "check solve sokoban/set/levels.sok --level Gamma --any --no-pull",
  "ricochet replay ricochet/board.txt ricochet/moves.txt",
  "ricochet replay ricochet/lab/levels/crossing.txt ricochet/lab/submissions --format json",
  "ricochet solve ricochet/lab/levels/warmup.txt --timeout 30 --max-memory 64 --format json",
  "ricochet solve ricochet/lab/levels/warmup.txt",
  "ricochet test ricochet/rules.yaml --format json",
  "ricochet grade ricochet/lab/assignment.yaml ricochet/lab/submissions --out out",
  "library program.mts",
];

/** Wording may change from release to release, and so may the tool's version and a program's time. */
const UNSTABLE = ["message", "help", "reason", "output", "tool", "seconds"];
const facts = (json) => JSON.parse(json, (key, value) => (UNSTABLE.includes(key) ? undefined : value));

/** Runs one of `COMMANDS` with the built package in `root`, on `inputs` copied to `folder`, and gives what came of it. */
export function factsOf(command, root, inputs, folder) {
  cpSync(inputs, folder, { recursive: true });
  // A value with spaces stands last, after --column.
  const [bin, ...args] = command.split(/(?<!--column .+) /);
  const { FORCE_COLOR: _, ...env } = process.env;
  const start = bin === "library" ? [asProgram(root, folder, args[0])] : [join(root, "bin", bin), ...args];
  const { status, stdout } = spawnSync(process.execPath, start, { cwd: folder, encoding: "utf8", env });
  if (!args.includes("--out")) return { status, stdout: /^[[{]/.test(stdout) ? facts(stdout) : stdout };

  const read = (name) => readFileSync(join(folder, "out", name), "utf8");
  const columns = read("grades.csv")
    .trim()
    .split("\r\n")
    .map((row) => row.split(","));
  return {
    status,
    results: facts(read("results.json")),
    // By position, as a spreadsheet's formulas find them.
    grades: columns.map((row) => ({ ...row })),
    gradebook: existsSync(join(folder, "out/gradebook.csv")) ? read("gradebook.csv") : null,
  };
}

/** Installs the package beside a program, which is TypeScript with no annotations and so also JavaScript. */
export function asProgram(root, folder, name) {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(root, join(folder, "node_modules/sokoban-check"));
  writeFileSync(join(folder, "program.mjs"), readFileSync(join(folder, name)));
  return "program.mjs";
}
