const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

/**
 * Runs a bundle. Compiling it takes longer than checking a game, so the build saves V8's compiled code beside
 * it, by calling the function that this returns. Another Node, or a bundle that has changed, compiles as usual.
 */
module.exports = function launch(name) {
  const folder = join(__dirname, "..", "dist");
  const filename = join(folder, `${name}.cjs`);
  const cache = join(folder, `${name}.${process.version}-${process.platform}-${process.arch}.cache`);
  const bundle = readFileSync(filename);
  const source = `(function (require, __filename, __dirname) {${bundle}\n})`;
  const script = new Script(source, { filename, cachedData: codeFor(bundle, cache) });
  script.runInThisContext()(require, filename, folder);
  return () => writeFileSync(cache, Buffer.concat([bundle, script.createCachedData()]));
};

/**
 * V8 would take the code of any source of the same length, so a cache starts with the bundle that it was made from. To
 * compare that is quicker than to load a module that hashes.
 */
function codeFor(bundle, cache) {
  try {
    const kept = readFileSync(cache);
    return bundle.equals(kept.subarray(0, bundle.length)) ? kept.subarray(bundle.length) : undefined;
  } catch {
    return undefined;
  }
}
