// The bundles hold other people's packages, whose licences must travel with them.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The notice of each package that one of these files is from. Throws if a package has none. */
export function noticesFor(files) {
  const folders = new Set(files.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const own = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const path = own ? join(folder, own) : join(import.meta.dirname, "licenses", `${name}.txt`);
    const text = existsSync(path) && readFileSync(path, "utf8").trim();
    if (!text) throw new Error(`${name} comes with no licence text: save the one from its source as ${path}`);
    return `${name} ${version} (${license})\n\n${text}`;
  });
}
