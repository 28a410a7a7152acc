import { isUtf8 } from "node:buffer";
import yauzl from "yauzl";

const UTF8_FLAG = 0x800;
/** A character of two bytes, as Shift-JIS, Big5 and GBK have them, or else a backslash. */
const PAIR_OR_BACKSLASH = /[\x81-\xfe][\x40-\xfe]|\\/g;

/**
 * The names in a zip, with `/` between their parts. Some Windows programs write `\` there, but its byte is also the
 * second half of many Japanese and Chinese characters. Cutting `表一/` and `表二/` at it would merge two students.
 */
export function zipNames(entries: readonly yauzl.Entry[]): string[] {
  const names = entries.map(({ fileNameRaw }) => fileNameRaw.toString("latin1"));
  const usesBackslashes =
    !names.some((name) => name.includes("/")) && names.some((name) => name.match(PAIR_OR_BACKSLASH)?.includes("\\"));

  return entries.map(({ generalPurposeBitFlag, fileNameRaw, extraFields }, index) => {
    const isUnicode = (generalPurposeBitFlag & UTF8_FLAG) !== 0 || isUtf8(fileNameRaw);
    if (isUnicode) return yauzl.getFileNameLowLevel(UTF8_FLAG, fileNameRaw, extraFields, false);
    // Where backslashes do part folders, `José\level1.txt` has one, though its é and \ could be a pair.
    const separators = usesBackslashes ? /[\x81-\xfe]\\(?=[\\\x80-\xff.]|$)|[\x81-\xfe][^\\]|\\/g : PAIR_OR_BACKSLASH;
    const parted = (names[index] as string).replace(separators, (found) => (found === "\\" ? "/" : found));
    return yauzl.getFileNameLowLevel(0, Buffer.from(parted, "latin1"), extraFields, true);
  });
}
