import { blanked } from "../../../shared/text/lines.js";

/** What a line of a collection is, once boards are set aside. `joint` is moves with no letter, such as `12` or `)`. */
export type LineKind = "blank" | "moves" | "joint" | "text";

// Moves that have too few letters for the share of them to tell. As notes they would be lost in silence.
/** `rrU // home` */
const WITH_REMARK = /^\d*[lurd][lurd\d()]*\s*(;|#|\/\/)|^[lurd]{2,}\s+\(/i;
const WITH_SLASHES = /^\d*[lurd][lurd\d()]*\s*\/\//i;
/** `Solution: rrU` */
const LABELLED = /^(solution|moves)\s*:\s*(?!lurd$)[lurd]+$/i;
/** `r, r, U` */
const LISTED = /^[lurd], ?[lurd],[lurd, ]+$/i;

/**
 * Sorts a line, without its indent, by its characters and by the line just `above`. A mistyped move line is `moves`.
 */
export function kindOf(line: string, above: { readonly kind: LineKind; readonly text: string }): LineKind {
  if (line === "" || line === ";") return "blank";
  if (line.startsWith(";")) return "text";
  if (!/[^lurdLURD\d()[\]*\s]/.test(line)) return /[lurd]/i.test(line) ? "moves" : "joint";

  let letters = 0;
  let others = 0;
  for (const character of line) {
    if ("lurdLURD".includes(character)) letters++;
    else if (!"0123456789()[]* \t".includes(character)) others++;
  }
  const expectsMoves = () => above.kind === "moves" || /solution|savegame/i.test(above.text);
  if ((others === 1 || WITH_REMARK.test(line)) && expectsMoves()) return "moves";
  if (LABELLED.test(line) || LISTED.test(line) || WITH_SLASHES.test(line)) return "moves";
  const isQuotedTitle = /^(".*"|'.*')$/.test(line) && !expectsMoves();
  return letters >= 5 && letters >= 4 * others && !isQuotedTitle ? "moves" : "text";
}

/**
 * Blanks `::` comments, and turns each block from `Comment:` to `Comment-End` into one note, whatever it holds.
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
      parts.push(text.slice(copied, opened), NOTE.padEnd(index + marker.length - opened));
      copied = index + marker.length;
    }
    opened = isEnd ? undefined : index;
  }
  const noted = copied > 0 ? parts.join("") + text.slice(copied) : text;
  return noted.includes("::") ? blanked(noted, /(?<=^|[\s#lurdLURD])::.*/gm, " ") : noted;
}

/** What stands in for a comment block. */
export const NOTE = "Comment:";
