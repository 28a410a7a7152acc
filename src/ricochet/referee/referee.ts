import { GameError, orError } from "../../shared/core/GameError.js";
import type { PlayedLog } from "../../shared/core/PlayedLog.js";
import { type JudgeOptions, PROGRESS_EVERY, type Referee } from "../../shared/core/Referee.js";
import { type Result, unplayed } from "../../shared/core/Result.js";
import type { Source } from "../../shared/core/Source.js";
import { History } from "../../shared/play/History.js";
import { aimOf } from "../Board.js";
import { Game, type Move } from "../Game.js";
import { type BoardFile, readBoardFile, writeBoardFile } from "../io/boardFile.js";
import { readMoveLog } from "../io/moveLog.js";
import { drawGame, markedPicture, readPicture } from "../io/picture.js";

/** What has been played. Undone moves, and moves before a revert, do not count. */
export type Counts = { readonly moves: number };

const NO_COUNTS: Counts = { moves: 0 };

/** Ricochet's referee: text in, a result out. */
export const referee: Referee<BoardFile, Game, Move, Counts> = {
  noCounts: NO_COUNTS,
  readBoard,
  readLevels: (source) => ({ count: 1, board: (level) => readBoard(source, level), text: () => source.text }),
  notationFault: () => "Ricochet Robots has one notation, and no other can be declared",
  writeBoard: ({ board }) => writeBoardFile(board),
  judge: (source, options) => [judge(source, options)],
  holdsOnlyBoards,
  normalize: readPicture,
};

function readBoard(source: Source, level?: number | string): BoardFile {
  if (level === undefined || level === 1) return readBoardFile(source);
  throw new GameError("no-level", `${source.name} is one board, and has no levels to pick from`, {
    help: "name no level",
  });
}

function holdsOnlyBoards(source: Source): boolean {
  const boardFile = orError(() => readBoardFile(source));
  return !(boardFile instanceof GameError || boardFile.isFollowed);
}

function judge(source: Source, options: JudgeOptions<BoardFile, Game, Move>): Result<Counts> {
  // A first pass, as a syntax error anywhere outranks everything else.
  const syntax = orError(() => readMoveLog(source, () => {}));
  if (syntax instanceof GameError) {
    if (!holdsOnlyBoards(source)) return unplayed(source.name, "malformed", syntax, NO_COUNTS);
    const message = `${source.name} holds a board but no moves, so there is nothing to check`;
    return unplayed(
      source.name,
      "error",
      new GameError("no-moves", message, { help: "name the board first, and then the moves" }),
      NO_COUNTS,
    );
  }
  const boardFile = orError(
    () => options.board?.() ?? new GameError("no-board", `there is no board to play ${source.name} on`),
  );
  if (boardFile instanceof GameError) return unplayed(source.name, "error", boardFile, NO_COUNTS);

  const history = new History<Game, Move>(new Game(boardFile.board));
  const watcher = options.watch?.(0);
  const print = () => drawGame(history.game);
  const last = { number: 0, offset: 0, length: 0, isQuit: false };
  watcher?.({ game: history.game, move: undefined, offset: 0, length: 0, print });
  const illegal = orError(() =>
    readMoveLog(source, (entry, offset, length) => {
      Object.assign(last, { number: last.number + 1, offset, length, isQuit: entry.kind === "quit" });
      if (entry.kind === "quit") return;
      history.game.requireOpen();
      if (entry.kind === "move") history.play(entry.move);
      else history[entry.kind]();
      if (last.number % PROGRESS_EVERY === 0) options.onProgress?.(last.number);
      watcher?.({ game: history.game, move: entry.kind === "move" ? entry.move : undefined, offset, length, print });
    }),
  );

  const { game, moves } = history;
  const place = source.place(last.offset, last.length);
  const error =
    illegal instanceof GameError
      ? {
          ...illegal.diagnostic,
          message: `move ${last.number}: ${illegal.message}`,
          move: last.number,
          place,
          picture: markedPicture(game, illegal.diagnostic.squares?.[0]),
        }
      : null;
  const verdict = error ? "illegal" : game.isSolved ? "solved" : "unfinished";
  return {
    file: source.name,
    boardFile: boardFile.file,
    level: null,
    title: null,
    verdict,
    board: print(),
    counts: { moves: moves.length },
    error,
    warnings: boardFile.warnings,
    length: moves.length,
    progress: Number(verdict === "solved"),
    remaining:
      verdict === "unfinished"
        ? `${last.isQuit ? `the log quits on line ${place.line}, and ` : ""}${aimOf(boardFile.board)}`
        : null,
    played: options.keepsLogs ? playedLog(source, boardFile) : undefined,
  };
}

function playedLog(source: Source, boardFile: BoardFile): PlayedLog<Game, Move> {
  return {
    text: source.text,
    replay(onPlayed, onUnplayed) {
      const { error } = judge(source, {
        board: () => boardFile,
        watch: () => (moment) => onPlayed(moment.offset, moment.length, moment.game, moment.move),
      });
      const from = error?.place?.offset;
      if (from === undefined) return;
      readMoveLog(source, ({ kind }, offset, length) => {
        if (offset >= from && kind !== "quit") onUnplayed(offset, length);
      });
    },
  };
}
