import { createHash } from "node:crypto";
import { GameError, internalError, orError } from "../../engine/GameError.js";
import { LostBudget } from "../../engine/LostBudget.js";
import { LIMITS, MIB } from "../../engine/limits.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import type { DeclaredNotation, Rules, StartingBoard } from "../../engine/Referee.js";
import { type Result, strictly, unplayed, VERDICTS, type Verdict } from "../../engine/Result.js";
import { judgeAnswer } from "../../engine/reading/answer.js";
import { Source } from "../../engine/Source.js";
import { searchLevel } from "../../engine/search.js";
import { figure, plural, rounded } from "../../engine/text/words.js";

/** One game of a batch. */
interface Episode {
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

/** How the games of a batch are judged. The names are those of the flags. */
interface BatchOptions {
  readonly rules: Rules;
  readonly notation: DeclaredNotation | undefined;
  readonly answer: RegExp | undefined;
  readonly strict: boolean | undefined;
  readonly shortest: boolean | undefined;
  readonly lost: boolean | undefined;
}

/** One game, judged. */
interface JudgedEpisode {
  readonly result: Result;
  /** Under `shortest`, the fewest moves that solve its board, or null if that was not proved. */
  readonly fewest?: number | null | undefined;
}

/**
 * Boards are kept up to so many characters, and optima for so many boards. Then all are forgotten, so memory stays
 * flat.
 */
const KEPT = { characters: 20_000, optima: 500_000 };

/** Makes the function that judges one game. Its result does not depend on the games before it. */
export function episodeJudge(puzzle: Puzzle, options: BatchOptions): (episode: Episode | GameError) => JudgedEpisode {
  const { referee } = puzzle;
  const { rules, notation, answer, strict, shortest, lost } = options;
  const refused = (verdict: "malformed" | "error", error: GameError): Result => ({
    ...unplayed("moves", verdict, error, referee.noCounts),
    skipped: rules.skipBlocked ? 0 : undefined,
  });

  const boards = new Map<string, StartingBoard | GameError>();
  let characters = 0;
  const boardOf = (text: string) => {
    const known = boards.get(text);
    if (known) return known;
    characters += text.length;
    if (characters > KEPT.characters) {
      boards.clear();
      characters = text.length;
    }
    // Rows that all end in a line break are the quickest to read.
    const board = orError(() => referee.readBoard(new Source("board", `${text}\n`), undefined, notation));
    boards.set(text, board);
    return board;
  };

  const optima = new Map<string, number | null>();
  const fewestOn = (board: StartingBoard) => {
    const searchRules = referee.rulesOn(board, rules);
    const key = createHash("sha1")
      .update(referee.writeBoard(board) + JSON.stringify(searchRules))
      .digest("base64");
    if (!optima.has(key)) {
      if (optima.size === KEPT.optima) optima.clear();
      const found = searchLevel(puzzle, board, searchRules, false);
      optima.set(key, found.shortest ? found.length : null);
    }
    return optima.get(key);
  };

  const play = ({ moves, isList }: Episode, board: StartingBoard): Result => {
    const pattern = isList ? undefined : answer;
    const isBare = isList || (!pattern && moves.trim() === "");
    const lostBudget = lost ? LostBudget.forGames() : undefined;
    const judging = { board, rules, notation, isBare, lostBudget, isForJson: true };
    const [result, another] = judgeAnswer(referee, new Source("moves", moves), judging, pattern);
    if (result && !another) return strict ? strictly(result) : result;
    const help = "give one log for each game, or pick it out of the text with --answer";
    return refused("malformed", new GameError("unsupported", "the moves hold several logs", { help }));
  };

  const unjudged = (error: GameError) => ({ result: refused("error", error), fewest: shortest ? null : undefined });
  return (episode) => {
    if (episode instanceof GameError) return unjudged(episode);
    try {
      const board = boardOf(episode.board);
      if (board instanceof GameError) return unjudged(board);
      const result = play(episode, board);
      return { result, fewest: shortest ? fewestOn(board) : undefined };
    } catch (fault) {
      return unjudged(internalError(fault));
    }
  };
}

const COMMONEST = 3;

/** The running totals of a batch. */
export class Totals {
  count = 0;
  readonly #verdicts = new Map<Verdict, number>();
  readonly #errors = new Map<string, number>();
  /** Of the solutions whose optimum is known: how many there are, how many are that short, and their summed excess. */
  readonly #near = { all: 0, shortest: 0, excess: 0 };

  add({ result: { verdict, error, length }, fewest }: JudgedEpisode): void {
    this.count++;
    this.#verdicts.set(verdict, (this.#verdicts.get(verdict) ?? 0) + 1);
    if (error) this.#errors.set(error.code, (this.#errors.get(error.code) ?? 0) + 1);
    if (verdict !== "solved" || typeof fewest !== "number") return;
    this.#near.all++;
    this.#near.shortest += Number(length <= fewest);
    this.#near.excess += length - fewest;
  }

  /** The totals in a few lines. `unit` is what a solution's length counts. */
  inWords(unit: string): string[] {
    const verdicts = VERDICTS.flatMap((verdict) => {
      const count = this.#verdicts.get(verdict);
      return count ? `${figure(count)} ${verdict}` : [];
    });
    const errors = [...this.#errors].sort(([, a], [, b]) => b - a).slice(0, COMMONEST);
    const { all, shortest, excess } = this.#near;
    return [
      `${plural(this.count, "episode")}: ${verdicts.join(", ")}`,
      errors.length > 0
        ? `commonest errors: ${errors.map(([code, count]) => `${code} (${figure(count)})`).join(", ")}`
        : [],
      all > 0
        ? `${figure(shortest)} of ${plural(all, "solution")} took the fewest ${unit}s; on average they took ${rounded(excess / all)} more`
        : [],
    ].flat();
  }
}
