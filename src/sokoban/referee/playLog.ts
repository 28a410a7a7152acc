import { type Diagnostic, type GameError, orError } from "../../shared/engine/GameError.js";
import { Recorder } from "../../shared/engine/Recorder.js";
import { afterLimit, type Moment, PROGRESS_EVERY } from "../../shared/engine/Referee.js";
import type { Result } from "../../shared/engine/Result.js";
import type { Source } from "../../shared/engine/Source.js";
import type { Board } from "../Board.js";
import { type Counts, Game } from "../Game.js";
import { type Level, rulesOn } from "../io/Level.js";
import type { Log } from "../io/Log.js";
import { readWhileOn } from "../io/Log.js";
import { picture, writePosition } from "../io/write.js";
import { whatIsLeft } from "../moves/FinishingMove.js";
import type { Move } from "../moves/Move.js";
import { STORED_CRATE } from "../pieces/CratePiece.js";
import type { Deadlock } from "../solver/deadlocks/StaticDeadlocks.js";
import { findLoss, type Push, Solvability } from "../solver/lost.js";
import type { Maze } from "../solver/model/Maze.js";
import type { SokobanOptions } from "./chooseBoard.js";

/** Plays a well-formed log on a copy of the level's board. */
export function playLog(
  source: Source,
  log: Log,
  level: Level,
  options: SokobanOptions,
  watcher?: (moment: Moment<Game, Move>) => void,
): Result<Counts> {
  const { rules: given, recordsWith, onProgress } = options;
  const rules = rulesOn(level, given);
  const game = new Game(level.board, rules);
  const { board } = game;
  const { text } = source;
  const recorder = recordsWith && new Recorder(recordsWith, text, log);
  const print = () => writePosition(level, board);
  const show = (move: Move | undefined, offset: number, isBlocked?: boolean) => {
    const moment = { game, move, isBlocked, text, offset, length: move ? log.lengthAt(offset) : 0, print };
    watcher?.(moment);
    recorder?.see(moment);
  };

  const isWatched = Boolean(watcher ?? recorder);
  const last = { move: 0, offset: log.start };
  let firstWin: typeof last | undefined;
  if (isWatched) show(undefined, log.start);
  const illegal = orError(() =>
    readWhileOn(log, game, (move, offset) => {
      last.move++;
      last.offset = offset;
      const made = game.play(move);
      if (board.looseCrates === 0 && game.isSolved) firstWin ??= { ...last };
      if (onProgress && last.move % PROGRESS_EVERY === 0) onProgress(last.move);
      if (isWatched) show(made, offset, rules.skipBlocked && made.steps < move.steps);
    }),
  );

  const { counts, skipped } = game;
  const stored = board.count(STORED_CRATE);
  const result: Result<Counts> = {
    file: source.name,
    boardFile: level.file,
    level: level.name,
    title: null,
    verdict: "solved",
    board: print(),
    counts,
    error: null,
    warnings: [],
    notPlayed: [],
    skipped: rules.skipBlocked ? skipped : undefined,
    length: counts.steps + skipped,
    crates: { stored, total: stored + board.looseCrates },
    progress: 1,
    remaining: null,
  };
  if (illegal) {
    const error: Diagnostic = {
      ...illegal.diagnostic,
      ...(illegal.code === "pull-forbidden" && given?.pulls === undefined && howToAllowPulls(illegal)),
      message: `move ${last.move}: ${illegal.message}`,
      move: last.move,
      place: source.place(last.offset, log.lengthAt(last.offset)),
      picture: options.isForJson ? undefined : picture(board, level, illegal.diagnostic.squares ?? []),
    };
    // With no push yet, nothing that the log did can have lost.
    const loss = counts.pushes > 0 && lostMove(source, log, level, { game, illegalAt: last.move }, options);
    Object.assign(result, { verdict: "illegal", error, progress: 0 }, loss);
  } else if (!game.isSolved) {
    const warnings = firstWin && log.notation === "lurd" ? [solvedEarlier(source, firstWin.move, firstWin.offset)] : [];
    const loss = lostMove(source, log, level, { game }, options);
    const remaining = options.isForJson ? null : afterLimit(game.hasStopped, rules, "step") + whatIsLeft(board);
    Object.assign(result, standingOf(game, level.board), { warnings, remaining }, loss);
  }
  return recorder ? { ...result, recording: recorder.finish(result, () => log.survey().entries) } : result;
}

/** How well a legal game has gone since its `start`. Progress is the share of the loose crates that is now stored. */
export function standingOf(game: Game, { looseCrates }: Board): Pick<Result, "verdict" | "length" | "progress"> {
  const progress = looseCrates > 0 ? Math.max(0, looseCrates - game.board.looseCrates) / looseCrates : 0;
  return { verdict: game.isSolved ? "solved" : "unfinished", length: game.counts.steps + game.skipped, progress };
}

/** More help for a pull that only the board's notation forbids. */
function howToAllowPulls({ help }: GameError): Pick<Diagnostic, "help" | "libraryHelp"> {
  const rule = `${help}\npulls are legal only on a board in the course's notation; to allow them on this one`;
  return {
    help: `${rule}, add --pull, or rules: { pulls: true } in a suite`,
    libraryHelp: `${rule}, give pulls: true`,
  };
}

function solvedEarlier(source: Source, move: number, offset: number): Diagnostic {
  return {
    code: "solved-earlier",
    message: `the puzzle was solved after move ${move}, but later moves undo that`,
    help: "end the log here",
    place: source.place(offset),
    move,
  };
}

/** A game as its log left it: at the end, or just before the move with the number `illegalAt`. */
interface Ending {
  readonly game: Game;
  readonly illegalAt?: number;
}

/**
 * Finds the move that lost a game, if it is proved that pushing can no longer solve it. Without a budget it uses only
 * the proofs that take no search.
 */
function lostMove(
  source: Source,
  log: Log,
  level: Level,
  { game, illegalAt }: Ending,
  { lostBudget: budget, isForJson }: SokobanOptions,
): Pick<Result, "lost" | "isSearchCutShort"> {
  // A pull undoes any push.
  if (game.mayPull) return {};
  const wasShort = budget?.isRunningLow;
  const solvability = new Solvability(level.board, budget);
  const { deadlocks } = solvability;
  const { maze } = deadlocks.problem;
  const end = maze.placementOf(game.board);
  const verdict = deadlocks.isDead(end) ? "unsolvable" : solvability.verdictOn(end);
  if (verdict !== "unsolvable") return { isSearchCutShort: wasShort && verdict === "unknown" };

  let number = 0;
  const again = new Game(level.board, game.rules);
  const { push, placement, exact } = findLoss(
    again,
    (visit) =>
      readWhileOn(
        log,
        again,
        (move, offset) => ++number < (illegalAt ?? Number.POSITIVE_INFINITY) && visit(move, offset),
      ),
    solvability,
  );
  const { reason, squares } = deadlocks.deadlock(placement) ?? blamePush(maze, exact ? push : undefined);
  const lost = {
    move: push?.move ?? 0,
    exact,
    reason,
    squares,
    illegalAt,
    picture: isForJson ? undefined : picture(maze.boardWith(placement), level, squares),
    place: push && source.place(push.offset, log.lengthAt(push.offset)),
  };
  return { lost, isSearchCutShort: wasShort && !exact };
}

/** The reason when only a search has found the position dead. */
function blamePush(maze: Maze, push: Push | undefined): Deadlock {
  const reason = "no order of pushes stores every crate";
  if (!push) return { reason, squares: [] };
  const position = maze.positionOf(push.to);
  return { reason: `with a crate pushed to ${position}, ${reason}`, squares: [maze.board.square(position)] };
}
