/** The folders that a path lies in, from the outermost: for `a/b/c.py`, they are the empty one, `a/` and `a/b/`. */
export function foldersOf(path: string): string[] {
  return ["", ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
}

/** The deepest folder that holds all of these. */
export function commonFolder(files: readonly { readonly path: string }[]): string {
  return foldersOf(files[0]?.path ?? "").findLast((folder) => files.every(({ path }) => path.startsWith(folder))) ?? "";
}
