import { GameError, orError } from "../../engine/GameError.js";
import { LIMITS } from "../../engine/limits.js";
import type { Source } from "../../engine/Source.js";
import type { Item } from "../../system/archives/Item.js";
import { decode } from "../../system/files/decode.js";
import { fileTooLarge } from "../../system/files/readFile.js";
import { sha256 } from "../assignment/sha256.js";

/** A file that has been read. */
export interface FileContent {
  /** Null if its bytes could not be had. */
  readonly sha256: string | null;
  /** Its first few bytes, a character for each. */
  readonly start: string;
  readonly source: Source | GameError;
}

/** Reads a file. One that has more than `textLimit` bytes is known by its digest, but is not taken as text. */
export async function readContent(item: Item, textLimit: number = LIMITS.gradedFileBytes): Promise<FileContent> {
  try {
    const bytes = await item.read(LIMITS.fileBytes, item.path);
    const source =
      bytes.length > textLimit ? fileTooLarge(item.path, textLimit) : orError(() => decode(item.path, bytes));
    return { sha256: sha256(bytes), start: String.fromCharCode(...bytes.subarray(0, 4)), source };
  } catch (error) {
    if (error instanceof GameError) return { sha256: null, start: "", source: error };
    throw error;
  }
}

/** A text with its spaces and line ends made plain, which is the same however the file was saved. */
export function plainText(text: string): string {
  return text.replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? "\n" : " ")).trim();
}
