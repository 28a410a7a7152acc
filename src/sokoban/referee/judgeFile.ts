import { GameError, lazily, orError } from "../../shared/core/GameError.js";
import { LIMITS } from "../../shared/core/limits.js";
import { type Result, unplayed } from "../../shared/core/Result.js";
import type { Source } from "../../shared/core/Source.js";
import { type Counts, NO_COUNTS } from "../Game.js";
import { runsOf, type SettledLog, settleLogs } from "../io/collection/settleLogs.js";
import { type Solves, Trials } from "../io/collection/Trials.js";
import { dialectOf } from "../io/Dialect.js";
import { foreignBoard, loneRow } from "../io/foreignBoard.js";
import { type Level, levelName, pickBoard } from "../io/Level.js";
import { type Survey, sizeFault } from "../io/Log.js";
import { type FoundBoard, type FoundLog, type Outline, tooManyEntries } from "../io/Outline.js";
import { readOutline } from "../io/readOutline.js";
import { type BoardChooser, boardChooser, type Fault } from "./boardChooser.js";
import { noBoard, noMoves, notAGame, tooMany } from "./fileErrors.js";
import { withOtherLetters } from "./otherLetters.js";
import { playedLog } from "./playedLog.js";
import { playLog } from "./playLog.js";
import type { SokobanOptions } from "./SokobanOptions.js";

/** A result, and the board in the same file that its log belongs to. */
export interface Judged {
  readonly result: Result<Counts>;
  readonly board: FoundBoard | undefined;
}

/** A log that is ready to play on its level, or the reason why it is not. */
interface Plan {
  readonly entry: SettledLog;
  /** Whether it is the file's only log. */
  readonly isAlone: boolean;
  readonly solves: Solves | undefined;
  readonly survey: Survey | undefined;
  readonly level: Level | undefined;
  readonly fault: Fault | undefined;
}

/** Judges every log in a file. */
export function judgeFile(source: Source, options: SokobanOptions): Result<Counts>[] {
  const outline = orError(() => readOutline(source, options.notation));
  if (outline instanceof GameError) return [unplayed(source.name, "malformed", outline, NO_COUNTS)];
  return judgeOutline(source, outline, options).map(({ result }) => result);
}

/** Judges every log of an outline. A file past a limit is refused as a whole. */
export function judgeOutline(source: Source, outline: Outline, options: SokobanOptions): Judged[] {
  const refuse = (verdict: "malformed" | "error", error: GameError) => [
    { result: unplayed(source.name, verdict, error, NO_COUNTS), board: undefined },
  ];

  const { boards } = outline;
  const selection = orError(() => selectLogs(source, outline, options, options.level !== undefined));
  if (selection instanceof GameError) return refuse("error", selection);
  const { picked, entries } = selection;
  const needsBoard = boards.length === 0 && (entries.length === 0 || !(options.board || options.fallback));
  const foreign = needsBoard && foreignBoard(source, dialectOf(options.notation).boards?.legend);
  if (foreign) return refuse("malformed", foreign);
  if (entries.length === 0) {
    return boards.length > 0
      ? refuse("error", noMoves(source, outline, picked, options.notation))
      : refuse("malformed", notAGame(source, options.notation));
  }

  const chooser = boardChooser(source, outline, options);
  const collection = chooser.pairing?.finder.file;
  // The collection that is being checked as a whole, if one is.
  const whole = collection?.outline ?? (picked || options.board || boards.length < 2 ? undefined : outline);

  const wholeFile = (collection?.source ?? source).name;
  const [alone, oneOfMany] = [
    { ...options, isBrief: false },
    { ...options, lostBudget: undefined },
  ];
  const judge = ({ entry, isAlone, level, survey, fault, solves }: Plan, index: number): Judged => {
    const outcome = fault
      ? unplayed(source.name, fault.verdict, fault.error, NO_COUNTS)
      : playLog(source, entry, level as Level, isAlone ? alone : oneOfMany, options.watch?.(index));
    const { error } = outcome;
    const boardFile = level?.file ?? (entry.board ? source.name : null);
    // Added to the outcome in place, as copying it for each of many logs is dear.
    const result: Result<Counts> = Object.assign(outcome, {
      played:
        options.keepsLogs && !fault ? playedLog(source, entry.log, (level as Level).board, options.rules) : undefined,
      file: source.name,
      boardFile,
      level: level?.name ?? (entry.board ? levelName(outline, entry.board) : null),
      levelCount: boardFile === wholeFile ? whole?.boards.length : undefined,
      title: entry.title?.text ?? null,
      error: error && solves && !options.notation?.moves ? withOtherLetters(error, entry.log, solves) : error,
      warnings: (level?.warnings ?? []).concat(survey?.warnings ?? [], entry.warnings ?? [], outcome.warnings),
    });
    return { result, board: entry.board };
  };
  // Each log is played as soon as it is planned, so that its board need not be kept. A watcher, though, must be shown
  // nothing of a file that is then refused.
  const plans = planLogs(source, outline, entries, chooser, options);
  const judged = orError(() => Array.from(options.watch ? [...plans] : plans, judge));
  return judged instanceof GameError ? refuse("malformed", judged) : judged;
}

/** The logs of the one level that the options pick, if `isOneLevel`, or else all. Throws `no-level`. */
export function selectLogs(source: Source, outline: Outline, options: SokobanOptions, isOneLevel: boolean) {
  // Beside a board that was given, `level` has picked that one, and a lone board here is only compared with it.
  const picks = isOneLevel && outline.boards.length > (options.board ? 1 : 0);
  const picked = picks ? pickBoard(source, outline, options.level) : undefined;
  return { picked, entries: picked ? outline.logs.filter(({ board }) => board === picked) : outline.logs };
}

/** Makes whole logs of the entries, checks their syntax and finds their boards. Throws `too-large`. */
function* planLogs(
  source: Source,
  outline: Outline,
  entries: readonly FoundLog[],
  chooser: BoardChooser,
  options: SokobanOptions,
): Generator<Plan> {
  const { maxSteps = LIMITS.steps, maxLogs = LIMITS.sokobanEntries } = options;
  const { pairing } = chooser;
  const runs = pairing?.runs(entries) ?? runsOf(entries, ({ joins }) => !joins);
  if (runs.length > maxLogs) throw tooManyEntries("logs", maxLogs);
  const trials = new Trials(maxSteps);
  const row = lazily(() => (outline.boards.length === 0 ? loneRow(source) : undefined));
  /** Why a well-formed log cannot be played on a level: there is none, or the header is for another. */
  const misfit = (survey: Survey, level: Level | undefined): Fault | undefined => {
    if (!level) return { verdict: "error", error: noBoard(source, survey, row()) };
    const error = sizeFault(survey, level.board, level.file);
    return error && { verdict: "malformed", error };
  };
  let logs = 0;
  let steps = 0;
  let squares = 0;
  for (const run of runs) {
    const first = chooser.choose(run[0]);
    const solves = first.level && !first.fault ? trials.on(first.level.board) : undefined;
    const settled = settleLogs(source, run, solves);
    const isAlone = runs.length === 1 && settled.length === 1;
    logs += settled.length;
    if (logs > maxLogs) throw tooManyEntries("logs", maxLogs);
    if (trials.exceeded) throw tooMany(trials.exceeded, trials.exceeded === "steps" ? maxSteps : LIMITS.sokobanSquares);

    for (const entry of settled) {
      const { level, fault } = entry === settled[0] ? first : chooser.choose(entry);
      const survey = orError(() => surveyed(source, entry, maxSteps));
      if (survey instanceof GameError) {
        // A fault in a log's text outranks one of its board. Where logs are paired with levels, it still says which.
        const own = { verdict: "malformed", error: survey } as const;
        yield { entry, isAlone, solves, survey: undefined, level: pairing && level, fault: own };
        continue;
      }
      steps += survey.steps;
      squares += level ? level.board.width * level.board.height : 0;
      if (steps > maxSteps) throw tooMany("steps", maxSteps);
      if (squares > LIMITS.sokobanSquares) throw tooMany("squares", LIMITS.sokobanSquares);
      yield { entry, isAlone, solves, survey, level, fault: fault ?? misfit(survey, level) };
    }
  }
}

/** Checks a log's own text, and measures it. Throws a GameError. */
function surveyed(source: Source, { log, fault }: SettledLog, maxSteps: number): Survey {
  const survey = log.survey();
  if (fault) throw fault;
  if (survey.steps > maxSteps) throw tooMany("steps", maxSteps, source.place(log.start));
  return survey;
}
