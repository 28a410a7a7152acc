import type { Picture, Square } from "../../shared/engine/GameError.js";
import { GameError } from "../../shared/engine/GameError.js";
import type { Screen } from "../../shared/engine/Referee.js";
import type { Source } from "../../shared/engine/Source.js";
import { linesOf, tidied } from "../../shared/engine/text/lines.js";
import type { Game } from "../Game.js";

/** The most cells each way that a diagnostic shows. */
const WINDOW = 24;

/** Draws the position as a result has it, with no final newline. A robot hides a goal. */
export function drawGame(game: Game): string {
  return String(game);
}

/** Finds what `drawGame` drew among other text, and gives it without indent. Throws `bad-board`. */
export function readPicture(source: Source): string {
  const lines = [...linesOf(tidied(source.text))].map(({ text }) => text.trimStart());
  // The top and the bottom line, such as `.-.-.-.`.
  const isBorder = (line: string) => /^\.-[-.]*\.$/.test(line);
  const picture = lines.slice(lines.findIndex(isBorder), lines.findLastIndex(isBorder) + 1);
  if (picture.length >= 3 && picture.length % 2 === 1 && picture.every(({ length }) => length === picture[0]?.length)) {
    return picture.join("\n");
  }
  throw new GameError("bad-board", `${source.name} is not the picture of a board`, {
    help: "r by c cells take 2r+1 lines of 2c+1 characters, as ricochet replay prints them",
  });
}

/** The top or the bottom line of a picture. Piped input is not echoed, so a prompt may share its line. */
const BORDER = /\.(?:-\.)+/g;

/** Splits a console game's output at its pictures, which should be `height` lines high. `opening` comes before them all. */
export function screensIn(output: string, height: number): { opening: string; screens: Screen[] } {
  const lines = [...linesOf(output)].map(({ text }) => text.trim());
  const screens: Screen[] = [];
  // From the end, as a wall inside a picture may look like its border, and the last border is surely a bottom line.
  let end = lines.length;
  for (let bottom = end - 1; bottom > 0; bottom--) {
    const last = lines[bottom] as string;
    const [border] = last.match(BORDER) ?? [];
    if (!border) continue;
    const top = Math.max(0, bottom + 1 - height);
    const [first = "", ...middle] = lines.slice(top, bottom);
    const start = first.match(BORDER)?.at(-1);
    screens.push({
      picture: [start ?? first, ...middle, border].join("\n"),
      after: [last.slice(last.indexOf(border) + border.length), ...lines.slice(bottom + 1, end)].join("\n"),
    });
    // What shares the top line belongs to the text before the picture.
    lines[top] = first.slice(0, first.lastIndexOf(start ?? first));
    end = top + 1;
    bottom = end;
  }
  return { opening: lines.slice(0, end).join("\n"), screens: screens.reverse() };
}

/** Draws the position with axes, and arrows that meet at `square`. A large board is cut to a window around it. */
export function markedPicture(game: Game, square: Square | undefined): Picture {
  const { rows, columns } = game.board;
  const from = (focus: number, size: number) => Math.max(0, Math.min(focus - WINDOW / 2, size - WINDOW));
  const [top, left] = [from(square?.row ?? 0, rows), from(square?.column ?? 0, columns)];
  const margin = String(Math.min(top + WINDOW, rows) - 1).length + 1;
  const lines = drawGame(game)
    .split("\n")
    .slice(2 * top, 2 * (top + WINDOW) + 1)
    .map(
      (line, index) =>
        (index % 2 ? `${top + (index >> 1)} ` : "").padStart(margin) + line.slice(2 * left, 2 * (left + WINDOW) + 1),
    );
  const axis = Array.from({ length: Math.min(columns, WINDOW) }, (_, index) => ` ${(left + index) % 10}`);
  lines.unshift(" ".repeat(margin) + axis.join(""));
  if (!square) return { lines, marks: [] };

  const mark = { line: 2 * (square.row - top) + 2, column: margin + 2 * (square.column - left) + 1, length: 1 };
  lines[mark.line] += " <";
  lines.push(`${" ".repeat(mark.column)}^`);
  return { lines, marks: [mark] };
}
