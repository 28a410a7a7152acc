import { openSync, readSync } from "node:fs";
import { GameError } from "../../engine/GameError.js";
import { type Item, isZip, withPlaceholders } from "../../system/archives/Item.js";
import { listFolder } from "../../system/archives/listFolder.js";
import { listZip } from "../../system/archives/listZip.js";
import { noteInput } from "../../system/files/inputs.js";
import { statOf } from "../../system/files/paths.js";
import { reasonFor } from "../../system/files/system.js";
import type { Assignment } from "../assignment/Assignment.js";

/** Lists what is to be graded. For a program, even an empty folder matters. Throws a GameError. */
export async function listWork(path: string, { program }: Assignment): Promise<Item[]> {
  const items = await listSubmissions(path);
  return program ? withPlaceholders(items) : items;
}

/** Lists a folder or a zip. A zip stays open, for its entries to be read. Throws a GameError. */
export async function listSubmissions(path: string): Promise<Item[]> {
  const stats = statOf(path);
  if (stats?.isFile() && !isZip(path) && !startsLikeZip(path)) {
    throw new GameError("unreadable", `${path} is one file, not a folder or a zip`, {
      help: "name the folder that holds it",
    });
  }
  noteInput(stats);
  return stats?.isDirectory() ? listFolder(path) : await listZip(onDisk(path, stats?.size ?? 0), path, "", 0);
}

function startsLikeZip(path: string): boolean {
  const start = Buffer.alloc(2);
  onDisk(path, 2).read(start, 0);
  return start.toString() === "PK";
}

function onDisk(path: string, size: number) {
  try {
    const fd = openSync(path, "r");
    return { size, read: (into: Uint8Array, position: number) => readSync(fd, into, 0, into.length, position) };
  } catch (error) {
    throw new GameError("unreadable", `cannot read ${path}: ${reasonFor(error)}`, {
      help: "name the folder or the zip of submissions",
    });
  }
}
