import { GameError } from "../../shared/engine/GameError.js";
import type { Source } from "../../shared/engine/Source.js";
import { indented, type Line, linesOf, tidied } from "../../shared/engine/text/lines.js";
import { quoted } from "../../shared/engine/text/words.js";
import type { Legend } from "./Legend.js";
import { MIN_ROWS, OTHER_GLYPHS, XSB } from "./xsb/xsbBoard.js";

/** `XXXXX`, `1 1 1 1`, `1,1,1,1`: one character, at least three times. */
const TOP_WALL = /^(\S)(?:[ ,]*\1){2}/u;

/** The error for a file with no board that we read, if it has something that was surely meant as one. */
export function unreadBoard(source: Source, legend: Legend = XSB): GameError | undefined {
  const text = tidied(source.text);
  return inOtherGlyphs(source, text, legend) ?? withoutWalls(source, text);
}

/** Finds a line of one character, and below it rows that start and end with that one and have a few others. */
function inOtherGlyphs(source: Source, text: string, legend: Legend): GameError | undefined {
  let rows: Line[] = [];
  let wall = "";
  for (const line of linesOf(text)) {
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
          `this looks like a board with ${quoted(wall)} for a wall, but some of its characters are not known`,
          {
            place: source.place(indented(top), top.text.trimStart().length),
            help: `${legend.help}; ${OTHER_GLYPHS}`,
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

/** Finds the player among lines of nothing but XSB's glyphs, if a crate is there too: `#@$.#`, `@ $ .`. */
function withoutWalls(source: Source, text: string): GameError | undefined {
  let player: Line | undefined;
  let hasCrate = false;
  for (const line of linesOf(text)) {
    if (!/^[#@+$*.\s_-]+$/.test(line.text)) continue;
    player ??= /@|\+.*\$|\$.*\+/.test(line.text.slice(0, 2000)) ? line : undefined;
    hasCrate ||= /\$|@.*\*|\*.*@/.test(line.text.slice(0, 2000));
  }
  if (!player || !hasCrate) return undefined;
  const row = player.text.trimStart();
  const problem = /^#.*#$/.test(row)
    ? `a board has at least ${MIN_ROWS} rows`
    : "a board in these characters has a wall (#) all around it";
  return new GameError("no-board", `this looks like a row of a board, but ${problem}`, {
    place: source.place(indented(player), row.length),
    help: "start and end each row with #, put a row of # above and below, and leave no blank line between the rows",
  });
}
