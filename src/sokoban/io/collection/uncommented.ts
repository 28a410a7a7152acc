import { EMPTY_COMMENT } from "../../../shared/engine/reading/titles.js";
import { blanked } from "../../../shared/engine/text/lines.js";

/**
 * Blanks `::` comments, and turns each block from `Comment:` to `Comment-End` into one comment, whatever it holds.
 * A `Comment:` that is never ended hides nothing. Every offset stays as it was.
 */
export function uncommented(text: string): string {
  if (!/::|comment:/i.test(text)) return text;
  const parts: string[] = [];
  let copied = 0;
  let opened: number | undefined;
  for (const { index, 0: marker, 1: isEnd } of text.matchAll(
    /^[^\S\r\n]*comment(?::|([-_ ]end):?)(?=[^\S\r\n]*$)/gim,
  )) {
    if (isEnd && opened !== undefined) {
      parts.push(text.slice(copied, opened), EMPTY_COMMENT.padEnd(index + marker.length - opened));
      copied = index + marker.length;
    }
    opened = isEnd ? undefined : index;
  }
  const noted = copied > 0 ? parts.join("") + text.slice(copied) : text;
  return noted.includes("::") ? blanked(noted, /(?<=^|[\s#lurdLURD])::.*/gm, " ") : noted;
}
