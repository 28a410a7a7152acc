import { createHash } from "node:crypto";
import type { DeclaredNotation } from "../../engine/DeclaredNotation.js";
import { GameError, internalError, orError } from "../../engine/GameError.js";
import { LostBudget } from "../../engine/LostBudget.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import type { Rules, StartingBoard } from "../../engine/Referee.js";
import { type Result, strictly, unplayed } from "../../engine/Result.js";
import { judgeAnswer } from "../../engine/reading/answer.js";
import { Source } from "../../engine/Source.js";
import { searchLevel } from "../../engine/search/searchLevel.js";
import type { Episode } from "./readEpisode.js";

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
export interface JudgedEpisode {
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
