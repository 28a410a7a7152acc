// Work on folders that a stranger's program has written to. No link is followed, and paths are bytes, as a name need
// not be text.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { sep } from "node:path";
import { MIB } from "../../engine/limits.js";
import { quietly } from "./quietly.js";
import { CAPS } from "./Run.js";

/** A folder and all that can be read below it, parents first. A folder is listed only after it has been visited. */
export function* walk(folder: string): Generator<{ path: Buffer; stats: fs.Stats }> {
  const waiting = [Buffer.from(folder)];
  for (let path = waiting.pop(); path; path = waiting.pop()) {
    const here = path;
    const stats = quietly(() => fs.lstatSync(here));
    if (!stats) continue;
    yield { path, stats };
    const names = stats.isDirectory() ? quietly(() => fs.readdirSync(here, "buffer")) : undefined;
    for (const name of names ?? []) waiting.push(Buffer.concat([path, Buffer.from(sep), name]));
  }
}

/** Copies files, folders and links. Files keep their times, or `make` and Python would compile them again. */
export function copyFolder(from: string, to: string): void {
  for (const { path, stats } of walk(from)) {
    const copy = Buffer.concat([Buffer.from(to), path.subarray(Buffer.byteLength(from))]);
    if (stats.isDirectory()) fs.mkdirSync(copy);
    else if (stats.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(path, "buffer"), copy);
    else if (stats.isFile()) {
      fs.copyFileSync(path, copy, fs.constants.COPYFILE_FICLONE);
      fs.utimesSync(copy, stats.atimeMs / 1000, stats.mtimeMs / 1000);
    }
  }
}

/** Lets everyone who can reach a folder read all of it, and its owner write. With `owner`, it becomes that user's. */
export function handOver(folder: string, owner?: number): void {
  for (const { path, stats } of walk(folder)) {
    // A hard link may be another name for a file of the system's.
    if (stats.isFile() && stats.nlink > 1 && stats.uid === 0) continue;
    if (owner !== undefined) fs.lchownSync(path, owner, owner);
    if (!stats.isSymbolicLink()) fs.chmodSync(path, stats.isDirectory() || stats.mode & 0o100 ? 0o755 : 0o644);
  }
}

/** Removes a folder, even with parts that are locked, or nested deeper than a path can name. */
export function removeFolder(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: process.platform === "win32" ? 3 : 0 });
  } catch {
    spawnSync("/bin/sh", ["-c", 'chmod -R u+rwx "$0"; rm -rf "$0"', folder], { stdio: "ignore" });
  }
}

/** Reads the plain file that a program left at a path. A link, a pipe or, with `owner`, another user's file is none. */
export function readOutputFile(path: string, owner?: number): Buffer | "too-large" | undefined {
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
  // Windows has neither flag.
  if (!quietly(() => fs.lstatSync(path))?.isFile()) return undefined;
  const file = quietly(() => fs.openSync(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK));
  if (file === undefined) return undefined;
  try {
    const stats = fs.fstatSync(file);
    if (!stats.isFile() || (owner !== undefined && stats.uid !== owner)) return undefined;
    return stats.size > CAPS.outputMib * MIB ? "too-large" : fs.readFileSync(file);
  } finally {
    fs.closeSync(file);
  }
}
