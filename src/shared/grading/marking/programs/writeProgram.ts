import { isUtf8 } from "node:buffer";
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorCode } from "../../../system/files/system.js";
import type { Files } from "./instructorsFiles.js";

/** Names that a zip can hold and a disk cannot: too long, or a file and a folder at once. */
const IMPOSSIBLE_NAME = ["ENAMETOOLONG", "EEXIST", "ENOTDIR", "EISDIR", "ERR_INVALID_ARG_VALUE"];

/** How what was compiled on macOS or on Windows starts. The build makes it again, for this machine. */
const FOREIGN_PROGRAM = /^(cffaedfe|4d5a)/;

/**
 * Writes a program's files into an empty folder. Where two cannot both be, the later stays, as the instructor's come
 * last.
 */
export function writeProgram(folder: string, files: Files, isBuilt: boolean): void {
  for (const [name, bytes] of [...files].reverse()) {
    if (isBuilt && bytes.includes(0) && FOREIGN_PROGRAM.test(Buffer.from(bytes.subarray(0, 4)).toString("hex")))
      continue;
    const path = join(folder, name);
    try {
      mkdirSync(dirname(path), { recursive: true });
      // A course site or a zip loses the right to execute, so every file gets it.
      writeFileSync(path, runnable(bytes), { mode: 0o755, flag: "wx" });
      // What was compiled on the student's machine must look older than its source, or make would keep it.
      if (bytes.includes(0)) utimesSync(path, 0, 0);
    } catch (error) {
      if (!IMPOSSIBLE_NAME.includes(errorCode(error) ?? "")) throw error;
    }
  }
}

/** A script that was saved on Windows does not start: `#!/bin/sh` is followed by a CR, or follows a byte-order mark. */
function runnable(bytes: Uint8Array): Uint8Array | string {
  const isScript = /^\ufeff?#!/.test(Buffer.from(bytes.subarray(0, 5)).toString()) && isUtf8(bytes);
  return isScript ? new TextDecoder().decode(bytes).replaceAll("\r\n", "\n") : bytes;
}
