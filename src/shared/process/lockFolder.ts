import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../files/system.js";

const LOCK = /^\.lock-(\d+)-\w+$/;
/** The locks of this process. One with its id that is not here was left by an earlier process, as in a container. */
const own = new Set<string>();

/**
 * Locks a folder, and gives the function that unlocks it, or else the path of the lock that another run has. Each run
 * writes a file with its process id and then looks for others, so the lock of a killed run counts for nothing.
 */
export function lockFolder(folder: string): (() => void) | string {
  const name = `.lock-${process.pid}-${Math.random().toString(36).slice(2)}`;
  writeFileSync(join(folder, name), "", { flag: "wx" });
  own.add(name);
  const unlock = () => {
    own.delete(name);
    rmSync(join(folder, name), { force: true });
  };
  for (const other of readdirSync(folder).filter((other) => LOCK.test(other) && other !== name)) {
    if (own.has(other) || isAnotherProcess(Number(LOCK.exec(other)?.[1]))) {
      unlock();
      return join(folder, other);
    }
    rmSync(join(folder, other), { force: true });
  }
  return unlock;
}

function isAnotherProcess(id: number): boolean {
  try {
    return id !== process.pid && process.kill(id, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
