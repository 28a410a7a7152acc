// The road that every Sokoban file takes: the Parser sorts its lines, each log gets a board, and a Game plays it.

import { type Diagnostic, GameError, orError } from "../../shared/engine/GameError.js";
import { LIMITS } from "../../shared/engine/limits.js";
import { partBudget } from "../../shared/engine/Referee.js";
import { type Result, unplayed, verdictOf } from "../../shared/engine/Result.js";
import { asJson } from "../../shared/engine/reading/Grammar.js";
import { MENTIONS_LOG } from "../../shared/engine/reading/labels.js";
import { unreadNote, withClaimChecked } from "../../shared/engine/reading/notes.js";
import { withPartHelp } from "../../shared/engine/reading/parts.js";
import type { Title } from "../../shared/engine/reading/runs.js";
import type { Source } from "../../shared/engine/Source.js";
import { figure, plural } from "../../shared/engine/text/words.js";
import { type Counts, NO_COUNTS } from "../Game.js";
import type { FoundBoard } from "../io/Legend.js";
import { type Level, levelName, pickBoard } from "../io/Level.js";
import { checkLog } from "../io/Log.js";
import { type Contents, hasLog, type Parser } from "../io/Parser.js";
import { unreadBoard } from "../io/unreadBoard.js";
import type { Move } from "../moves/Move.js";
import type { SokobanOptions } from "./chooseBoard.js";
import { partsIn } from "./parts.js";
import { playLog } from "./playLog.js";
import { type LevelLogs, noMoves, type PreparedLog, prepareLogs, USUAL_LOGS } from "./prepareLogs.js";

/** A result, and the board in the same file that its log belongs to. */
interface Judged {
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
  const { board: given, stepLimit = LIMITS.steps } = options;
  if (onlyLog && given && !(given instanceof GameError)) {
    // With one log and one board, there is nothing to find or to choose.
    const { warnings } = checkLog(source, { log: onlyLog }, given, stepLimit);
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

/** A judged log, with its legal moves as they were made. */
export interface Played extends Judged {
  readonly moves: readonly Move[];
  /** The offset of its first pull. */
  readonly pullAt?: number;
}

/** Judges every log in a file, and keeps its moves. */
export function playAll(parser: Parser, name: string, options: SokobanOptions): Played[] {
  const seen: { moves: Move[]; pullAt?: number }[] = [];
  const judged = judgeFile(parser, name, {
    ...options,
    watch(index) {
      const log: (typeof seen)[number] = { moves: [] };
      seen[index] = log;
      return ({ move, offset }) => {
        if (move) log.moves.push(move);
        if (move?.kind === "pull") log.pullAt ??= offset;
      };
    },
  });
  return judged.map((log, index) => ({ ...log, moves: [], ...seen[index] }));
}

/** `Solution 230/97`, perhaps with more figures after it, or `230/97` alone; but not a date. */
const PAIR = /(?:^|(?:solution|savegame|snapshot)\b.*?[\s(:])(\d+) ?\/ ?(\d+)(?!\d|\/\d+(?![\d/]))/i;
/** `moves 4`, `pushes=3`, `4 moves`, `1,200 steps`; but not `moves 1-20` */
const NAMED =
  /\b(moves|steps|pushes) ?[:=]? ?(?!\d+-\d)(\d+(?:,\d{3})*)|(\d+(?:,\d{3})*) (moves?|steps?|push(?:es)?)\b/gi;
/** `Lost in 9 moves` names no log, and `Solution (9 moves)` and `9 moves, 2 pushes` do. */
const ONLY_COUNTS = /^(?:[\W\d]|moves?|steps?|push(?:es)?)+$/i;

/** The warning for a solution whose title states other counts than it has. */
function statedCounts(source: Source, { text, offset }: Title, { steps, pushes }: Counts): Diagnostic[] {
  const stated = countsIn(text.slice(0, 200));
  if (!stated || ((stated.steps ?? steps) === steps && (stated.pushes ?? pushes) === pushes)) return [];
  const actual = `${plural(steps, "step")}, of which ${figure(pushes)} push`;
  return [
    {
      code: "stated-counts",
      message: `the title says ${stated.words}, but the log takes ${actual}`,
      help: stated.words.includes("/") ? `write ${steps}/${pushes} in the title` : "correct the title",
      place: source.place(offset, text.length),
    },
  ];
}

function countsIn(title: string): { steps?: number; pushes?: number; words: string } | undefined {
  const [, steps, pushes] = PAIR.exec(title) ?? [];
  if (steps !== undefined) return { steps: Number(steps), pushes: Number(pushes), words: `${steps}/${pushes}` };
  const named = [...title.matchAll(NAMED)];
  if (named.length === 0 || !(MENTIONS_LOG.test(title.replace(NAMED, "")) || ONLY_COUNTS.test(title))) return undefined;
  const counts = named.map(([, before, after, digits = after, noun = before]) => [
    /^push/i.test(noun as string) ? "pushes" : "steps",
    Number(digits?.replaceAll(",", "")),
  ]);
  // The first counts: in `moves 4, pushes 3, steps 1`, those steps are something else.
  return { ...Object.fromEntries(counts.reverse()), words: named.map(([words]) => words).join(" and ") };
}
