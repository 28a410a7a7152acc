// Bundles each command into one CommonJS file, and the code of its pages into another. `tsc` builds the library.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { noticesFor } from "./licenses.js";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
/** Each command's folder in `src`, and a typical run, whose compiled code is kept for `bin/launch.js`. */
const COMMANDS = [
  ["sokoban-check", "sokoban", ["fixtures/sokoban/example.txt", "fixtures/sokoban/collection.sok"]],
  ["ricochet", "ricochet", ["replay", "fixtures/ricochet/board.txt", "fixtures/ricochet/moves.txt"]],
];
const COMMON = { bundle: true, minify: true, metafile: true, write: false, legalComments: "none", logLevel: "warning" };
const FOR_NODE = { ...COMMON, platform: "node", target: "node20.19" };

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
  class: "src/shared/grading/output/page/main.tsx",
});

async function pageCode(entry) {
  const files = await bundle({ ...COMMON, entryPoints: [entry], outdir: "dist", target: "es2023" });
  const text = (extension) => files.find(({ path }) => path.endsWith(extension)).text;
  return { script: text(".js"), style: text(".css") };
}

/** esbuild leaves letters such as `é` in patterns. One is enough to double the source in memory, and to slow its reading. */
const inAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const [name, game, typicalRun] of COMMANDS) {
  const pages = {};
  for (const [kind, entry] of Object.entries(pagesOf(game))) pages[kind] = await pageCode(entry);
  writeFileSync(`dist/${name}.pages.json`, JSON.stringify(pages));

  const [{ text }] = await bundle({
    ...FOR_NODE,
    entryPoints: [`src/${game}/cli/main.ts`],
    // CommonJS has no `import.meta.url`, which yargs asks for as it loads.
    define: { PACKAGE_VERSION: JSON.stringify(version), "import.meta.url": "bundleUrl.href" },
    banner: { js: 'var bundleUrl = { get href() { return require("node:url").pathToFileURL(__filename).href; } };' },
  });
  writeFileSync(`dist/${name}.cjs`, inAscii(text));
  const keepCode = `process.on("exit", require("./bin/launch.js")("${name}"))`;
  execFileSync(process.execPath, ["-e", keepCode, name, ...typicalRun], { stdio: "pipe" });
}

const [worker] = await bundle({ ...FOR_NODE, entryPoints: ["src/sokoban/cli/worker.ts"] });
writeFileSync("dist/sokoban-check.worker.cjs", worker.text);

const notices = [readFileSync("LICENSE", "utf8").trim(), ...noticesFor(inputs)];
writeFileSync("dist/LICENSES", `${notices.join("\n\n----\n\n")}\n`);
