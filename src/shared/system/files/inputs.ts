// No file that a run reads is replaced by it. Whatever opens a file notes it here, so no command keeps a list of its own.

import type { Stats } from "node:fs";
import { statOf } from "./paths.js";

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
