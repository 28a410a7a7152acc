// Bundles each command into one CommonJS file, and the code of its pages into another. `tsc` builds the library.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const GAMES = { "sokoban-check": "sokoban", ricochet: "ricochet" };
const SOKOBAN_RUN = ["fixtures/sokoban/example.txt", "fixtures/sokoban/collection.sok"];
/** Each bundle's entry, and a typical run, whose compiled code is kept for `bin/launch.js`. */
const BUNDLES = [
  ["sokoban-check", "sokoban/cli/main", SOKOBAN_RUN],
  ["check-only", "sokoban/cli/checkOnly", SOKOBAN_RUN],
  ["ricochet", "ricochet/cli/main", ["replay", "fixtures/ricochet/board.txt", "fixtures/ricochet/moves.txt"]],
];
const COMMON = { bundle: true, minify: true, metafile: true, write: false, legalComments: "none", logLevel: "warning" };

/** Every file that went into a bundle. */
const inputs = [];
async function bundle(options) {
  const { metafile, outputFiles } = await build(options);
  inputs.push(...Object.keys(metafile.inputs));
  return outputFiles;
}

/** Each kind of page is bundled on its own, as a class has a page for each student. */
const pagesOf = (game) => ({
  replay: `src/${game}/ui/replayPage.ts`,
  play: `src/${game}/ui/playPage.ts`,
  class: "src/shared/page/dashboard/main.ts",
});

async function pageCode(entry) {
  const files = await bundle({ ...COMMON, entryPoints: [entry], outdir: "dist", target: "es2023" });
  const text = (extension) => files.find(({ path }) => path.endsWith(extension)).text;
  return { script: text(".js"), style: text(".css") };
}

/** What these packages do as they load costs more than checking a game. Each edit puts some of it off, or drops it. */
const EDITS = [
  [
    /yargs[\\/]lib[\\/]platform-shims[\\/]esm\.mjs$/,
    ["import cliui from 'cliui'", "const cliui = (options) => require('cliui').default(options)"],
    ["import stringWidth from 'string-width'", "const stringWidth = (text) => require('string-width').default(text)"],
    [
      "import { notStrictEqual, strictEqual } from 'assert'",
      `const notStrictEqual = (a, b, why) => Object.is(a, b) && require('assert').fail(why)
       const strictEqual = (a, b, why) => Object.is(a, b) || require('assert').fail(why)`,
    ],
    ["import { createRequire } from 'node:module';", ""],
    ["const require = createRequire(import.meta.url);", ""],
    ["  require,", ""],
    ["fileURLToPath(import.meta.url)", "__filename"],
    ["typeof process.stdout.columns !== 'undefined' ? process.stdout.columns : null", "null"],
  ],
  [
    /yargs-parser[\\/]build[\\/]lib[\\/]index\.js$/,
    ["import { createRequire } from 'node:module';", ""],
    ["createRequire ? createRequire(import.meta.url) : undefined", "undefined"],
  ],
  // To guess a version that we give it anyway, yargs would list every folder above the user's.
  [/yargs[\\/]build[\\/]lib[\\/]yargs-factory\.js$/, ["ver = this[kGuessVersion]();", 'ver = "";']],
  [/picocolors[\\/]picocolors\.js$/, ["(p.stdout || {}).isTTY", "false"]],
];

const lazySetUp = {
  name: "lazy-set-up",
  setup({ onLoad }) {
    for (const [filter, ...edits] of EDITS) {
      onLoad({ filter }, ({ path }) => {
        let contents = readFileSync(path, "utf8");
        for (const [from, to] of edits) {
          if (!contents.includes(from)) throw new Error(`${path} has changed, and no longer has: ${from}`);
          contents = contents.replace(from, to);
        }
        return { contents };
      });
    }
  },
};

/** esbuild leaves letters such as `é` in patterns. One is enough to double the source in memory, and to slow its reading. */
const inAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const [command, game] of Object.entries(GAMES)) {
  const pages = {};
  for (const [kind, entry] of Object.entries(pagesOf(game))) pages[kind] = await pageCode(entry);
  writeFileSync(`dist/${command}.pages.json`, JSON.stringify(pages));
}
for (const [name, entry, typicalRun] of BUNDLES) {
  const [{ text }] = await bundle({
    ...COMMON,
    platform: "node",
    target: "node20.19",
    entryPoints: [`src/${entry}.ts`],
    define: { PACKAGE_VERSION: JSON.stringify(version) },
    plugins: [lazySetUp],
  });
  writeFileSync(`dist/${name}.cjs`, inAscii(text));
  const keepCode = `process.on("exit", require("./bin/launch.js")("${name}"))`;
  execFileSync(process.execPath, ["-e", keepCode, name, ...typicalRun], { stdio: "pipe" });
}

// The bundles hold other people's packages, whose licences must travel with them.
const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const notices = [...folders].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8").trim() : ""}`;
});
writeFileSync("dist/LICENSES", `${[readFileSync("LICENSE", "utf8").trim(), ...notices].join("\n\n----\n\n")}\n`);
