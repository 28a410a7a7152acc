import { isUtf8 } from "node:buffer";
import { closeSync, existsSync, fstatSync, openSync, readSync } from "node:fs";
import { getEncoding } from "encoding-sniffer/sniffer";
import { GameError } from "../../engine/GameError.js";
import { LIMITS, MIB } from "../../engine/limits.js";
import { paddingAt, Source } from "../../engine/Source.js";
import { errorCode, reasonFor } from "./errors.js";
import { noteInput } from "./paths.js";

/** The error for a file past the limit on its size. */
export function fileTooLarge(name: string, limit: number): GameError {
  return new GameError("too-large", `${name} is larger than the limit of ${limit / MIB} MiB for one file`, {
    help: "check that this is the right file; split a collection into several",
  });
}

/** Reads a file, or standard input for `-`, and no more of it than `limit`. Throws `unreadable` or `too-large`. */
export function readBytes(path: string | Buffer, limit: number = LIMITS.fileBytes, name = String(path)): Buffer {
  let fd: number | undefined;
  try {
    fd = path === "-" ? 0 : openSync(path, "r");
    const bytes = readUpTo(fd, limit);
    if (bytes) return bytes;
  } catch (error) {
    throw unreadable(path, error, name);
  } finally {
    if (fd) closeSync(fd);
  }
  throw fileTooLarge(name, limit);
}

/** Reads and decodes a file. Throws a GameError. */
export function readSource(path: string): Source {
  return decode(path, readBytes(path));
}

function readUpTo(fd: number, limit: number): Buffer | undefined {
  const stats = fstatSync(fd);
  noteInput(stats);
  const { size } = stats;
  if (size > limit) return undefined;
  // A pipe has no size, so the buffer grows until a read finds nothing more.
  let bytes = Buffer.allocUnsafe(size + 1);
  for (let filled = 0; filled <= limit; ) {
    if (filled === bytes.length) bytes = Buffer.concat([bytes], Math.min(4 * filled + 65536, limit + 1));
    const count = readSync(fd, bytes.subarray(filled));
    if (count === 0) return bytes.subarray(0, filled);
    filled += count;
  }
  return undefined;
}

/**
 * Reads the stream of a file of any length. It gives the lines that have come, before it waits for more.
 * A line that is past the limit for one file is null. Throws `unreadable`.
 */
export async function* readLines(stream: AsyncIterable<Buffer>, path: string): AsyncGenerator<(string | null)[]> {
  let decoder: TextDecoder | undefined;
  /** The start of the line that has not ended yet. */
  let open: string | null = "";
  try {
    for await (const bytes of stream) {
      decoder ??= new TextDecoder(encodingOf(bytes).replace(/^(?!UTF-16).*/, "utf-8"));
      const [first = "", ...rest] = decoder.decode(bytes, { stream: true }).split("\n");
      const isTooLong: boolean = open === null || open.length + first.length > LIMITS.fileBytes;
      const lines: (string | null)[] = [isTooLong ? null : open + first, ...rest];
      open = lines.pop() as string | null;
      yield lines;
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  yield [open];
}

/** The error for a file that the system would not let us read. */
function unreadable(path: string | Buffer, error: unknown, name = String(path)): GameError {
  const twin = errorCode(error) === "ENOENT" && existsSync(`${path}.txt`);
  const usual = errorCode(error) === "EISDIR" ? "name one file here" : "check the name, and the folder that you are in";
  return new GameError("unreadable", `cannot read ${name}: ${reasonFor(error)}`, {
    help: twin ? `did you mean ${name}.txt? Windows hides the last extension` : usual,
  });
}

/** A file's encoding: that of its byte-order mark, or UTF-8 if it is valid as that, or what its XML declares. */
export function encodingOf(bytes: Uint8Array): string {
  // Editors save a file as UTF-8 and leave its declaration as it was, so valid UTF-8 outranks that.
  return getEncoding(bytes, { transportLayerEncodingLabel: isUtf8(bytes) ? "utf-8" : undefined });
}

/** Turns the bytes of a file into its text. Throws `not-text`. */
export function decode(name: string, bytes: Uint8Array): Source {
  // Without `stream`, some Node releases take a short cut that reads Windows-1252 as Latin-1.
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes, { stream: encoding === "windows-1252" });
  const source = new Source(name, text.slice(0, paddingAt(text)));
  const nul = source.text.indexOf("\0");
  // These two kinds of document may have no byte that text does not.
  if (nul < 0 && !/^(?:\{\\rtf|%PDF-)/.test(text)) return source;

  // Required here, as loading it would slow every run.
  const [kind] = (require("magic-bytes.js") as typeof import("magic-bytes.js")).filetypename(bytes);
  if (kind && !kind.startsWith("txt"))
    throw new GameError(
      "not-text",
      `${name} is in the format ${kind === "zip" ? "ZIP, as Word documents are" : kind.toUpperCase()}, and not plain text`,
      {
        help: "put the text in Notepad, or in TextEdit after Format > Make Plain Text, and save it as UTF-8; renaming a file does not convert it",
      },
    );
  throw new GameError("not-text", `${name} has a NUL character (U+0000), which plain text does not`, {
    place: source.place(nul),
    help: "the file may be binary data, or UTF-16 with no byte-order mark; if it is text, save it as UTF-8",
  });
}
