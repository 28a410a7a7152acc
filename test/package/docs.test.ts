import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CODES } from "../../src/shared/engine/codes.js";
import { execute, ROOT, workspace } from "../support/cli.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const blocks = (path, language) =>
  [...read(path).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(([, text]) => text);

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

test.each(PAGES.filter((page) => blocks(page, "console").length > 0))(
  "the commands in %s print what it shows",
  (page) => {
    const { folder, path } = workspace({ "installed/.keep": "" });
    for (const name of ["bin", "fixtures", "src"]) symlinkSync(join(ROOT, name), path(name));
    symlinkSync(join(ROOT, "bin/check"), path("installed/sokoban-check"));
    symlinkSync(join(ROOT, "bin/ricochet"), path("installed/ricochet"));
    const env = { PATH: path("installed") + delimiter + process.env.PATH };
    for (const block of blocks(page, "console")) {
      const [, command, output] = /^\$ (?:npm ci && )?((?:.*\\\n)*.*)\n([\s\S]*)/.exec(block);
      expect(execute(`exec 2>&1; ${command}`, [], { cwd: folder, shell: true, env }).stdout, command).toBe(output);
    }
  },
);

test("every link in the manual leads to a file, and to a heading in it", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, text]) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test.each(blocks("docs/library.md", "js"))("library example %# prints what its comments say", (code) => {
  const { stdout, stderr } = execute(process.execPath, ["--input-type=module", "--eval", code], { cwd: ROOT });
  expect(stderr + stdout).toBe([...code.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join(""));
});

test("the suite in the manual passes", () => {
  expect(
    workspace({ "s.yaml": blocks("docs/ci.md", "yaml").find((block) => block.includes("cases:")) }).check("test s.yaml")
      .stdout,
  ).toContain("Mark: 5/5");
});

test("the manual has a row for each code, and no other", () => {
  expect([...read("docs/errors.md").matchAll(/^\| `([a-z-]+)` +\|/gm)].map(([, code]) => code)).toEqual(CODES);
});

/** For each entry of the library, its heading and the declaration of each name that it exports, with `comment` for each comment. */
function library(comment = "") {
  const bare = (path) =>
    read(join("dist/lib", path.replace(/\.js$/, ".d.ts"))).replace(/\/\*\*[\s\S]*?\*\/\n?/g, comment || "\n");
  const declaration = (path, name) => {
    const [, further] = new RegExp(`^(?:@ )?export \\{ ${name} \\} from "(.*)"`, "m").exec(bare(path)) ?? [];
    if (further) return declaration(join(dirname(path), further), name);
    return new RegExp(`^(?:@ )?export (?:declare |abstract )*\\w+ ${name}\\b(?:.*;|.*\n(?: .*\n|\n)*\\S.*)$`, "m")
      .exec(bare(path))[0]
      .replace(/^\s*(#private;|private .*)?\n/gm, "");
  };
  return ["sokoban/index.js", "sokoban/testing.js", "ricochet/index.js"].map((entry) => {
    const exported = bare(entry).matchAll(/export (?:type )?\{([^}]*)\} from "(.*)"|export declare function (\w+)/g);
    const declarations = [...exported].flatMap(([, list, from, own]) =>
      (own ?? list)
        .match(/\b(?!type\b)\w+/g)
        .map((name) => [name, declaration(own ? entry : join(dirname(entry), from), name)]),
    );
    return { heading: `== ${dirname(entry)} ${basename(entry, ".js")}`, declarations: new Map(declarations) };
  });
}

test("every export, and every method of one, has a comment", () => {
  const bare = library("@ ").flatMap(({ declarations }) =>
    [...declarations].flatMap(([name, text]) => {
      const methods = text.match(/^ +(?:get |abstract )?\w+\??\(.*/gm) ?? [];
      return [text.startsWith("@") ? [] : name, methods.map((method) => `${name}: ${method}`)].flat();
    }),
  );
  expect(bare).toEqual([]);
});

test("every type in a public signature has a name that the same entry exports", () => {
  const BUILT_IN = ["AbortSignal", "AsyncIterable", "Error", "Iterable", "Omit", "Promise", "Readonly", "Record"];
  const faults = library().flatMap(({ heading, declarations }) =>
    [...declarations].flatMap(([owner, text]) => {
      // Not the text of a literal, a member such as `North:`, a constant after `typeof`, or a parameter such as `G`.
      const types = text.replace(/".*?"|\w+\??:|typeof \w+/g, "").match(/\b[A-Z]\w+/g) ?? [];
      const unknown = types.filter((name) => !declarations.has(name) && !BUILT_IN.includes(name));
      const unnamed = text.match(/\S+: (?:readonly |\w+<)?\{/g) ?? [];
      return [...unknown, ...unnamed].map((fault) => `${heading}: ${fault} in ${owner}`);
    }),
  );
  expect(faults).toEqual([]);
});

test("the exports, flags and codes are those of docs/api.txt", () => {
  const entries = library().map(({ heading, declarations }) => [heading, ...declarations.values()].join("\n"));
  const { check, ricochet } = workspace();
  const flags = (name, run, commands) =>
    commands.map(
      (command) =>
        `${`${name} ${command}`.trim()}: ${run(`${command} --help`)
          .stdout.match(/(?<=^ +(-h, )?)--[\w-]+(?= {2})/gm)
          .sort()
          .join(" ")}`,
    );
  const shared = ["batch", "page", "test", "grade", "pack"];
  const commands = [
    "== flags",
    ...flags("sokoban-check", check, ["", "solve", "shorten", "levels", "convert", ...shared]),
    ...flags("ricochet", ricochet, ["replay", "play", "solve", ...shared]),
  ];
  return expect(
    `${[...entries, commands.join("\n"), ["== codes", ...CODES].join("\n")].join("\n\n")}\n`,
  ).toMatchFileSnapshot(join(ROOT, "docs/api.txt"));
});
