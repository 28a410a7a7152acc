import { realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** What is at a path, following links, or undefined if that cannot be found out. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The absolute path with links resolved, as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch {
    return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
  }
}

/** Whether `path` is `folder` or lies below it, once links are resolved. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(realPath(folder), realPath(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

// No file that a run reads is replaced by it. Whatever opens a file notes it here, so no command keeps a list of its own.

const inputs = new Set<string>();

/** The same for every name of a file: a link to it, another spelling, or standard input. */
const identityOf = ({ dev, ino, mtimeMs }: Stats) => `${dev} ${ino} ${mtimeMs}`;

/** Notes that this run depends on a file. */
export function noteInput(stats: Stats | undefined): void {
  if (stats?.isFile()) inputs.add(identityOf(stats));
}

/** Whether this run depends on the file at a path. */
export function isInput(path: string): boolean {
  const stats = statOf(path);
  return stats !== undefined && inputs.has(identityOf(stats));
}
