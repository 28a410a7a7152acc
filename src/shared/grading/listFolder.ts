import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { isWithin, realPath, statOf } from "../files/paths.js";
import { readBytes } from "../files/readFile.js";
import { reasonFor } from "../files/system.js";
import { GameError } from "../GameError.js";
import { type Entry, isJunk } from "./Entry.js";

/** Lists all that is below a folder. A link is followed only to a file in or below the link's own folder. */
export function listFolder(root: string): Entry[] {
  const entries: Entry[] = [];
  const visit = (folder: string, prefix: string) => {
    for (const item of readdirSync(folder, { withFileTypes: true })) {
      if (isJunk(item.name)) continue;
      const location = join(folder, item.name);
      const path = prefix + item.name;
      if (!item.isDirectory()) {
        entries.push(fileEntry(item, path, location, folder, prefix === ""));
        continue;
      }
      try {
        visit(location, `${path}/`);
        entries.push(folderEntry(path));
      } catch (error) {
        entries.push(folderEntry(path, refusal(path, reasonFor(error))));
      }
    }
  };
  try {
    visit(realPath(root), "");
  } catch (error) {
    throw refusal(root, reasonFor(error));
  }
  return entries;
}

function fileEntry(item: Dirent, path: string, location: string, folder: string, isAtTop: boolean): Entry {
  const isLink = item.isSymbolicLink();
  const target = isLink ? statOf(location) : undefined;
  const why = isLink ? "it is a link that leads elsewhere" : "it is not an ordinary file";
  // At the top, a linked folder stands for a student, who must not vanish.
  if (isAtTop && target?.isDirectory() && !isWithin(folder, location)) return folderEntry(path, refusal(path, why));
  const isReadable = item.isFile() || (target?.isFile() && isWithin(folder, location));
  return {
    path,
    isFolder: false,
    depth: 0,
    realPath: isLink ? realPath(location) : location,
    async read(limit, name) {
      if (isReadable) return readBytes(location, limit, name);
      throw refusal(name, why);
    },
  };
}

function folderEntry(path: string, error?: GameError): Entry {
  return { path, isFolder: true, depth: 0, error, read: (_, name) => Promise.reject(refusal(name, "it is a folder")) };
}

/** The error for something among the submissions that cannot be read. */
export function refusal(name: string, reason: string): GameError {
  return new GameError("unreadable", `cannot read ${name}: ${reason}`, {
    help: "hand it in again, as an ordinary file",
  });
}
