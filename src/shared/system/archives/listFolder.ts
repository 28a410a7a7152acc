import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, type Stats } from "node:fs";
import { sep } from "node:path";
import type { GameError } from "../../engine/GameError.js";
import { reasonFor } from "../files/errors.js";
import { isWithin, realPath, statOf } from "../files/paths.js";
import { readBytes } from "../files/readFile.js";
import { cannotRead, type Item, isJunk } from "./Item.js";

/** Lists all that is below a folder. A link is followed only to a file in or below the link's own folder. */
export function listFolder(root: string): Item[] {
  const items: Item[] = [];
  // Paths are bytes, as unzipping on one system what was zipped on another leaves names that are not UTF-8.
  const visit = (folder: Buffer, prefix: string) => {
    for (const bytes of readdirSync(folder, "buffer")) {
      const name = bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
      if (isJunk(name)) continue;
      const location = Buffer.concat([folder, Buffer.from(sep), bytes]);
      const stats = lstatSync(location);
      const path = prefix + name;
      if (!stats.isDirectory()) {
        items.push(fileItem(stats, path, location, folder.toString(), prefix === ""));
        continue;
      }
      try {
        visit(location, `${path}/`);
        items.push(folderItem(path));
      } catch (error) {
        items.push(folderItem(path, cannotRead(path, reasonFor(error))));
      }
    }
  };
  try {
    visit(Buffer.from(realPath(root)), "");
  } catch (error) {
    throw cannotRead(root, reasonFor(error));
  }
  return items;
}

/** A file that the user has named. It is read at once, so that a slip in its name is an error and not a mark. */
export function namedFile(path: string): Item {
  const bytes = readBytes(path);
  return { path, isFolder: false, depth: 0, read: async () => bytes };
}

function fileItem(stats: Stats, path: string, bytes: Buffer, folder: string, isAtTop: boolean): Item {
  const location = bytes.toString();
  const isLink = stats.isSymbolicLink();
  const target = isLink ? statOf(location) : undefined;
  const why = isLink ? "it is a link that leads elsewhere" : "it is not an ordinary file";
  // At the top, a linked folder stands for a student, who must not vanish.
  if (isAtTop && isLink && (target ? target.isDirectory() : !path.includes(".")))
    return folderItem(path, cannotRead(path, why));
  const isReadable = stats.isFile() || (target?.isFile() && isWithin(folder, location));
  return {
    path,
    isFolder: false,
    depth: 0,
    realPath: isLink && isReadable ? realPath(location) : location,
    async read(limit, name) {
      if (isReadable) return readBytes(bytes, limit, name);
      throw cannotRead(name, why);
    },
  };
}

function folderItem(path: string, error?: GameError): Item {
  return {
    path,
    isFolder: true,
    depth: 0,
    error,
    read: (_, name) => Promise.reject(cannotRead(name, "it is a folder")),
  };
}
