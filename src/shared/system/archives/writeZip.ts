import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import yazl from "yazl";

/** A file for a zip. A text that starts with `#!` is executable, and a function is called when its turn comes. */
export type ZipEntry = readonly [path: string, content: string | (() => Uint8Array)];

/** A fixed date, so that the same files give the same zip. */
const MODIFIED = new Date(2000, 0, 1);
/** Setting up compression costs more than a smaller file could save. */
const WORTH_COMPRESSING = 4096;

/** Zips files. */
export async function writeZip(entries: Iterable<ZipEntry>): Promise<Uint8Array> {
  const zip = new yazl.ZipFile();
  const bytes = buffer(zip.outputStream);
  for (const [path, content] of entries) {
    const isProgram = typeof content === "string" && content.startsWith("#!");
    const compress = typeof content !== "string" || content.length >= WORTH_COMPRESSING;
    const read = () => Buffer.from(typeof content === "string" ? content : content());
    const options = { mtime: MODIFIED, forceDosTimestamp: true, mode: isProgram ? 0o100755 : 0o100644, compress };
    // One at a time, as each compressor that waits its turn holds a quarter of a mebibyte.
    if (compress) zip.addReadStreamLazy(path, options, (give) => give(null, Readable.from([read()])));
    else zip.addBuffer(read(), path, options);
  }
  zip.end();
  return bytes;
}
