import { isUtf8 } from "node:buffer";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl from "yauzl";
import { GameError } from "../../engine/GameError.js";
import { LIMITS, MIB } from "../../engine/limits.js";
import { figure } from "../../engine/text/words.js";
import { reasonFor } from "../files/errors.js";
import { fileTooLarge } from "../files/readFile.js";
import { cannotRead, type Item, isJunk, isZip } from "./Item.js";

/** The bytes of a zip, on disk or in memory. */
interface Archive {
  readonly size: number;
  /** Fills `into` from `position` on, and says how many bytes there were. */
  read(into: Uint8Array, position: number): number;
}

const STORED = 0;
const DEFLATED = 8;
const LINK_MODE = 0xa;

/** An archive that is in memory. */
export function inMemory(bytes: Uint8Array): Archive {
  return {
    size: bytes.length,
    read(into, position) {
      const part = bytes.subarray(position, position + into.length);
      into.set(part);
      return part.length;
    },
  };
}

/** Reads at once. A stream for each of thousands of small entries would cost more than grading them. */
class DirectReader extends yauzl.RandomAccessReader {
  constructor(readonly archive: Archive) {
    super();
  }

  override read(
    into: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytes?: number) => void,
  ): void {
    const count = this.archive.read(into.subarray(offset, offset + length), position);
    queueMicrotask(() => done(null, count));
  }
}

/**
 * Lists a zip that lies inside `depth` others, putting `prefix` before each path. Nothing is unpacked until it is read.
 */
export async function listZip(archive: Archive, name: string, prefix: string, depth: number): Promise<Item[]> {
  const pastLimit = (what: string) =>
    new GameError("too-large", `${name} ${what}, which is the limit`, { help: "zip only the files to be graded" });
  if (depth >= LIMITS.zipDepth) throw pastLimit("lies deeper than one zip inside another");
  const items: Item[] = [];
  let bytes = 0;
  try {
    // Names are decoded here, as yauzl would refuse the whole class over one student's odd path.
    const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new DirectReader(archive), archive.size, options);
    if (zip.entryCount > LIMITS.zipEntries) throw pastLimit(`has more than ${figure(LIMITS.zipEntries)} entries`);
    const entries: yauzl.Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    for (const [index, fileName] of zipNames(entries).entries()) {
      const entry = entries[index] as yauzl.Entry;
      const parts = fileName.split("/").filter((part) => part !== "" && part !== ".");
      // Junk is dropped, but not the folder that holds it, which may be all that shows of a student.
      const junk = parts.findIndex(isJunk);
      const kept = junk < 0 ? parts : parts.slice(0, junk);
      if (kept.length === 0) continue;
      // What is too large ever to be unpacked costs its owner, and not the class.
      if (junk < 0 && entry.uncompressedSize <= (isZip(fileName) ? LIMITS.fileBytes : LIMITS.gradedFileBytes))
        bytes += entry.uncompressedSize;
      if (bytes > LIMITS.zipBytes) throw pastLimit(`unpacks to more than ${LIMITS.zipBytes / MIB / 1024} GiB`);
      items.push({
        path: prefix + kept.join("/"),
        isFolder: junk >= 0 || fileName.endsWith("/"),
        depth: depth + 1,
        read: unpacker(archive, zip, entry),
      });
    }
  } catch (error) {
    throw error instanceof GameError
      ? error
      : cannotRead(name, `it is damaged, or not a zip (${reasonFor(error).split(". ", 1)[0]})`);
  }
  return items;
}

function unpacker(archive: Archive, zip: yauzl.ZipFile, entry: yauzl.Entry): Item["read"] {
  const { uncompressedSize, compressedSize, compressionMethod, relativeOffsetOfLocalHeader } = entry;
  const checksum = entry.crc32;
  const isLink = entry.externalFileAttributes >>> 28 === LINK_MODE;
  const isEncrypted = entry.isEncrypted();
  return async (limit, name) => {
    if (isLink) throw cannotRead(name, "it is a link");
    if (isEncrypted) throw cannotRead(name, "it is locked with a password");
    if (uncompressedSize > limit) throw fileTooLarge(name, limit);
    if (compressionMethod !== STORED && compressionMethod !== DEFLATED)
      throw cannotRead(name, "it is compressed in an unusual way");
    try {
      if (compressedSize > 2 * limit) throw new Error("its sizes disagree");
      const header = { relativeOffsetOfLocalHeader, compressedSize } as yauzl.Entry;
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(header, { minimal: true });
      const packed = Buffer.alloc(compressedSize);
      archive.read(packed, fileDataStart);
      const bytes =
        compressionMethod === STORED
          ? packed
          : inflateRawSync(packed, {
              maxOutputLength: uncompressedSize + 1,
              chunkSize: Math.max(64, uncompressedSize + 1),
            });
      if (bytes.length !== uncompressedSize || crc32(bytes) !== checksum) throw new Error("its checksum is wrong");
      return bytes;
    } catch (error) {
      throw cannotRead(name, `it is damaged in the zip (${reasonFor(error)})`);
    }
  };
}

/** Lists a zip that is among the submissions, with its path before those of its files. Throws a GameError. */
export async function listInnerZip(zip: Item): Promise<Item[]> {
  return listZip(inMemory(await zip.read(LIMITS.fileBytes, zip.path)), zip.path, `${zip.path}/`, zip.depth);
}

const UTF8_FLAG = 0x800;

/**
 * The names in a zip, with `/` between their parts. Some Windows programs write `\` there. But in a name that is not
 * UTF-8, that byte may be half of a Japanese or Chinese character, so there it parts folders only if no name has a `/`.
 */
function zipNames(entries: readonly yauzl.Entry[]): string[] {
  const hasSlashes = entries.some(({ fileNameRaw }) => fileNameRaw.includes("/"));
  return entries.map(({ generalPurposeBitFlag, fileNameRaw, extraFields }) => {
    const isUnicode = (generalPurposeBitFlag & UTF8_FLAG) !== 0 || isUtf8(fileNameRaw);
    return yauzl.getFileNameLowLevel(isUnicode ? UTF8_FLAG : 0, fileNameRaw, extraFields, hasSlashes && !isUnicode);
  });
}
