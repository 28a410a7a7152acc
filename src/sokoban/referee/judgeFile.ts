// The road that every Sokoban file takes: the Parser sorts its lines, each log gets a board, and a Game plays it.

import { GameError, orError } from "../../shared/engine/GameError.js";
import { LIMITS } from "../../shared/engine/limits.js";
import { partBudget } from "../../shared/engine/Part.js";
import { type Result, unplayed, verdictOf } from "../../shared/engine/Result.js";
import { withClaimChecked } from "../../shared/engine/reading/claims.js";
import { asJson } from "../../shared/engine/reading/notAGame.js";
import { withPartHelp } from "../../shared/engine/reading/parts.js";
import { unreadNote } from "../../shared/engine/reading/unreadNote.js";
import { type Counts, NO_COUNTS } from "../Game.js";
import type { FoundBoard } from "../io/FoundBoard.js";
import { type Level, levelName, pickBoard } from "../io/Level.js";
import { checkLog } from "../io/Log.js";
import { type Contents, hasLog, type Parser } from "../io/Parser.js";
import { unreadBoard } from "../io/unreadBoard.js";
import type { SokobanOptions } from "./chooseBoard.js";
import { noMoves, USUAL_LOGS } from "./fileErrors.js";
import { partsIn } from "./parts.js";
import { playLog } from "./playLog.js";
import { type LevelLogs, type PreparedLog, prepareLogs } from "./prepareLogs.js";
import { statedCounts } from "./statedCounts.js";

/** A result, and the board in the same file that its log belongs to. */
export interface Judged {
  readonly result: Result<Counts>;
  readonly board: FoundBoard | undefined;
  /** The level that it was played on, wherever that came from. */
  readonly level?: Level | undefined;
}

/** Judges every log in a file. There is at least one result, and a file past a limit is refused as a whole. */
export function judgeFile(parser: Parser, name: string, options: SokobanOptions): Judged[] {
  const judged = orError(() => judge(parser.parse(), options));
  return judged instanceof GameError ? [{ result: refused(name, judged), board: undefined }] : judged;
}

function refused(name: string, error: GameError): Result<Counts> {
  return unplayed(name, verdictOf(error), error, NO_COUNTS);
}

/**
 * The one board of a file that `--level` picks. Beside a board that was given, a lone board is only compared with it.
 */
export function pickedBoard(file: Contents, { board, collection, level }: SokobanOptions): FoundBoard | undefined {
  return file.boards.length > (board || collection ? 1 : 0) ? pickBoard(file, level) : undefined;
}

function judge(file: Contents, options: SokobanOptions): Judged[] {
  const { source, boards, onlyLog } = file;
  const { board: given, maxSteps = LIMITS.steps } = options;
  if (onlyLog && given && !(given instanceof GameError)) {
    // With one log and one board, there is nothing to find or to choose.
    const { warnings } = checkLog(source, { log: onlyLog }, given, maxSteps);
    const result = playLog(source, onlyLog, given, options, options.watch?.(0));
    Object.assign(result, { warnings: given.warnings.concat(warnings, result.warnings) });
    return [{ result, board: undefined, level: given }];
  }

  const picked = options.level === undefined ? undefined : pickedBoard(file, options);
  const sections = file.sections.filter(({ board }) => !picked || board === picked);
  const withLogs = sections.filter(hasLog);
  const isGiven = withLogs.length > 0 && (options.board ?? options.collection ?? options.fallback);
  const unread = boards.length > 0 || isGiven ? undefined : unreadBoard(source, file.legend);
  if (unread) throw unread;

  const budget = partBudget(source.text.length);
  const finished = (results: Result<Counts>[], { own, choice: { level, fault }, lines, logs }: LevelLogs): Judged[] => {
    const all = withPartHelp(results, (best) =>
      level && !fault && budget.left > 0 && !options.isHandedIn
        ? partsIn(file, lines, options).bestOn(level, best, budget)
        : undefined,
    );
    return all.map((result, at) => ({
      result: asJson(source, result, USUAL_LOGS),
      board: own,
      level: logs[at]?.level,
    }));
  };
  if (withLogs.length === 0) {
    // No moves were found. With only one level, its notes may be a log in other letters, and the help should say so.
    const [level] = sections.length === 1 ? prepareLogs(file, sections, options) : [];
    const error = noMoves(file, picked, level?.lines ?? [], options.notation);
    if (!level) throw error;
    return finished([refused(source.name, error)], level);
  }

  // Nothing is played, or shown to a watcher, until the whole file is known to be within the limits.
  const levels = prepareLogs(file, withLogs, options).filter(({ logs }) => logs.length > 0);
  const whole = options.collection?.file ?? (picked || options.board || boards.length < 2 ? undefined : file);
  let index = 0;
  return levels.flatMap((level) => {
    const results = level.logs.map((log) => {
      const result = judgeLog(file, level, log, options, index++);
      return Object.assign(result, {
        levelCount: result.boardFile === whole?.source.name ? whole.boards.length : undefined,
      });
    });
    return finished(results, level);
  });
}

/** Plays a log unless it has a fault, and adds what the rest of its file says about it. */
function judgeLog(
  file: Contents,
  { own, logs }: LevelLogs,
  { found, survey, level, fault }: PreparedLog,
  options: SokobanOptions,
  index: number,
): Result<Counts> {
  const { source } = file;
  const { log } = found;
  const result = fault
    ? unplayed(source.name, fault.verdict, fault.error, NO_COUNTS)
    : withClaimChecked(playLog(source, log, level as Level, options, options.watch?.(index)), file.grammar, found);
  // The text above a game file's only log is the student's name, more often than not.
  const title = log.notation === "lurd" || logs.length > 1 ? found.title : null;
  const stated = title && result.verdict === "solved" ? statedCounts(source, title, result.counts) : [];
  // Copying a result for each of thousands of logs would cost as much as playing them.
  return Object.assign(result, {
    boardFile: level?.file ?? (own ? source.name : null),
    level: level?.name ?? (own ? levelName(file, own) : null),
    title: title?.text ?? null,
    warnings: (level?.warnings ?? []).concat(survey?.warnings ?? [], found.warnings, stated, result.warnings),
    notPlayed: found.notPlayed,
    unreadNote: options.isHandedIn ? unreadNote(file.grammar, found) : undefined,
  });
}
