import { GameError, orError } from "../../shared/core/GameError.js";
import { unplayed } from "../../shared/core/Result.js";
import { Source } from "../../shared/core/Source.js";
import { type LogResult, logResult } from "../../shared/reports/json.js";
import type { Board } from "../Board.js";
import type { Counts } from "./playLog.js";
import { referee } from "./referee.js";

/** The judgement of a Ricochet log, as `--format json` gives it. */
export type ReplayResult = LogResult<Counts>;

/** Reads the text of a board file. Throws a GameError. */
export function parseBoard(text: string): Board {
  return referee.readBoard(new Source("board", text)).board;
}

/** Judges a log on a board, both given as text. Bad input is a verdict, never an exception. */
export function replay(board: string, moves: string): ReplayResult {
  const boardFile = orError(() => referee.readBoard(new Source("board", board)));
  const [result, another] = referee.judge(new Source("moves", moves), { board: boardFile });
  if (result && !another) return logResult(result);
  const error = new GameError("unsupported", "the text holds several logs", { help: "give one log at a time" });
  return logResult(unplayed("moves", "malformed", error, referee.noCounts));
}
