import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UsageError } from "../../core/UsageError.js";
import { isWithin, statOf } from "../../files/paths.js";
import { reasonFor } from "../../files/system.js";
import { lockFolder } from "../../process/lockFolder.js";

/**
 * Takes the folder of `--out` for one run, and gives the function that lets it go. That also removes it, if it was made
 * for this run and is still empty. Throws a UsageError.
 */
export function claimFolder(path: string, download: string): () => void {
  if (statOf(path)?.isDirectory() === false)
    throw new UsageError(`--out ${path} is a file, and not a folder`, "name a folder for the marks, as in --out marks");
  const feedback = join(path, "feedback");
  if (isWithin(download, path) || isWithin(feedback, download))
    throw new UsageError(
      `--out ${path} and the submissions overlap, and submissions are never written to`,
      "name a folder elsewhere",
    );
  if (!isWithin(path, feedback)) throw new UsageError(`${feedback} is a link that leads out of ${path}`, "remove it");

  let made: string | undefined;
  let unlock: ReturnType<typeof lockFolder>;
  try {
    made = mkdirSync(resolve(path), { recursive: true });
    unlock = lockFolder(path);
  } catch (error) {
    throw new UsageError(`cannot write in --out ${path}: ${reasonFor(error)}`, "name a folder that you may write in");
  }
  if (typeof unlock === "string")
    throw new UsageError(
      `another run is grading into ${path}`,
      `wait until it has finished, or name another folder as --out; if there is no such run, remove ${unlock}`,
    );
  return () => {
    unlock();
    for (let folder = resolve(path); made && folder.startsWith(made); folder = dirname(folder)) {
      if (statOf(folder) && readdirSync(folder).length === 0) rmSync(folder, { recursive: true });
    }
  };
}
