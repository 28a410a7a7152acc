import { accessSync, chmodSync, chownSync, constants, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { UsageError } from "../../engine/GameError.js";
import { reasonFor } from "./errors.js";
import { isInput, realPath, statOf } from "./paths.js";

/**
 * Writes a file whole or not at all, with the rights of the one that it replaces. A link at `path` is replaced, not
 * followed. Throws a UsageError.
 */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const draft = join(dirname(path), `.draft-${Math.random().toString(36).slice(2)}`);
  try {
    writeDraft(draft, content, path);
    renameSync(draft, path);
  } catch (error) {
    if (statOf(draft)) rmSync(draft, { force: true });
    throw unwritable(path, error);
  }
}

/** Writes a new file that is to replace the one at `path`. A private file stays private, even while it is a draft. */
export function writeDraft(draft: string, content: string | Uint8Array, path: string): void {
  const old = statOf(path);
  writeFileSync(draft, content, { flag: "wx", mode: old && old.mode & 0o700 });
  if (!old) return;
  try {
    chownSync(draft, old.uid, old.gid);
  } catch {
    // Only root may give a file away. If it cannot keep its group, the new group gets no rights.
    if (statOf(draft)?.gid !== old.gid) return void chmodSync(draft, old.mode & 0o707);
  }
  chmodSync(draft, old.mode & 0o777);
}

/** Writes the file that a user named, which may be a link, a device or a pipe. Throws a UsageError. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  requireWritable(path);
  const stats = statOf(path);
  if (!stats || stats.isFile()) return void writeWhole(stats ? realPath(path) : path, content);
  try {
    writeFileSync(path, content);
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** Throws a UsageError now if `writeOutput` is sure to fail later, when there would be work to lose. */
export function requireWritable(path: string, mayBeInput = false): void {
  if (!mayBeInput && isInput(path))
    throw new UsageError(`${path} is one of the files to read, and will not be overwritten`, "write to another file");
  try {
    if (statOf(path)?.isDirectory()) throw { code: "EISDIR" };
    accessSync(statOf(path) ? path : `${dirname(path)}/.`, constants.W_OK);
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** Makes a folder and those above it. Throws a UsageError. */
export function makeFolder(path: string, mode?: number): void {
  try {
    mkdirSync(path, { recursive: true, mode });
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** The error for a file that the system would not let us write. */
export function unwritable(path: string, error: unknown): UsageError {
  return new UsageError(`cannot write ${path}: ${reasonFor(error)}`);
}
