import { posix } from "node:path";
import { LIMITS } from "../../../core/limits.js";
import { statOf } from "../../../files/paths.js";
import { readBytes } from "../../../files/readFile.js";
import type { Program } from "../../assignment/Assignment.js";
import { listFolder } from "../../submissions/listFolder.js";

/** Files by their path in a program's folder. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** Reads the files, and the folders of files, that the instructor puts among each student's. Throws a GameError. */
export async function instructorsFiles({ files }: Program): Promise<Files> {
  const read = new Map<string, Uint8Array>();
  for (const { from, to } of files) {
    if (!statOf(from)?.isDirectory()) read.set(to, readBytes(from));
    else {
      for (const item of listFolder(from).filter(({ isFolder }) => !isFolder))
        read.set(posix.join(to, item.path), await item.read(LIMITS.fileBytes, item.path));
    }
  }
  return read;
}
