import { GameError, orError } from "../../core/GameError.js";
import { LIMITS } from "../../core/limits.js";
import type { Source } from "../../core/Source.js";
import { decode } from "../../files/decode.js";
import { sha256 } from "../assignment/sha256.js";
import { isDocument } from "./fileKinds.js";
import type { Item } from "./Item.js";

/** A file that has been read. */
export interface FileContent {
  /** Null if its bytes could not be had. */
  readonly sha256: string | null;
  /** Its first few bytes, a character for each. */
  readonly start: string;
  readonly source: Source | GameError;
}

/** Files are read twice rather than kept, once they come to this many characters. */
const MAX_KEPT = 2 * LIMITS.gradedFileBytes;

/** Makes the function that reads one student's files as text. */
export function contentReader(): (item: Item) => Promise<FileContent> {
  const kept = new Map<Item, FileContent>();
  let keptLength = 0;
  return async (item) => {
    const known = kept.get(item);
    if (known) return known;
    const content = await readContent(item);
    keptLength += content.source instanceof GameError ? 0 : content.source.text.length;
    if (keptLength <= MAX_KEPT) kept.set(item, content);
    return content;
  };
}

/** Reads a file as text, if it has at most `limit` bytes. */
export async function readContent(item: Item, limit: number = LIMITS.gradedFileBytes): Promise<FileContent> {
  try {
    // A document is read to be known by its digest, and may be larger than a log.
    const bytes = await item.read(isDocument(item.path) ? LIMITS.fileBytes : limit, item.path);
    const start = String.fromCharCode(...bytes.subarray(0, 4));
    return { sha256: sha256(bytes), start, source: orError(() => decode(item.path, bytes)) };
  } catch (error) {
    if (error instanceof GameError) return { sha256: null, start: "", source: error };
    throw error;
  }
}

/** A text with its spaces and line ends made plain, which is the same however the file was saved. */
export function plainText({ text }: Source): string {
  return text.replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? "\n" : " ")).trim();
}
