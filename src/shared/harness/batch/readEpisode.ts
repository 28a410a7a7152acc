import { GameError } from "../../engine/GameError.js";
import { LIMITS, MIB } from "../../engine/limits.js";

/** One game of a batch. */
export interface Episode {
  readonly board: string;
  readonly moves: string;
  /** Whether the moves came as a list, which holds nothing but steps. */
  readonly isList: boolean;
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

  const { board, moves } = (value ?? {}) as Record<string, unknown>;
  const rows = joined(Array.isArray(board) ? board.map((row) => joined(row, "") ?? row) : board, "\n");
  if (rows === undefined) return { id, episode: fault('needs "board", as text or a list of rows') };
  // On one line, a step that cannot be read is an error. On a line of its own it might pass for a note.
  const steps = joined(moves, ", ");
  if (steps === undefined) return { id, episode: fault('needs "moves", as text or a list of steps') };
  return { id, episode: { board: rows, moves: steps, isList: Array.isArray(moves) } };
}

/** A whole number too large for JavaScript to hold exactly is copied as it was written. */
function idOf(id: unknown, line: string): string {
  const isRounded = Number.isInteger(id) && !Number.isSafeInteger(id);
  const written = isRounded && line.match(/(?<="id"\s*:\s*)-?\d+/g)?.find((digits) => Number(digits) === id);
  return written || JSON.stringify(id);
}

/** A text, or the items of a list as one. */
function joined(value: unknown, separator: string): string | undefined {
  if (typeof value === "string") return value;
  const isList = Array.isArray(value) && value.every((item) => typeof item === "string" || typeof item === "number");
  return isList ? value.join(separator) : undefined;
}
