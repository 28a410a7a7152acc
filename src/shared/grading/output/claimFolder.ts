import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import lockfile from "proper-lockfile";
import { UsageError } from "../../engine/UsageError.js";
import { isWithin, statOf } from "../../system/files/paths.js";
import { errorCode, reasonFor } from "../../system/files/system.js";
import { quietly } from "../../system/process/quietly.js";

/** A lock that has not been renewed for so long was left by a run that was killed. */
const STALE_SECONDS = 5;
/** A run waits long enough to see that. */
const WAITING = { retries: 2 * STALE_SECONDS + 3, minTimeout: 500, maxTimeout: 500 };

/**
 * Takes the folder of `--out` for one run, and gives the function that lets it go. That also removes it, if it was made
 * for this run and is still empty. Throws a UsageError.
 */
export async function claimFolder(path: string, download: string): Promise<() => void> {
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
  const lockfilePath = join(path, ".lock");
  try {
    made = mkdirSync(resolve(path), { recursive: true });
    await lockfile.lock(path, { lockfilePath, stale: STALE_SECONDS * 1000, retries: WAITING });
  } catch (error) {
    if (errorCode(error) !== "ELOCKED")
      throw new UsageError(`cannot write in --out ${path}: ${reasonFor(error)}`, "name a folder that you may write in");
    throw new UsageError(
      `another run is grading into ${path}`,
      "wait until it has finished, or name another folder as --out",
    );
  }
  return () => {
    quietly(() => lockfile.unlockSync(path, { lockfilePath }));
    for (let folder = resolve(path); made && folder.startsWith(made); folder = dirname(folder)) {
      if (statOf(folder) && readdirSync(folder).length === 0) rmSync(folder, { recursive: true });
    }
  };
}
