import { GameError, lazily, orError } from "../../shared/core/GameError.js";
import { LIMITS } from "../../shared/core/limits.js";
import { type Result, unplayed } from "../../shared/core/Result.js";
import type { Source } from "../../shared/core/Source.js";
import { type Counts, NO_COUNTS } from "../Game.js";
import { type Level, levelName, openLevel, pickBoard } from "../io/Level.js";
import type { Survey } from "../io/Log.js";
import { type FoundBoard, type FoundLog, type Outline, tooManyEntries } from "../io/Outline.js";
import { readOutline } from "../io/readOutline.js";
import { noBoard, noMoves, notAGame, otherBoard, tooMany, wrongSize } from "./fileErrors.js";
import { playLog, type SokobanOptions } from "./playLog.js";

/** A log that is ready to play, or the reason why it is not. */
type Plan =
  | { readonly survey: Survey; readonly level: Level; readonly error?: undefined }
  | {
      readonly survey?: Survey;
      readonly level?: Level;
      readonly error: GameError;
      readonly verdict: "malformed" | "error";
    };

/** Judges every log in a file. All are measured before any is played, so a file past a limit is refused at once. */
export function judgeFile(source: Source, options: SokobanOptions): Result<Counts>[] {
  const refuse = (verdict: "malformed" | "error", error: GameError) => [
    unplayed(source.name, verdict, error, NO_COUNTS),
  ];

  const outline = orError(() => readOutline(source));
  if (outline instanceof GameError) return refuse("malformed", outline);
  const { boards } = outline;
  const selection = orError(() => selectLogs(source, outline, options, options.level !== undefined));
  if (selection instanceof GameError) return refuse("error", selection);
  const { picked, entries } = selection;
  if (entries.length === 0) {
    return boards.length > 0
      ? refuse("error", noMoves(source, boards.length, picked))
      : refuse("malformed", notAGame(source));
  }

  const { maxSteps = LIMITS.steps, maxLogs = LIMITS.sokobanEntries } = options;
  if (entries.length > maxLogs) return refuse("malformed", tooManyEntries("logs", maxLogs));
  const plan = planner(source, outline, options, maxSteps);
  const plans: Plan[] = [];
  let steps = 0;
  let squares = 0;
  for (const entry of entries) {
    const next = plan(entry);
    plans.push(next);
    const { survey, level } = next;
    steps += survey?.steps ?? 0;
    squares += level ? level.board.width * level.board.height : 0;
    if (steps > maxSteps) return refuse("malformed", tooMany("steps", maxSteps));
    if (squares > LIMITS.sokobanSquares) return refuse("malformed", tooMany("squares", LIMITS.sokobanSquares));
  }

  return plans.map((plan, index) => {
    const entry = entries[index] as FoundLog;
    const outcome = plan.error
      ? unplayed(source.name, plan.verdict, plan.error, NO_COUNTS)
      : playLog(source, entry, plan.level, options, options.watch?.(index));
    return {
      ...outcome,
      file: source.name,
      boardFile: plan.level?.file ?? (entry.board ? source.name : null),
      level: plan.level?.name ?? (entry.board ? levelName(outline, entry.board) : null),
      title: entry.title?.text ?? null,
      warnings: [...(plan.level?.warnings ?? []), ...(plan.survey?.warnings ?? []), ...outcome.warnings],
    };
  });
}

/** The logs of the one level that the options pick, if `isOneLevel`, or else all. Throws `no-level`. */
export function selectLogs(source: Source, outline: Outline, options: SokobanOptions, isOneLevel: boolean) {
  // Beside a board that was given, `level` has picked that one, and a lone board here is only compared with it.
  const picks = isOneLevel && outline.boards.length > (options.board ? 1 : 0);
  const picked = picks ? pickBoard(source, outline, options.level) : undefined;
  return { picked, entries: picked ? outline.logs.filter(({ board }) => board === picked) : outline.logs };
}

/** Makes the function that checks a log's syntax and finds its board. Each board is read once, and only if needed. */
function planner(
  source: Source,
  outline: Outline,
  options: SokobanOptions,
  maxSteps: number,
): (entry: FoundLog) => Plan {
  const given = options.board && lazily(options.board);
  const fallback = options.fallback && lazily(options.fallback);
  // Logs of one board stand together, so only the latest board need be kept.
  let latest: { entry: FoundBoard; level: Level | GameError } | undefined;
  const open = (entry: FoundBoard) => {
    if (latest?.entry !== entry) latest = { entry, level: orError(() => openLevel(source, outline, entry)) };
    return latest.level;
  };

  return ({ log, board }) => {
    const survey = orError(() => log.survey());
    if (survey instanceof GameError) return { verdict: "malformed", error: survey };
    if (survey.steps > maxSteps)
      return { verdict: "malformed", error: tooMany("steps", maxSteps, source.place(log.start)) };

    const own = board && open(board);
    if (own instanceof GameError) return { survey, verdict: "malformed", error: own };
    const level = orError(() => given?.() ?? own ?? fallback?.() ?? noBoard(source, survey));
    if (level instanceof GameError) return { survey, verdict: "error", error: level };
    if (board && own && own !== level && !own.board.equals(level.board)) {
      return { survey, level: own, verdict: "malformed", error: otherBoard(board, level) };
    }
    const { size } = survey;
    if (size && (size.width !== level.board.width || size.height !== level.board.height)) {
      return { survey, level, verdict: "malformed", error: wrongSize(size, level) };
    }
    return { survey, level };
  };
}
