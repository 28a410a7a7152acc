import { openSync, readSync } from "node:fs";
import { statOf } from "../files/paths.js";
import { reasonFor } from "../files/system.js";
import { GameError } from "../GameError.js";
import { byText } from "../text/words.js";
import type { Entry } from "./Entry.js";
import { listFolder } from "./listFolder.js";
import { listZip } from "./listZip.js";

/** Lists a folder or a zip, in order of path. A zip stays open, for its entries to be read. Throws a GameError. */
export async function listSubmissions(path: string): Promise<Entry[]> {
  const stats = statOf(path);
  const entries = stats?.isDirectory() ? listFolder(path) : await listZip(onDisk(path, stats?.size ?? 0), path, "", 0);
  return entries.sort((a, b) => byText(a.path, b.path));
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
