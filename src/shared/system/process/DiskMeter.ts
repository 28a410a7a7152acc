import { chmodSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { MIB } from "../../engine/limits.js";
import { walk } from "./folders.js";
import { quietly } from "./quietly.js";
import { CAPS } from "./Run.js";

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
