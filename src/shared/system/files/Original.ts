import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { UsageError } from "../../engine/GameError.js";
import type { Source } from "../../engine/Source.js";
import { isInput, realPath, statOf } from "./paths.js";
import { decode, encodingOf, readBytes } from "./readFile.js";
import { requireWritable, writeOutput, writeWhole } from "./writeFile.js";

/** A file that a command reads, and may give back with more in it. */
export class Original {
  readonly source: Source;
  readonly #bytes: Uint8Array;

  /** Throws a GameError. */
  constructor(private readonly path: string) {
    this.#bytes = readBytes(path);
    this.source = decode(path, this.#bytes);
  }

  /** Whether a path leads to this very file. */
  isAt(path: string): boolean {
    return this.path !== "-" && realPath(path) === realPath(this.path) && statOf(path)?.isFile() === true;
  }

  /**
   * Makes the function that saves a text at `path`. A text that `isWhole`, with every line of this file, keeps its encoding
   * and may replace it. Both throw a UsageError: this one before any work is done, if the other is sure to.
   */
  saverTo(path: string, isWhole: boolean): (text: string) => void {
    const replaces = this.isAt(path);
    if (replaces && !isWhole) {
      throw new UsageError(
        `${path} will not be overwritten, as the output would not have every line of it`,
        "write to another file; only a whole XSB or SOK file is given back as it was, and never with --level or as JSON",
      );
    }
    requireWritable(path, replaces);
    return (text) => {
      const content = isWhole ? encodeLike(this.#bytes, text) : text;
      if (!replaces) return writeOutput(path, content);
      if (!isInput(path))
        throw new UsageError(`${path} has changed since it was read, and was not replaced`, "run this again");
      writeWhole(realPath(path), content);
    };
  }
}

/** Encodes text as the original was: with its byte-order mark, or in Windows-1252 if that can hold it. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(original);
  const [mark = ""] =
    /^\ufeff/.exec(new TextDecoder(encoding, { ignoreBOM: true }).decode(original.subarray(0, 4))) ?? [];
  if (encoding.startsWith("UTF-16")) {
    const bytes = Buffer.from(mark + text, "utf16le");
    return encoding === "UTF-16BE" ? bytes.swap16() : bytes;
  }
  try {
    return encoding === "UTF-8" ? Buffer.from(mark + text) : createSinglebyteEncoder("windows-1252")(text);
  } catch {
    return Buffer.from(text);
  }
}
