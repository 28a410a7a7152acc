import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { execute, ROOT, workspace } from "../support/cli.js";

test("a changed bundle is run as it now is, even if its length is the same", () => {
  const { path, write } = workspace({ "game.txt": "|O|X|+|\nR\n" });
  for (const name of ["bin", "dist"]) cpSync(join(ROOT, name), path(name), { recursive: true });
  const run = () => execute(process.execPath, [path("bin/check"), path("game.txt")]).stderr;
  expect(run()).toMatch(/^solved: /);
  const bundle = "dist/sokoban-check.cjs";
  write(bundle, readFileSync(path(bundle), "utf8").replaceAll("solved", "SOLVED"));
  expect(run()).toMatch(/^SOLVED: /);
});

test("outside any Node project, a small check loads no more of Node than it must", () => {
  const { path } = workspace({
    "game.txt": "|O|X|+|\nR\n",
    "loaded.cjs": `const before = process.moduleLoadList.length;
      process.on("exit", () => require("fs").writeSync(2, process.moduleLoadList.slice(before).join("\\n")));`,
  });
  const args = ["--require", path("loaded.cjs"), join(ROOT, "bin/check"), "game.txt"];
  const { stderr } = execute(process.execPath, args, { cwd: path(".") });
  expect(stderr).toMatch(/^solved: /);
  expect(stderr).not.toMatch(/NativeModule (assert|net|stream)$/m);
});
