import type { Diagnostic } from "../../shared/core/Diagnostic.js";
import { GameError, orError } from "../../shared/core/GameError.js";
import type { PlayedLog } from "../../shared/core/PlayedLog.js";
import { type Moment, PROGRESS_EVERY } from "../../shared/core/Referee.js";
import type { Result } from "../../shared/core/Result.js";
import type { Source } from "../../shared/core/Source.js";
import type { Board } from "../Board.js";
import { type Counts, Game, type GameRules } from "../Game.js";
import type { Level } from "../io/Level.js";
import { rulesOn } from "../io/Level.js";
import type { Log } from "../io/Log.js";
import { solved } from "../io/LogTester.js";
import { picture } from "../io/picture.js";
import { writePosition } from "../io/write.js";
import { whatIsLeft } from "../moves/FinishingMove.js";
import type { Move } from "../moves/Move.js";
import { STORED_CRATE } from "../pieces/CratePiece.js";
import type { SokobanOptions } from "./chooseBoard.js";
import { lostMove } from "./lostMove.js";

/** Plays a well-formed log on a copy of the level's board. */
export function playLog(
  source: Source,
  log: Log,
  level: Level,
  { rules: given, lostBudget, keepsLogs, onProgress }: SokobanOptions,
  watcher?: (moment: Moment<Game, Move>) => void,
): Result<Counts> {
  const rules = rulesOn(level, given);
  // A solution needs no explaining, so it can be played in bulk. Any other log is played again, a move at a time.
  const won = watcher ? undefined : solved(log, level.board, rules);
  const game = won ?? new Game(level.board, rules);
  const { board } = game;
  const { text } = source;
  const print = () => writePosition(level, board);
  let [number, offset] = [0, log.start];
  let firstWin: { move: number; offset: number } | undefined;
  const play = (move: Move, at: number) => {
    if (game.hasStopped) return;
    number++;
    offset = at;
    const made = game.play(move);
    if (board.looseCrates === 0 && !firstWin && game.isSolved) firstWin = { move: number, offset };
    if (number % PROGRESS_EVERY === 0) onProgress?.(number);
    watcher?.({
      game,
      move: made,
      isBlocked: made.steps < move.steps,
      text,
      offset,
      length: log.lengthAt(offset),
      print,
    });
  };
  watcher?.({ game, move: undefined, text, offset, length: 0, print });
  const illegal = won ? undefined : orError(() => log.read(play));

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
    played: keepsLogs ? playedLog(source, log, level.board, rules) : undefined,
  };
  if (illegal instanceof GameError) {
    const error: Diagnostic = {
      ...illegal.diagnostic,
      ...(illegal.code === "pull-forbidden" && given?.pulls === undefined && howToAllowPulls(illegal)),
      message: `move ${number}: ${illegal.message}`,
      move: number,
      place: source.place(offset, log.lengthAt(offset)),
      picture: picture(board, level, illegal.diagnostic.squares ?? []),
    };
    // With no push yet, nothing that the log did can have lost.
    const loss = counts.pushes > 0 ? lostMove(source, log, level, { game, illegalAt: number }, lostBudget) : {};
    return Object.assign(result, { verdict: "illegal", error, progress: 0, ...loss });
  }
  if (game.isSolved) return result;
  return Object.assign(result, {
    ...standingOf(game, level.board),
    warnings: firstWin && log.notation === "lurd" ? [solvedEarlier(source, firstWin.move, firstWin.offset)] : [],
    remaining: whatIsLeft(board),
    ...lostMove(source, log, level, { game }, lostBudget),
  });
}

/** How well a legal game has gone since its `start`. Progress is the share of the loose crates that is now stored. */
export function standingOf(game: Game, { looseCrates }: Board): Pick<Result, "verdict" | "length" | "progress"> {
  const progress = looseCrates > 0 ? Math.max(0, looseCrates - game.board.looseCrates) / looseCrates : 0;
  return { verdict: game.isSolved ? "solved" : "unfinished", length: game.counts.steps + game.skipped, progress };
}

/** A well-formed log on its starting board, to be played again. */
function playedLog({ text }: Source, log: Log, board: Board, rules?: GameRules): PlayedLog<Game, Move> {
  return {
    text,
    replay(onPlayed, onUnplayed) {
      const game = new Game(board, rules);
      let isLegal = true;
      onPlayed(log.start, 0, game, undefined);
      log.read((move, offset) => {
        if (game.hasStopped) return;
        isLegal &&= game.canPlay(move);
        if (!isLegal) return onUnplayed(offset, log.lengthAt(offset));
        const made = game.play(move);
        onPlayed(offset, log.lengthAt(offset), game, made, made.steps < move.steps);
      });
    },
  };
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
