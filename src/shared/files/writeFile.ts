import { accessSync, constants, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { UsageError } from "../core/UsageError.js";
import { realPath, statOf } from "./paths.js";
import { reasonFor } from "./system.js";

/** Writes a file whole or not at all. A link at `path` is replaced, not followed. Throws a UsageError. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const draft = join(dirname(path), `.draft-${Math.random().toString(36).slice(2)}`);
  try {
    writeFileSync(draft, content, { flag: "wx" });
    renameSync(draft, path);
  } catch (error) {
    if (statOf(draft)) rmSync(draft, { force: true });
    throw unwritable(path, error);
  }
}

/** Writes the file that a user named, which may be a link, a device or a pipe. Throws a UsageError. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  const stats = statOf(path);
  if (!stats || stats.isFile()) return void writeWhole(stats ? realPath(path) : path, content);
  try {
    writeFileSync(path, content);
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** Throws a UsageError now if `writeOutput` is sure to fail later, when there would be work to lose. */
export function requireWritable(path: string): void {
  try {
    if (statOf(path)?.isDirectory()) throw { code: "EISDIR" };
    accessSync(statOf(path) ? path : `${dirname(path)}/.`, constants.W_OK);
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** Makes a folder and those above it. Throws a UsageError. */
export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** Throws a UsageError if writing `output` would destroy one of the `inputs`. */
export function protect(output: string | undefined, inputs: Iterable<string | null | undefined>): void {
  if (output === undefined || !statOf(output)?.isFile()) return;
  const target = realPath(output);
  for (const input of new Set(inputs)) {
    if (input && realPath(input) === target) {
      throw new UsageError(
        `${output} is one of the files to read, and will not be overwritten`,
        "write to another file",
      );
    }
  }
}

/** The error for a file that the system would not let us write. */
export function unwritable(path: string, error: unknown): UsageError {
  return new UsageError(`cannot write ${path}: ${reasonFor(error)}`);
}
