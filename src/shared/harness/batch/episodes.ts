import { createHash } from "node:crypto";
import { GameError, internalError, orError } from "../../engine/GameError.js";
import { LostBudget } from "../../engine/LostBudget.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import type { DeclaredNotation, JudgeOptions, Rules, StartingBoard } from "../../engine/Referee.js";
import { type Result, strictly, unplayed, VERDICTS, type Verdict } from "../../engine/Result.js";
import type { AnswerPattern } from "../../engine/reading/answer.js";
import { judgeAnswer } from "../../engine/reading/answer.js";
import { Source } from "../../engine/Source.js";
import { searchLevel } from "../../engine/search.js";
import { figure, plural, rounded } from "../../engine/text/words.js";
import type { Episode } from "./readEpisode.js";
import { movesText, rowsText, turnText } from "./readEpisode.js";

/** How the games of a batch are judged. The names are those of the flags. */
interface BatchOptions {
  readonly rules: Rules;
  readonly notation: DeclaredNotation | undefined;
  readonly answer: AnswerPattern | undefined;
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
const KEPT = { characters: 20_000, optima: 500_000, spellings: 1000 };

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
  const boardOf = (given: Episode["board"]) => {
    const isText = typeof given === "string";
    const text = isText ? given : orError(() => rowsText(given));
    if (text instanceof GameError) return text;
    // No row of a list has a carriage return, so one keeps the two kinds apart.
    const key = isText ? `\r${text}` : text;
    const known = boards.get(key);
    if (known) return known;
    characters += text.length;
    if (characters > KEPT.characters) {
      boards.clear();
      characters = text.length;
    }
    // Rows that all end in a line break are the quickest to read.
    const source = new Source("board", `${text}\n`);
    const board = orError(
      () => (!isText && referee.readRows?.(source, notation)) || referee.readBoard(source, undefined, notation),
    );
    boards.set(key, board);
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

  // A batch spells its moves in a few ways, and each is checked once.
  const spellings = new Set<string>();
  const isOneMove = (text: string) => {
    if (spellings.has(text)) return true;
    const isOne = referee.isOneMove(text, notation);
    if (isOne && spellings.size < KEPT.spellings) spellings.add(text);
    return isOne;
  };

  /** An episode's moves as one text, and how that is read. Each turn is a line. Throws a GameError. */
  const logOf = ({
    moves,
    hasTurns,
  }: Episode): { text: string; bare?: JudgeOptions["bare"]; pattern?: AnswerPattern } => {
    if (typeof moves === "string")
      return { text: moves, bare: moves.trim() === "" ? "text" : undefined, pattern: answer };
    if (!hasTurns) return { text: movesText(moves, "the moves", isOneMove), bare: "text" };
    const lines = moves.map((reply, index) =>
      Array.isArray(reply)
        ? movesText(reply, `turn ${index + 1}`, isOneMove)
        : turnText(reply, `turn ${index + 1}`, answer),
    );
    return { text: lines.join("\n"), bare: "lines" };
  };

  const play = (episode: Episode, board: StartingBoard): Result => {
    const log = orError(() => logOf(episode));
    if (log instanceof GameError) return refused("malformed", log);
    const lostBudget = lost ? LostBudget.forGames() : undefined;
    const judging = { board, rules, notation, bare: log.bare, lostBudget, isForJson: true };
    const [result, another] = judgeAnswer(referee, new Source("moves", log.text), judging, log.pattern);
    if (result && !another) {
      const judged = strict ? strictly(result) : result;
      return episode.hasTurns ? withTurnNamed(judged) : judged;
    }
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

/** An error's line is the number of its turn. */
function withTurnNamed(result: Result): Result {
  const { error } = result;
  return error?.place
    ? { ...result, error: { ...error, message: `turn ${error.place.line}: ${error.message}` } }
    : result;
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
