import { isUtf8 } from "node:buffer";
import yauzl from "yauzl";

const UTF8_FLAG = 0x800;

/**
 * The names in a zip, with `/` between their parts. Some Windows programs write `\` there. But in a name that is not
 * UTF-8, that byte may be half of a Japanese or Chinese character, so there it parts folders only if no name has a `/`.
 */
export function zipNames(entries: readonly yauzl.Entry[]): string[] {
  const hasSlashes = entries.some(({ fileNameRaw }) => fileNameRaw.includes("/"));
  return entries.map(({ generalPurposeBitFlag, fileNameRaw, extraFields }) => {
    const isUnicode = (generalPurposeBitFlag & UTF8_FLAG) !== 0 || isUtf8(fileNameRaw);
    return yauzl.getFileNameLowLevel(isUnicode ? UTF8_FLAG : 0, fileNameRaw, extraFields, hasSlashes && !isUnicode);
  });
}
