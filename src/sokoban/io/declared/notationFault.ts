import type { DeclaredGlyphs, DeclaredNotation, DeclaredSteps } from "../../../shared/engine/DeclaredNotation.js";
import { quoted } from "../../../shared/engine/text/words.js";

/** What is wrong with a declared notation, if anything. */
export function notationFault({ board, moves }: DeclaredNotation): string | undefined {
  return (board && glyphFault(board)) ?? (moves && stepFault(moves));
}

function glyphFault(glyphs: DeclaredGlyphs): string | undefined {
  const entries = Object.entries(glyphs).filter(([, glyph]) => glyph !== undefined);
  for (const [meaning, glyph] of entries) {
    const subject = `the glyph for ${meaning}, ${quoted(glyph)},`;
    if (glyph === " " && meaning !== "floor") return `${subject} is a space, which only floor may be`;
    if (!/^[!-~\u00a1-\ud7ff ]$/.test(glyph) || /[^\S ]/.test(glyph)) return `${subject} is not one visible character`;
    if (glyph === "|") return `${subject} is kept for the course's boards, where it stands between squares`;
  }
  return clash(entries);
}

function stepFault(steps: DeclaredSteps): string | undefined {
  const entries = Object.entries(steps).map(([way, name]): [string, string] => [way, name.toLowerCase()]);
  for (const [way, name] of entries) {
    const subject = `the step for ${way}, ${quoted(name)},`;
    if (/^[\s,;:=#/*()[\]{}"'`]$/.test(name)) return `${subject} already has a meaning in a log`;
    if (!/^(?:[a-z\u00df-\u00f6\u00f8-\u1fff]+|[!-~\u00a1-\ud7ff])$/.test(name)) {
      return `${subject} is neither one character nor one word`;
    }
  }
  return clash(entries);
}

function clash(entries: readonly (readonly [meaning: string, sign: string])[]): string | undefined {
  for (const [meaning, sign] of entries) {
    const [first] = entries.find(([, other]) => other === sign) ?? [];
    if (first !== meaning) return `${quoted(sign)} stands for both ${first} and ${meaning}`;
  }
  return undefined;
}
