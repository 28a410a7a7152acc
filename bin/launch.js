const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

/**
 * Runs a command's bundle. Compiling it takes longer than checking a game, so the build saves V8's compiled code beside
 * it. That is used only by the kind of Node that made it; any other compiles the bundle as usual.
 */
module.exports = function launch(command) {
  const folder = join(__dirname, "..", "dist");
  const bundle = join(folder, `${command}.cjs`);
  const cache = join(folder, `${command}.${process.version}-${process.platform}-${process.arch}.cache`);
  let cachedData;
  try {
    cachedData = readFileSync(cache);
  } catch {}
  const source = `(function (require, __filename, __dirname) {${readFileSync(bundle, "utf8")}\n})`;
  const script = new Script(source, { filename: bundle, cachedData });
  script.runInThisContext()(require, bundle, folder);
  return { script, cache };
};
