// Work on folders that a stranger's program has written to. No link is followed, and paths are bytes, as a name need
// not be text.

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { chmodSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { sep } from "node:path";
import { MIB } from "../../engine/limits.js";
import { quietly } from "../files/errors.js";
import { CAPS } from "./Run.js";

/** A folder and all that can be read below it, parents first. A folder is listed only after it has been visited. */
function* walk(folder: string): Generator<{ path: Buffer; stats: fs.Stats }> {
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

/** Folders nested past this could be neither measured nor copied, as a path has at most 4,096 bytes. */
const MAX_PATH_BYTES = 3000;
/** The share of a cap that the disk must lose before the folders are counted again. */
const RECOUNT_SHARE = 1 / 16;

/** Watches how much a run adds to its folders, which are in the temporary folder. */
export class DiskMeter {
  readonly #folders: readonly string[];
  readonly #allowed = { bytes: CAPS.diskMib * MIB, files: CAPS.files as number };
  #free: Amount;
  #lost = 0;

  constructor(folders: readonly string[]) {
    this.#folders = folders;
    this.#free = freeSpace();
    for (const size of this.#sizes(false)) {
      this.#allowed.bytes += size;
      this.#allowed.files++;
    }
  }

  /** Whether the folders have grown past a cap. It opens any that the run has locked, so the run must have ended. */
  isOver(): boolean {
    return this.#exceedsCap(this.#sizes(true));
  }

  /**
   * The same while it goes on, and cheap enough to ask often: it counts only when the disk as a whole has been filling.
   */
  seemsOver(): boolean {
    const [before, now] = [this.#free, freeSpace()];
    this.#free = now;
    const shares = [(before.bytes - now.bytes) / (CAPS.diskMib * MIB), (before.files - now.files) / CAPS.files];
    this.#lost += Math.max(0, ...shares);
    return this.#lost > RECOUNT_SHARE && this.#exceedsCap(this.#sizes(false));
  }

  /** Whether the disk as a whole has no room left. */
  isDiskFull(): boolean {
    const { bavail, bsize, files, ffree } = statfsSync(tmpdir());
    return bavail * bsize < MIB || (files > 0 && ffree === 0);
  }

  #exceedsCap(sizes: Iterable<number>): boolean {
    this.#lost = 0;
    let { bytes, files } = this.#allowed;
    for (const size of sizes) {
      bytes -= size;
      if (bytes < 0 || --files < 0) return true;
    }
    return false;
  }

  *#sizes(unlocks: boolean): Generator<number> {
    for (const folder of this.#folders) {
      for (const { path, stats } of walk(folder)) {
        if (unlocks && stats.isDirectory() && (stats.mode & 0o700) !== 0o700) quietly(() => chmodSync(path, 0o700));
        yield path.length > MAX_PATH_BYTES ? Infinity : stats.size;
      }
    }
  }
}

interface Amount {
  readonly bytes: number;
  readonly files: number;
}

function freeSpace(): Amount {
  const { bfree, bsize, ffree } = statfsSync(tmpdir());
  return { bytes: bfree * bsize, files: ffree };
}
