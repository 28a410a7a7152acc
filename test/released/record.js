// Records what a release does: `node test/released/record.js VERSION CHECKOUT`, where CHECKOUT is that release, built.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { COMMANDS, factsOf } from "./runs.js";

const [version, checkout] = process.argv.slice(2);
const [store, root] = [join(import.meta.dirname, version), resolve(checkout)];

const facts = COMMANDS.map((command) => {
  const folder = mkdtempSync(join(tmpdir(), "release-"));
  const line = `${JSON.stringify(command)}: ${JSON.stringify(factsOf(command, root, join(store, "inputs"), folder))}`;
  rmSync(folder, { recursive: true });
  return line;
});
writeFileSync(join(store, "facts.json"), `{\n${facts.join(",\n")}\n}\n`);
copyFileSync(join(root, "docs/api.txt"), join(store, "api.txt"));

// A folder of marks as the release left it. It must stay whole, as `grade` refuses to overwrite an edited file.
const marks = join(store, "marks");
const grade = ["grade", "assignment.yaml", "submissions", "--gradebook", "gradebook.csv", "--out", marks];
execFileSync(process.execPath, [join(root, "bin/check"), ...grade], { cwd: join(store, "inputs/sokoban/lab") });
