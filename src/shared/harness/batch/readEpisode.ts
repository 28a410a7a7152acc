// One line of a batch, read as JSON.

import { GameError } from "../../engine/GameError.js";
import { LIMITS, MIB } from "../../engine/limits.js";
import type { AnswerPattern } from "../../engine/reading/answer.js";
import { Source } from "../../engine/Source.js";
import { linesOf, tidiedLog } from "../../engine/text/lines.js";
import { quoted } from "../../engine/text/words.js";

/** One game of a batch. Its items are as the JSON has them, and have not been checked. */
export interface Episode {
  readonly board: string | readonly unknown[];
  readonly moves: string | readonly unknown[];
  /** Whether `moves` is the replies of `turns`. */
  readonly hasTurns: boolean;
}

const HELP = 'write each game on one line, as {"id": 1, "board": "...", "moves": "..."}';

/**
 * Reads the line with this number, which is null if it was too long to keep. `id` is JSON, and "null" if there is none.
 */
export function readEpisode(
  line: string | null,
  file: string,
  number: number,
): { id: string; episode: Episode | GameError } {
  const fault = (problem: string, code: GameError["code"] = "unreadable") => {
    const place = { file, line: number, column: 1, offset: 0, excerpt: ["", "", ""] } as const;
    return new GameError(code, `line ${number} ${problem}`, { place, help: HELP });
  };
  if (line === null)
    return { id: "null", episode: fault(`is longer than the limit of ${LIMITS.fileBytes / MIB} MiB`, "too-large") };
  let value: unknown;
  let id = "null";
  try {
    value = JSON.parse(line);
    id = idOf((value as { id?: unknown } | null)?.id ?? null, line);
  } catch (error) {
    return { id, episode: fault(`is not JSON: ${(error as Error).message}`) };
  }

  // A table of episodes has null in the column that a row does not use.
  const { board, moves = null, turns = null } = (value ?? {}) as Record<string, unknown>;
  if (!isTextOrList(board)) return { id, episode: fault('needs "board", as text or a list of rows') };
  if (turns === null) {
    const episode = isTextOrList(moves) && { board, moves, hasTurns: false };
    return { id, episode: episode || fault('needs "moves", as text or a list of steps; or else "turns"') };
  }
  if (moves !== null) return { id, episode: fault('has both "moves" and "turns", and may have only one') };
  const episode = Array.isArray(turns) && { board, moves: turns, hasTurns: true };
  return { id, episode: episode || fault('needs "turns" as a list of replies') };
}

function isTextOrList(value: unknown): value is string | unknown[] {
  return typeof value === "string" || Array.isArray(value);
}

/** A whole number too large for JavaScript to hold exactly is copied as it was written. */
function idOf(id: unknown, line: string): string {
  const isRounded = Number.isInteger(id) && !Number.isSafeInteger(id);
  const written = isRounded && line.match(/(?<="id"\s*:\s*)-?\d+/g)?.find((digits) => Number(digits) === id);
  return written || JSON.stringify(id);
}

/** A board's rows as a text, a line each. A row may be a list of squares. Throws `bad-board`. */
export function rowsText(rows: readonly unknown[]): string {
  const isSquare = (square: unknown) => textOf(square)?.length === 1;
  const lines = rows.map((row, index) => {
    const text = Array.isArray(row) && row.every(isSquare) ? row.join("") : textOf(row);
    if (text !== undefined && !/[\r\n]/.test(text)) return text;
    throw new GameError("bad-board", `item ${index + 1} of the board is not one row: ${shown(row)}`, {
      help: "give each row as one line of text, or as a list that has one character for each square",
    });
  });
  return lines.join("\n");
}

/** A list of moves as one line. Throws `syntax`, unless each item is exactly one move. `name` is that of the list. */
export function movesText(items: readonly unknown[], name: string, isOneMove: (text: string) => boolean): string {
  const moves = items.map((item, index) => {
    const text = textOf(item)?.trim();
    if (text && isOneMove(text)) return text;
    throw new GameError("syntax", `item ${index + 1} of ${name} is not one move: ${shown(item)}`, {
      move: index + 1,
      help: "give each move as an item of its own, with no count, label or comment; or give all the moves as one text",
    });
  });
  return moves.join(", ");
}

/** A reply as one line that has its answer, or all of it where there is no `pattern`. Throws `syntax` or `no-answer`. */
export function turnText(reply: unknown, name: string, pattern: AnswerPattern | undefined): string {
  if (typeof reply !== "string")
    throw new GameError("syntax", `${name} is not a reply: ${shown(reply)}`, { help: "give each turn as one text" });
  const answer = pattern ? pattern.in(new Source(name, reply)) : new Source(name, reply);
  if (answer instanceof GameError) throw answer;
  return Array.from(linesOf(tidiedLog(answer.text)), ({ text }) => text.trimStart()).join(", ");
}

function textOf(item: unknown): string | undefined {
  return typeof item === "string" ? item : typeof item === "number" ? String(item) : undefined;
}

function shown(item: unknown): string {
  if (typeof item === "string") return quoted(item);
  return Array.isArray(item) ? "a list" : item && typeof item === "object" ? "an object" : String(item);
}
