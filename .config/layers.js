// The one table of allowed imports. Run as a script, it lists every import in `src` that the table does not allow.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

/**
 * A layer is a folder or a file below `src`, and GAME is either game, but the same one on both sides. A layer may import
 * itself, what its row names, and whatever the layers named there may import. All else is denied.
 */
const LAYERS = {
  "shared/engine": [],
  "shared/reports": ["shared/engine", "preact", "preact-render-to-string"],
  "shared/system": [
    "shared/engine",
    "node:",
    ...["@exodus/bytes", "csv-parse", "csv-stringify", "encoding-sniffer", "magic-bytes.js"],
    ...["valibot", "yaml", "yauzl", "yazl"],
  ],
  "shared/harness": ["shared/system", "shared/reports", "saxes"],
  "shared/grading": ["shared/harness", "brace-expansion", "luxon", "p-limit", "picomatch", "proper-lockfile"],
  "shared/cli": ["shared/grading", "picocolors", "yargs"],

  "GAME/util": [],
  "GAME/pieces": [],
  "GAME/Board": ["GAME/util", "GAME/pieces", "shared/engine"],
  "GAME/moves": ["GAME/Board"],
  "GAME/Game": ["GAME/moves"],
  "GAME/io": ["GAME/Game", "saxes"],
  "GAME/solver": ["GAME/Game"],
  "GAME/referee": ["GAME/io", "GAME/solver", "shared/reports"],
  "GAME/index": ["GAME/referee", "GAME/ui"],
  "GAME/testing": ["GAME/referee", "shared/harness"],
  "GAME/ui": ["GAME/referee"],
  "GAME/cli": ["GAME/ui", "shared/cli"],
};

/** Finds `from "x"`, `import "x"`, `import("x")` and `require("x")`, but not those words in a message or a comment. */
const IMPORT = /^(?:(?:import|export)\b[^;"'`(=]*?\bfrom|import) "(.+)"|\b(?:import|require)\(\s*(.+?)\s*\)/gm;

const allowedFor = (layer) => [layer, ...(LAYERS[layer] ?? []).flatMap(allowedFor)];

/** The narrowest layer that holds a path below `src`. */
function layerOf(path, game) {
  const parts = path.replace(`${game}/`, "GAME/").replace(/\..*/, "").split("/");
  while (parts.length > 0 && !(parts.join("/") in LAYERS)) parts.pop();
  return parts.join("/");
}

function breachesIn(path) {
  const game = /^(?!shared\/)[^/]+/.exec(path)?.[0];
  const layer = layerOf(path, game);
  if (!layer) return [`src/${path} is in no layer`];
  const allowed = allowedFor(layer);
  return [...readFileSync(`src/${path}`, "utf8").matchAll(IMPORT)].flatMap(([, named, called]) => {
    const name = named ?? called.replaceAll('"', "");
    const target = name.startsWith(".")
      ? layerOf(posix.join(posix.dirname(path), name), game)
      : /^(node:|(@[^/]+\/)?[^/]+)/.exec(name)[0];
    return allowed.includes(target) ? [] : `src/${path} imports ${name}, which ${layer} may not`;
  });
}

const paths = readdirSync("src", { recursive: true }).map((path) => path.replaceAll("\\", "/"));
for (const breach of paths.filter((path) => /\.tsx?$/.test(path)).flatMap(breachesIn)) {
  console.error(`${breach}: see .config/layers.js`);
  process.exitCode = 1;
}
