// A name as people type it and as file managers copy it, reduced to what it says.

/** What file managers add to the name of a copy: `level1 (2)`, `level1 - Copy`, `level1 copy 2`. */
const COPY = /(\s*\(\d+\)|[\s_-]+copy(\s\d+)?)$/i;

/** A name without the marks of a copy. */
export function uncopied(name: string): string {
  const shorter = name.trimEnd().replace(COPY, "");
  return shorter === name ? name : uncopied(shorter);
}

/** The words and the numbers in a name, in lower case and with no leading zeros: `JoLevel_01` is jo, level, 1. */
export function wordsOf(name: string): string[] {
  const parted = name.normalize("NFC").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return (parted.toLowerCase().match(/\p{N}+|[\p{L}\p{M}]+/gu) ?? []).map((word) => word.replace(/^0+(?=.)/, ""));
}

/** Words run together, except that two numbers stay two: `level1-2` is not `level12`. */
export function joined(words: readonly string[]): string {
  return words.join(" ").replace(/(?<!\p{N}) | (?!\p{N})/gu, "");
}

/** A name without its case, separators and leading zeros. */
export function keyOf(name: string): string {
  return joined(wordsOf(name));
}

/**
 * A file's name without its extensions and the marks of a copy, or undefined if the last extension is none of these.
 */
export function stemOf(fileName: string, extensions: readonly string[]): string | undefined {
  const extension = extensions.find((extension) => fileName.slice(-extension.length).toLowerCase() === extension);
  if (extension === undefined) return undefined;
  const stem = uncopied(fileName.slice(0, -extension.length).slice(-255));
  return stemOf(stem, extensions) ?? stem;
}

/** The folders that a path lies in, from the outermost: for `a/b/c.py`, they are the empty one, `a/` and `a/b/`. */
export function foldersOf(path: string): string[] {
  return ["", ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
}

/** The deepest folder that holds all of these. */
export function commonFolder(files: readonly { readonly path: string }[]): string {
  return foldersOf(files[0]?.path ?? "").findLast((folder) => files.every(({ path }) => path.startsWith(folder))) ?? "";
}
