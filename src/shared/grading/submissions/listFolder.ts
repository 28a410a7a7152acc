import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, type Stats } from "node:fs";
import { sep } from "node:path";
import type { GameError } from "../../core/GameError.js";
import { isWithin, realPath, statOf } from "../../files/paths.js";
import { readBytes } from "../../files/readFile.js";
import { reasonFor } from "../../files/system.js";
import { type Item, isJunk, refusal } from "./Item.js";

/** Lists all that is below a folder. A link is followed only to a file in or below the link's own folder. */
export function listFolder(root: string): Item[] {
  const entries: Item[] = [];
  // Paths are bytes, as unzipping on one system what was zipped on another leaves names that are not UTF-8.
  const visit = (folder: Buffer, prefix: string) => {
    for (const bytes of readdirSync(folder, "buffer")) {
      const name = bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
      if (isJunk(name)) continue;
      const location = Buffer.concat([folder, Buffer.from(sep), bytes]);
      const item = lstatSync(location);
      const path = prefix + name;
      if (!item.isDirectory()) {
        entries.push(fileEntry(item, path, location, folder.toString(), prefix === ""));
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
    visit(Buffer.from(realPath(root)), "");
  } catch (error) {
    throw refusal(root, reasonFor(error));
  }
  return entries;
}

function fileEntry(item: Stats, path: string, bytes: Buffer, folder: string, isAtTop: boolean): Item {
  const location = bytes.toString();
  const isLink = item.isSymbolicLink();
  const target = isLink ? statOf(location) : undefined;
  const why = isLink ? "it is a link that leads elsewhere" : "it is not an ordinary file";
  // At the top, a linked folder stands for a student, who must not vanish.
  if (isAtTop && isLink && (target ? target.isDirectory() : !path.includes(".")))
    return folderEntry(path, refusal(path, why));
  const isReadable = item.isFile() || (target?.isFile() && isWithin(folder, location));
  return {
    path,
    isFolder: false,
    depth: 0,
    realPath: isLink && isReadable ? realPath(location) : location,
    async read(limit, name) {
      if (isReadable) return readBytes(bytes, limit, name);
      throw refusal(name, why);
    },
  };
}

function folderEntry(path: string, error?: GameError): Item {
  return { path, isFolder: true, depth: 0, error, read: (_, name) => Promise.reject(refusal(name, "it is a folder")) };
}
