import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { CODES } from "../../src/shared/core/codes.js";
import { execute, ROOT, workspace } from "../support/cli.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const blocks = (path, language) =>
  [...read(path).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(([, text]) => text);

test.each(blocks("README.md", "console").map((text) => /^\$ (?:npm ci && )?(.*)\n([\s\S]*)/.exec(text).slice(1)))(
  "the README's %s prints what it shows",
  (command, output) => {
    const { folder, path } = workspace();
    for (const name of ["bin", "fixtures"]) symlinkSync(join(ROOT, name), path(name));
    expect(execute(`${command} 2>&1`, [], { cwd: folder, shell: true }).stdout).toBe(output);
  },
);

test.each(blocks("docs/library.md", "js"))("library example %# prints what its comments say", (code) => {
  const { stdout, stderr } = execute(process.execPath, ["--input-type=module", "--eval", code], { cwd: ROOT });
  expect(stderr + stdout).toBe([...code.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join(""));
});

test("the suite in the manual passes", () => {
  expect(workspace({ "s.yaml": blocks("docs/ci.md", "yaml").at(-1) }).check("test s.yaml").stdout).toContain(
    "Mark: 5/5",
  );
});

test("the manual has a row for each code, and no other", () => {
  expect([...read("docs/errors.md").matchAll(/^\| `([a-z-]+)` +\|/gm)].map(([, code]) => code)).toEqual(CODES);
});

test("the exports, flags and codes are those of docs/api.txt", () => {
  const declarations = readdirSync(join(ROOT, "dist/lib"), { recursive: true }).filter((name) =>
    name.endsWith(".d.ts"),
  );
  const bare = (path) => read(join("dist/lib", path)).replace(/\/\*\*[\s\S]*?\*\//g, "");
  /** An exported name as it is declared, in the game's folder or the shared one. */
  const declared = (game, name) =>
    declarations
      .filter((path) => path.startsWith(game) || path.startsWith("shared"))
      .toSorted((a, b) => Number(a.startsWith("shared")) - Number(b.startsWith("shared")))
      .map(
        (path) =>
          new RegExp(`^export (?:declare |abstract )*\\w+ ${name}\\b(?:.*;|.*\n(?: .*\n|\n)*\\S.*)$`, "m").exec(
            bare(path),
          )?.[0],
      )
      .find(Boolean)
      .replace(/^\s*(#private;|private .*)?\n/gm, "");
  const entries = ["sokoban/index.d.ts", "sokoban/testing.d.ts", "ricochet/index.d.ts"].map((path) => {
    const names = [...bare(path).matchAll(/export (?:type )?\{(.*?)\}|export declare function (\w+)/g)].flatMap(
      ([, list, one]) => (one ?? list).match(/\w+/g),
    );
    const game = path.split("/")[0];
    return [
      `== ${game} ${basename(path, ".d.ts")}`,
      ...names.filter((name) => name !== "type").map((name) => declared(game, name)),
    ].join("\n");
  });

  const { check, ricochet } = workspace();
  const flags = (name, run, commands) =>
    commands.map(
      (command) =>
        `${`${name} ${command}`.trim()}: ${run(`${command} --help`)
          .stdout.match(/(?<=^ +(-h, )?)--[\w-]+(?= {2})/gm)
          .sort()
          .join(" ")}`,
    );
  const shared = ["page", "test", "grade", "pack"];
  const commands = [
    "== flags",
    ...flags("sokoban-check", check, ["", "solve", "levels", "convert", ...shared]),
    ...flags("ricochet", ricochet, ["replay", "play", "solve", ...shared]),
  ];
  return expect(
    `${[...entries, commands.join("\n"), ["== codes", ...CODES].join("\n")].join("\n\n")}\n`,
  ).toMatchFileSnapshot(join(ROOT, "docs/api.txt"));
});
