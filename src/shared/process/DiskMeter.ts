import { statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { MIB } from "../core/limits.js";
import { walk } from "./folders.js";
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
    for (const size of this.#sizes()) {
      this.#allowed.bytes += size;
      this.#allowed.files++;
    }
  }

  /** Counts the folders, and says whether they have grown past a cap. */
  isOver(): boolean {
    this.#lost = 0;
    let { bytes, files } = this.#allowed;
    for (const size of this.#sizes()) {
      bytes -= size;
      if (bytes < 0 || --files < 0) return true;
    }
    return false;
  }

  /** The same, cheap enough to ask often: it counts only when the disk as a whole has been filling. */
  seemsOver(): boolean {
    const [before, now] = [this.#free, freeSpace()];
    this.#free = now;
    const shares = [(before.bytes - now.bytes) / (CAPS.diskMib * MIB), (before.files - now.files) / CAPS.files];
    this.#lost += Math.max(0, ...shares);
    return this.#lost > RECOUNT_SHARE && this.isOver();
  }

  *#sizes(): Generator<number> {
    for (const folder of this.#folders) {
      for (const { path, stats } of walk(folder)) yield path.length > MAX_PATH_BYTES ? Infinity : stats.size;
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
