import type { Place } from "../../shared/core/Diagnostic.js";
import { GameError } from "../../shared/core/GameError.js";
import type { Source } from "../../shared/core/Source.js";
import { indented, type Line, linesOf, tidied } from "../../shared/text/lines.js";
import { quoted } from "../../shared/text/words.js";
import type { Legend } from "./Legend.js";
import { XSB } from "./xsb/xsbBoard.js";

/** `XXXXX`, `1 1 1 1`, `1,1,1,1`: one character, at least three times. */
const TOP_WALL = /^(\S)(?:[ ,]*\1){2}/u;

/**
 * The error for a file with no board that we read, if it has what looks like one in other glyphs: a line of one
 * character, and below it rows that start and end with that one and have a few others.
 */
export function foreignBoard(source: Source, legend: Legend = XSB): GameError | undefined {
  let rows: Line[] = [];
  let wall = "";
  for (const line of linesOf(tidied(source.text))) {
    const row = line.text.trimStart();
    const isWall = (glyph: string) => row.length <= 2000 && /^[\s,]*$/.test(row.replaceAll(glyph, ""));
    const [top] = rows;
    if (top && line.start === rows.at(-1)?.end && row.startsWith(wall) && row.endsWith(wall)) {
      rows.push(line);
      const glyphs = isWall(wall) ? new Set(rows.map(({ text }) => text).join("")).size : 0;
      // A banner has words in it.
      if (
        glyphs >= 4 &&
        glyphs <= 9 &&
        !rows.some(({ text }) => /[a-z]{2}/.test(text.replaceAll(wall, " ").replace(/(.)\1+/g, "$1")))
      ) {
        return new GameError(
          "bad-board",
          `this looks like a board with ${quoted(wall)} for a wall, but not all of its glyphs are read`,
          {
            place: source.place(indented(top), top.text.trimStart().length),
            help: `${legend.help}; an assignment can declare others, under notation`,
          },
        );
      }
      if (glyphs === 0) continue;
    }
    wall = TOP_WALL.exec(row)?.[1] ?? "";
    rows = wall && isWall(wall) ? [line] : [];
  }
  return undefined;
}

/** In a file with no board, the first line that would be the player's row of one, as `#@$.#` would. */
export function loneRow(source: Source): Place | undefined {
  const match = /^([ \t]*)(#(?=.*[@+])(?=.*[$*])[#@+$*. _-]*#)[ \t]*$/m.exec(tidied(source.text));
  const [, indent = "", row = ""] = match ?? [];
  return match ? source.place(match.index + indent.length, row.length) : undefined;
}
