import type { Diagnostic } from "../../shared/core/Diagnostic.js";
import { GameError, orError } from "../../shared/core/GameError.js";
import { type Moment, PROGRESS_EVERY } from "../../shared/core/Referee.js";
import type { Result } from "../../shared/core/Result.js";
import type { Source } from "../../shared/core/Source.js";
import { type Counts, Game } from "../Game.js";
import { type Level, writePosition } from "../io/Level.js";
import type { LetterTaker, Visitor } from "../io/Log.js";
import type { FoundLog } from "../io/Outline.js";
import { picture } from "../io/picture.js";
import { whatIsLeft } from "../moves/FinishingMove.js";
import type { Move } from "../moves/Move.js";
import { lostMove } from "./lostMove.js";
import type { SokobanOptions } from "./SokobanOptions.js";
import { statedCounts } from "./statedCounts.js";

/** The part of a result that comes of playing. */
export type Outcome = Omit<Result<Counts>, "file" | "boardFile" | "level" | "title">;

/** Plays a well-formed log on a copy of the level's board. */
export function playLog(
  source: Source,
  { log, title }: FoundLog,
  level: Level,
  { rules, lostBudget, isBrief, onProgress }: SokobanOptions,
  watcher?: (moment: Moment<Game, Move>) => void,
): Outcome {
  const game = new Game(level.board, rules);
  const { board } = game;
  const print = () => writePosition(level, board);
  let offset = log.start;
  let solved: { move: number; offset: number } | undefined;
  const play = (move: Move, at: number): Move => {
    offset = at;
    const made = game.play(move);
    if (board.looseCrates === 0 && solved === undefined && game.isSolved) solved = { move: game.counts.moves, offset };
    return made;
  };
  let seen = 0;
  const playWatched: Visitor = (move, at) => {
    const made = play(move, at);
    if (++seen % PROGRESS_EVERY === 0) onProgress?.(game.counts.moves);
    watcher?.({ game, move: made, offset, length: log.lengthAt(offset), print });
  };
  const takeLetters: LetterTaker = ({ text, start, end, directions }) => {
    if (game.isSolved) return start;
    let at = start;
    for (let from = -1; from < at && at < end; ) {
      from = at;
      at = game.sprint({ text, start: from, end: Math.min(end, from + PROGRESS_EVERY), directions }, !solved);
      if (!solved && game.isSolved) solved = { move: game.counts.moves, offset: at - 1 };
      if (at - from === PROGRESS_EVERY) onProgress?.(game.counts.moves);
    }
    return at;
  };
  watcher?.({ game, move: undefined, offset, length: 0, print });
  const illegal = orError(() =>
    log.read(watcher || onProgress ? playWatched : play, watcher ? undefined : takeLetters),
  );

  const { counts, isSolved } = game;
  if (isSolved && !illegal) {
    const warnings = title ? statedCounts(source, title, counts) : [];
    return {
      board: isBrief ? null : print(),
      counts,
      length: counts.steps,
      error: null,
      warnings,
      remaining: null,
      verdict: "solved",
      progress: 1,
    };
  }
  const played = { board: print(), counts, length: counts.steps, error: null, warnings: [], remaining: null };
  if (illegal instanceof GameError) {
    // F has a number in the log, though it is not counted as a move.
    const move = counts.moves + (illegal.code === "after-finish" ? 2 : 1);
    const error: Diagnostic = {
      ...illegal.diagnostic,
      message: `move ${move}: ${illegal.message}`,
      move,
      place: source.place(offset, log.lengthAt(offset)),
      picture: picture(board, level, illegal.diagnostic.squares ?? []),
    };
    return { ...played, verdict: "illegal", error, progress: 0 };
  }
  const wasLoose = level.board.looseCrates;
  return {
    ...played,
    verdict: "unfinished",
    warnings: solved && log.notation === "lurd" ? [solvedEarlier(source, solved.move, solved.offset)] : [],
    progress: wasLoose > 0 ? Math.max(0, wasLoose - board.looseCrates) / wasLoose : 0,
    remaining: whatIsLeft(board),
    lost: lostMove(source, log, level, game, lostBudget),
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
