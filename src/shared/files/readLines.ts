import { openSync } from "node:fs";
import { LIMITS } from "../core/limits.js";
import { markedEncoding } from "./decode.js";
import { readSome, unreadable } from "./readFile.js";

/**
 * Reads a file, or standard input for `-`, of any length. It gives the lines that have come, before it waits for more.
 * A line that is past the limit for one file is null. Throws `unreadable`.
 */
export function* readLines(path: string): Generator<(string | null)[]> {
  const bytes = new Uint8Array(65_536);
  let fd: number | undefined;
  let decoder: TextDecoder | undefined;
  /** The start of the line that has not ended yet. */
  let open: string | null = "";
  for (let count = -1; count !== 0; ) {
    try {
      fd ??= path === "-" ? 0 : openSync(path, "r");
      count = readSome(fd, bytes);
    } catch (error) {
      throw unreadable(path, error);
    }
    decoder ??= new TextDecoder(markedEncoding(bytes));
    const [first = "", ...rest] = decoder.decode(bytes.subarray(0, count), { stream: count > 0 }).split("\n");
    const isTooLong: boolean = open === null || open.length + first.length > LIMITS.fileBytes;
    const lines: (string | null)[] = [isTooLong ? null : open + first, ...rest];
    open = count > 0 ? (lines.pop() as string | null) : "";
    yield lines;
  }
}
