import { Source } from "../../shared/core/Source.js";
import { type LogResult, logResult } from "../../shared/reports/json.js";
import type { Board } from "../Board.js";
import { type Counts, referee } from "./referee.js";

/** The judgement of a Ricochet log, as `--format json` gives it. */
export type ReplayResult = LogResult<Counts>;

/** Reads the text of a board file. Throws a GameError. */
export function parseBoard(text: string): Board {
  return referee.readBoard(new Source("board", text)).board;
}

/** Judges a log on a board, both given as text. Bad input is a verdict, never an exception. */
export function replay(board: string, moves: string): ReplayResult {
  const results = referee.judge(new Source("moves", moves), {
    board: () => referee.readBoard(new Source("board", board)),
  });
  return results.map(logResult)[0] as ReplayResult;
}
