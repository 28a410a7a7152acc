import { GameError, orError } from "../../core/GameError.js";
import type { JudgeOptions, Referee, StartingBoard } from "../../core/Referee.js";
import type { Result } from "../../core/Result.js";
import type { Source } from "../../core/Source.js";
import { diagnosticsOf, nameOf, outcomeOf } from "../../reports/checkReport.js";
import { PLAIN } from "../../reports/Paint.js";
import { type ReplayFile, replayFile } from "../PageData.js";

/**
 * A checked file as a page takes it. Boards are written anew, so nothing else of their files gets in. A file that
 * `isAlone` on its page is not named again for each log.
 */
export function replayOfCheck(
  referee: Referee,
  source: Source | undefined,
  options: JudgeOptions,
  results: readonly Result[],
  isAlone: boolean,
): ReplayFile {
  const written = (board?: () => StartingBoard | undefined) => {
    const level = board && orError(board);
    return level === undefined || level instanceof GameError ? undefined : referee.writeBoard(level);
  };
  const logs = results.map((result, index) => ({
    index,
    name: nameOf(result, !isAlone),
    status: result.verdict,
    outcome: [outcomeOf(result)],
    details: diagnosticsOf(result, PLAIN).join("\n\n"),
    moves: result.board === null ? null : result.counts.moves,
  }));
  return replayFile(
    source,
    { board: written(options.board), fallback: written(options.fallback), level: options.level, rules: options.rules },
    logs,
  );
}
