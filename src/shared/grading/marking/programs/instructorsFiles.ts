import { join, posix } from "node:path";
import { LIMITS } from "../../../engine/limits.js";
import { UsageError } from "../../../engine/UsageError.js";
import { listFolder, namedFile } from "../../../system/archives/listFolder.js";
import { isWithin, statOf } from "../../../system/files/paths.js";
import type { Assignment } from "../../assignment/Assignment.js";
import { isSource } from "../../intake/fileKinds.js";
import { Secrets } from "./Secrets.js";

/** Files by their path in a program's folder. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** What the instructor puts among each student's files. */
interface InstructorsFiles {
  readonly files: Files;
  /** For each file that students must not have, a sentence that says why it was left out. */
  readonly leftOut: readonly string[];
}

/**
 * Reads the files, and the folders of files, that the assignment's `files` names. Students get these in their pack, and
 * their programs in every run. So a hidden level, a solution, the reference and whatever is `closed` are left out of a
 * folder. Throws a UsageError for such a file that a program may well need: one that is named by itself, or is code.
 */
export async function instructorsFiles(assignment: Assignment, closed: readonly string[]): Promise<InstructorsFiles> {
  const secrets = await Secrets.of(assignment, closed);
  const files = new Map<string, Uint8Array>();
  const leftOut: string[] = [];
  for (const { from, to } of assignment.program?.files ?? []) {
    const refuse = (path: string, secret: string, help: string) =>
      new UsageError(`"files" would give students ${path}, which ${secret}`, help);
    const apart = 'keep what students may have apart from what they may not, and name only that in "files"';
    if (isWithin(from, assignment.file)) throw refuse(from, "holds the assignment", apart);
    const named = secrets.at(from);
    if (named) throw refuse(from, named, apart);

    const isFolder = statOf(from)?.isDirectory();
    for (const item of isFolder ? listFolder(from).filter(({ isFolder }) => !isFolder) : [namedFile(from)]) {
      const path = isFolder ? posix.join(to, item.path) : to;
      const byPlace = secrets.at(item.realPath ?? join(from, item.path));
      const byContent = byPlace ? undefined : await secrets.within(item, path);
      if (byContent && (!isFolder || isSource(path))) throw refuse(path, byContent, apart);
      if (byPlace ?? byContent)
        leftOut.push(`${path} ${byPlace ?? byContent}, so students and their programs do not get it`);
      else files.set(path, await item.read(LIMITS.fileBytes, item.path));
    }
  }
  return { files, leftOut };
}
