import { GameError, orError } from "../../shared/engine/GameError.js";
import type { Leniency } from "../../shared/engine/Referee.js";
import { checkLeniency } from "../../shared/engine/Referee.js";
import { unplayed } from "../../shared/engine/Result.js";
import { AnswerPattern, judgeAnswer } from "../../shared/engine/reading/answer.js";
import { Source } from "../../shared/engine/Source.js";
import { type LogResult, logResult } from "../../shared/reports/json.js";
import type { Board } from "../Board.js";
import type { Counts } from "./playLog.js";
import { referee } from "./referee.js";

/** The judgement of a Ricochet log, as `--format json` gives it. */
export type ReplayResult = LogResult<Counts>;

/** Gives the board in the text of a board file. Throws a GameError, with the line at fault, if the text is none. */
export function parseBoard(text: string): Board {
  return referee.readBoard(new Source("board", text)).board;
}

/** The options of `replay`, which mirror the command's flags. */
export interface ReplayOptions extends Leniency {
  /** A regular expression. What its brackets catch in the last answer must be moves alone. A dot matches a line break too. */
  readonly answer?: string;
}

/** Judges one log on a board, both given as text, and gives its result. Bad input is a verdict, never an exception. */
export function replay(board: string, moves: string, options: ReplayOptions = {}): ReplayResult {
  const { skipBlocked, stopAtWin, maxSteps, answer } = options;
  const pattern = orError(() => {
    checkLeniency(options);
    return answer === undefined ? undefined : new AnswerPattern(answer);
  });
  if (pattern instanceof GameError) return logResult(unplayed("moves", "error", pattern, referee.noCounts));
  const boardFile = orError(() => referee.readBoard(new Source("board", board)));
  const judging = { board: boardFile, rules: { skipBlocked, stopAtWin, maxSteps } };
  const [result, another] = judgeAnswer(referee, new Source("moves", moves), judging, pattern);
  if (result && !another) return logResult(result);
  const error = new GameError("unsupported", "the text holds several logs", { help: "give one log at a time" });
  return logResult(unplayed("moves", "malformed", error, referee.noCounts));
}
