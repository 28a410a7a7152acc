import { LostBudget } from "../../shared/core/LostBudget.js";
import { strictly } from "../../shared/core/Result.js";
import { Source } from "../../shared/core/Source.js";
import { type LogResult, logResult } from "../../shared/reports/json.js";
import type { Counts } from "../Game.js";
import { givenBoard } from "./chooseBoard.js";
import { judgeFile } from "./judgeFile.js";

/** The options of `check`, which mirror the command's flags. */
export interface CheckOptions {
  /**
   * The text of the starting board, or of a collection in which each log finds its own. Without it, the board must be
   * in the game's own text.
   */
  readonly board?: string;
  /** Picks one level of a collection, by position or title. */
  readonly level?: number | string;
  /** False forbids pulling. */
  readonly pulls?: boolean;
  /** Makes a log `malformed` if its text has a warning. */
  readonly strict?: boolean;
}

/** The judgement of one Sokoban log, as `--format json` gives it. */
export type CheckResult = LogResult<Counts>;

/** Judges each log in the text. There is always at least one result, and bad input is a verdict, never an exception. */
export function check(text: string, options: CheckOptions = {}): [CheckResult, ...CheckResult[]] {
  const { board, pulls, strict } = options;
  const level = options.level?.toString();
  const results = judgeFile(new Source("game", text), {
    ...(board === undefined ? { level } : givenBoard(() => new Source("board", board), level)),
    rules: { pulls },
    lostBudget: LostBudget.forGames(),
  });
  return results.map((result) => {
    const { error, ...rest } = strict ? strictly(result) : result;
    return logResult({ ...rest, error: error && { ...error, help: error.libraryHelp ?? error.help } });
  }) as [CheckResult, ...CheckResult[]];
}
