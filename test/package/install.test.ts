/** @module-tag slow */
import { cpSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { execute, fixture, optionalProgram, ROOT, workspace } from "../support/cli.js";
import { runStep } from "../support/runner.js";

const USE = `import { check, Game, Parser } from "sokoban-check";
import { replay } from "sokoban-check/ricochet";
import { checkValid } from "sokoban-check/testing";
checkValid("r", "|O|_|", "|_|O|");
console.log(check("|O|X|+|\\nr")[0].counts.pushes, new Game(new Parser("|O|*|").board()).isSolved, replay("", "").verdict);
`;

function succeed(cwd, program, ...args) {
  const { status, stdout, stderr } = execute(program, args, {
    cwd,
    env: { npm_config_prefer_offline: "true", npm_config_audit: "false" },
  });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** A copy of the project, so that building it disturbs no other test, and an app to install it in. */
function copied() {
  const space = workspace({
    "app/package.json": '{ "private": true }',
    "app/game.txt": fixture("sokoban/example.txt"),
    "app/use.mjs": USE,
    "app/use.mts": USE,
  });
  cpSync(ROOT, space.path("source"), {
    recursive: true,
    filter: (path) => !/^(\.git|node_modules|dist|coverage)$/.test(relative(ROOT, path)),
  });
  return { source: space.path("source"), app: space.path("app") };
}

function commit(folder) {
  for (const command of ["init", "add .", "-c user.name=Sample -c user.email=sample@example.edu commit -m Sample"])
    succeed(folder, "git", ...command.split(" "));
}

function expectWorking(app) {
  expect(succeed(app, "node_modules/.bin/sokoban-check", "game.txt")).toContain("2|#|_|O|*|_|_|#|");
  expect(succeed(app, "node_modules/.bin/ricochet", "test", "rules")).toContain("100/100");
  expect(succeed(app, process.execPath, "use.mjs")).toBe("1 true malformed\n");
}

test("the tarball installs, and its commands, imports and types work", () => {
  const { source, app } = copied();
  symlinkSync(join(ROOT, "node_modules"), join(source, "node_modules"));
  const tarball = join(source, succeed(source, "npm", "pack").trim().split("\n").at(-1));
  succeed(source, "node_modules/.bin/publint", "--strict", tarball);
  succeed(app, "npm", "install", tarball);
  expectWorking(app);
  succeed(app, join(ROOT, "node_modules/.bin/tsc"), ..."use.mts --noEmit --strict --module nodenext".split(" "));
}, 300_000);

test("a git URL installs, and works too", () => {
  const { source, app } = copied();
  commit(source);
  const tarball = succeed(app, "npm", "pack", "--allow-git=all", `git+file://${source}`).trim().split("\n").at(-1);
  succeed(app, "npm", "install", `./${tarball}`);
  expectWorking(app);
}, 300_000);

test("the action builds itself from a fresh copy", () => {
  const { source, app } = copied();
  expect(runStep(source, "Build", { folder: app }).status).toBe(0);
  expect(runStep(source, "Judge", { folder: app }, { files: "game.txt" }).status).toBe(0);
}, 300_000);

const preCommit = optionalProgram("pre-commit", "the hooks");

test.skipIf(!preCommit)(
  "pre-commit installs the hooks, which stop an illegal game",
  () => {
    const { source } = copied();
    commit(source);
    const rev = succeed(source, "git", "rev-parse", "HEAD").trim();
    const hooks = [{ id: "sokoban-check" }, { id: "ricochet" }];
    const { folder } = workspace({
      ".pre-commit-config.yaml": JSON.stringify({ repos: [{ repo: source, rev, hooks }] }),
      "my lab/game.txt": fixture("sokoban/example.txt"),
      "board.txt": fixture("ricochet/board.txt"),
      "moves.txt": "Z right",
    });
    commit(folder);
    const env = { PRE_COMMIT_HOME: workspace().folder, npm_config_prefer_offline: "true" };
    const { status, stdout } = execute(preCommit, ["run", "--all-files"], { cwd: folder, env });
    expect(stdout).toMatch(/sokoban-check\.+Passed\nricochet replay\.+Failed[\s\S]*unknown-robot/);
    expect(status).toBe(1);
  },
  300_000,
);
