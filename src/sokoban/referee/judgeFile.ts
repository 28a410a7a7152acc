import type { Diagnostic } from "../../shared/core/Diagnostic.js";
import { GameError, orError } from "../../shared/core/GameError.js";
import { LIMITS } from "../../shared/core/limits.js";
import { type Result, unplayed } from "../../shared/core/Result.js";
import type { Source } from "../../shared/core/Source.js";
import { type Counts, NO_COUNTS } from "../Game.js";
import { runsOf, type SettledLog, settleLogs } from "../io/collection/settleLogs.js";
import { type Solves, Trials } from "../io/collection/Trials.js";
import { dialectOf } from "../io/Dialect.js";
import { foreignBoard } from "../io/foreignBoard.js";
import { type Level, levelName, pickBoard } from "../io/Level.js";
import { requireSize, type Survey } from "../io/Log.js";
import { type FoundBoard, type FoundLog, type Outline, tooManyEntries } from "../io/Outline.js";
import { readOutline } from "../io/readOutline.js";
import { type BoardChooser, boardChooser, type Choice } from "./boardChooser.js";
import { noBoard, noMoves, notAGame, tooMany } from "./fileErrors.js";
import { withOtherLetters } from "./otherLetters.js";
import { playLog } from "./playLog.js";
import type { SokobanOptions } from "./SokobanOptions.js";

/** A result, and the board in the same file that its log belongs to. */
export interface Judged {
  readonly result: Result<Counts>;
  readonly board: FoundBoard | undefined;
}

/** A log that is ready to play, or the reason why it is not. */
type Plan = { readonly entry: SettledLog; readonly survey?: Survey; readonly solves: Solves | undefined } & (
  | { readonly level: Level; readonly error?: undefined }
  | { readonly level?: Level | undefined; readonly error: GameError; readonly verdict: "malformed" | "error" }
);

/** Judges every log in a file. */
export function judgeFile(source: Source, options: SokobanOptions): Result<Counts>[] {
  const outline = orError(() => readOutline(source, options.notation));
  if (outline instanceof GameError) return [unplayed(source.name, "malformed", outline, NO_COUNTS)];
  return judgeOutline(source, outline, options).map(({ result }) => result);
}

/** Judges every log of an outline. All are measured before any is played, so a file past a limit is refused at once. */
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
  const plans = orError(() => planLogs(source, entries, chooser, options));
  if (plans instanceof GameError) return refuse("malformed", plans);
  // The collection that is being checked as a whole, if one is.
  const whole = chooser.finder?.file.outline ?? (picked || options.board || boards.length < 2 ? undefined : outline);

  const playing = entries.length > 1 ? { ...options, lostBudget: undefined } : options;
  return plans.map((plan, index) => {
    const { entry, level, survey, solves } = plan;
    const outcome = plan.error
      ? unplayed(source.name, plan.verdict, plan.error, NO_COUNTS)
      : playLog(source, entry, plan.level, playing, options.watch?.(index));
    const { error } = outcome;
    const boardFile = level?.file ?? (entry.board ? source.name : null);
    const isOfWhole = whole && boardFile === (chooser.finder?.file.source ?? source).name;
    const result: Result<Counts> = {
      ...outcome,
      file: source.name,
      boardFile,
      level: level?.name ?? (entry.board ? levelName(outline, entry.board) : null),
      title: entry.title?.text ?? null,
      error: error && solves && !options.notation?.moves ? withOtherLetters(error, entry.log, solves) : error,
      warnings: ([] as Diagnostic[]).concat(
        level?.warnings ?? [],
        survey?.warnings ?? [],
        entry.warnings,
        outcome.warnings,
      ),
      levelCount: isOfWhole ? whole.boards.length : undefined,
    };
    return { result, board: entry.board };
  });
}

/** The logs of the one level that the options pick, if `isOneLevel`, or else all. Throws `no-level`. */
export function selectLogs(source: Source, outline: Outline, options: SokobanOptions, isOneLevel: boolean) {
  // Beside a board that was given, `level` has picked that one, and a lone board here is only compared with it.
  const picks = isOneLevel && outline.boards.length > (options.board ? 1 : 0);
  const picked = picks ? pickBoard(source, outline, options.level) : undefined;
  return { picked, entries: picked ? outline.logs.filter(({ board }) => board === picked) : outline.logs };
}

/** Makes whole logs of the entries, checks their syntax and finds their boards. Throws `too-large`. */
function planLogs(
  source: Source,
  entries: readonly FoundLog[],
  chooser: BoardChooser,
  options: SokobanOptions,
): Plan[] {
  const { maxSteps = LIMITS.steps, maxLogs = LIMITS.sokobanEntries } = options;
  const planned = { steps: 0, squares: 0 };
  const trials = new Trials(maxSteps);
  const { finder } = chooser;
  const namesLevel = ({ board, notes }: FoundLog) =>
    !board && (finder?.namedIn(notes) ?? finder?.numberedIn(notes)) !== undefined;
  const plans: Plan[] = [];
  for (const run of runsOf(entries, (entry) => !entry.joins || namesLevel(entry))) {
    const first = chooser.choose(run[0]);
    const solves = first.level && !first.error ? trials.on(first.level.board) : undefined;
    for (const [index, entry] of settleLogs(source, run, solves).entries()) {
      const next = plan(source, entry, index === 0 ? first : chooser.choose(entry), maxSteps, finder !== undefined);
      plans.push({ ...next, entry, solves });
      planned.steps += next.survey?.steps ?? 0;
      planned.squares += next.level ? next.level.board.width * next.level.board.height : 0;
      if (plans.length > maxLogs) throw tooManyEntries("logs", maxLogs);
      if (planned.steps > maxSteps || trials.exceeded === "steps") throw tooMany("steps", maxSteps);
      if (planned.squares > LIMITS.sokobanSquares || trials.exceeded) throw tooMany("squares", LIMITS.sokobanSquares);
    }
  }
  return plans;
}

/** A fault in a log's text outranks one of its board. Where logs are paired with levels, it still says which. */
function plan(source: Source, { log, fault }: SettledLog, choice: Choice, maxSteps: number, isPaired: boolean) {
  const refuse = (error: GameError) =>
    ({ verdict: "malformed", error, level: isPaired ? choice.level : undefined, survey: undefined }) as const;
  const survey = orError(() => log.survey());
  if (survey instanceof GameError) return refuse(survey);
  if (fault) return refuse(fault);
  if (survey.steps > maxSteps) return refuse(tooMany("steps", maxSteps, source.place(log.start)));

  if (choice.error) return { ...choice, survey };
  const { level } = choice;
  if (!level) return { survey, level, verdict: "error", error: noBoard(source, survey) } as const;
  const error = orError(() => requireSize(survey, level.board, level.file));
  return error ? ({ survey, level, verdict: "malformed", error } as const) : { survey, level };
}
