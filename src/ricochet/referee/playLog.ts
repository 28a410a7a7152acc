import { GameError, orError } from "../../shared/engine/GameError.js";
import { History } from "../../shared/engine/play/History.js";
import { Recorder } from "../../shared/engine/Recorder.js";
import {
  afterLimit,
  type JudgeOptions,
  type Moment,
  type PartFinder,
  PROGRESS_EVERY,
  type Rules,
} from "../../shared/engine/Referee.js";
import type { Result } from "../../shared/engine/Result.js";
import type { LogLine } from "../../shared/engine/reading/Grammar.js";
import { type Entry, partFinder } from "../../shared/engine/reading/parts.js";
import { aimOf, type Board } from "../Board.js";
import { Game, type Move } from "../Game.js";
import type { BoardFile } from "../io/boardFile.js";
import type { MoveGrammar } from "../io/MoveGrammar.js";
import { type LogCommand, MoveLog, parseEntry, splitEntries } from "../io/moveLog.js";
import { drawGame, markedPicture } from "../io/picture.js";

/** What has been played. Undone moves, and moves before a revert, do not count. */
export type Counts = { readonly moves: number };

/** Plays the entries of a log, under the rules that forgive what is otherwise illegal. */
class LogPlayer {
  readonly history: History<Game, Move>;
  skipped = 0;
  #entries = 0;

  constructor(
    board: Board,
    private readonly rules: Rules = {},
  ) {
    this.history = new History(new Game(board));
  }

  /** Whether the game has stopped, at its win or at its limit of entries. */
  get hasStopped(): boolean {
    const { stopAtWin, maxSteps = Number.POSITIVE_INFINITY } = this.rules;
    return (stopAtWin === true && this.history.game.isSolved) || this.#entries >= maxSteps;
  }

  get standing(): Pick<Result, "verdict" | "length" | "progress"> {
    const { game, moves } = this.history;
    return {
      verdict: game.isSolved ? "solved" : "unfinished",
      length: moves.length + this.skipped,
      progress: Number(game.isSolved),
    };
  }

  canPlay(entry: LogCommand): boolean {
    const { game, moves } = this.history;
    if (game.isSolved || this.hasStopped) return this.hasStopped;
    return entry.kind === "move"
      ? game.canPlay(entry.move) || this.#skips(entry.move)
      : entry.kind !== "undo" || moves.length > 0;
  }

  /** Says what became of the entry. Throws a GameError if it is illegal. */
  play(entry: LogCommand): "played" | "skipped" | "ignored" {
    if (this.hasStopped || entry.kind === "quit") return "ignored";
    this.history.game.requireOpen();
    this.#entries++;
    if (entry.kind !== "move") this.history[entry.kind]();
    else if (!this.#skips(entry.move)) this.history.play(entry.move);
    else {
      this.skipped++;
      return "skipped";
    }
    return "played";
  }

  #skips(move: Move): boolean {
    return this.rules.skipBlocked === true && this.history.game.isBlocked(move);
  }
}

/** Plays a well-formed log on a board. */
export function playLog(
  log: MoveLog,
  boardFile: BoardFile,
  { rules, recordsWith, onProgress }: JudgeOptions<BoardFile, Game, Move>,
  watcher?: (moment: Moment<Game, Move>) => void,
): Result<Counts> {
  const { source } = log;
  const { text } = source;
  const player = new LogPlayer(boardFile.board, rules);
  const { history } = player;
  const print = () => drawGame(history.game);
  const last = { number: 0, offset: log.spans[0]?.start ?? 0, length: 0, isQuit: false };
  const recorder = recordsWith && new Recorder(recordsWith, text, { start: last.offset, end: log.survey().end });
  const show = (moment: Moment<Game, Move>) => {
    watcher?.(moment);
    recorder?.see(moment);
  };
  show({ game: history.game, move: undefined, text, offset: last.offset, length: 0, print });
  const illegal = orError(() =>
    log.read((entry, offset, length) => {
      if (player.hasStopped) return;
      Object.assign(last, { number: last.number + 1, offset, length, isQuit: entry.kind === "quit" });
      if (entry.kind === "quit") return;
      const isBlocked = player.play(entry) === "skipped";
      if (last.number % PROGRESS_EVERY === 0) onProgress?.(last.number);
      const move = entry.kind === "move" && !isBlocked ? entry.move : undefined;
      show({ game: history.game, move, isBlocked, text, offset, length, print });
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
  const result: Result<Counts> = {
    file: source.name,
    boardFile: boardFile.file,
    level: null,
    title: null,
    verdict,
    board: print(),
    counts: { moves: moves.length },
    error,
    warnings: boardFile.warnings,
    notPlayed: [],
    skipped: rules?.skipBlocked ? player.skipped : undefined,
    length: player.standing.length,
    progress: Number(verdict === "solved"),
    remaining:
      verdict === "unfinished"
        ? `${last.isQuit ? `the log quits on line ${place.line}, and ` : afterLimit(player.hasStopped, rules ?? {}, "move")}${aimOf(boardFile.board)}`
        : null,
  };
  return { ...result, recording: recorder?.finish(result, () => log.survey().entries) };
}

/** Makes the function that searches a file's lines, those below a `quit` too, for a part that wins on a board. */
export function partsIn(
  grammar: MoveGrammar,
  lines: readonly LogLine[],
  { rules, recordsWith }: JudgeOptions<BoardFile, Game, Move>,
): PartFinder<BoardFile> {
  const { source, text } = grammar;
  return partFinder(grammar, lines, {
    entriesOf({ spans }) {
      const entries: Entry<LogCommand>[] = [];
      for (const { start, end } of spans) {
        splitEntries(text.slice(start, end), (written, index) => {
          const move = parseEntry(written);
          if (move && move.kind !== "quit") entries.push({ move, offset: start + index, length: written.length });
          return move !== undefined;
        });
      }
      return entries;
    },
    trial({ board }: BoardFile) {
      const session = new LogPlayer(board, rules);
      return {
        cost: board.robots.length,
        play: (entry: LogCommand) => session.canPlay(entry) && session.play(entry) !== undefined,
        isSolved: () => session.history.game.isSolved,
        isAtStart: () => session.history.moves.length === 0,
        standing: () => session.standing,
      };
    },
    judge(entries, board) {
      const spans = entries.map(({ offset, length }) => ({ start: offset, end: offset + length }));
      return playLog(new MoveLog(source, text, spans), board, { rules, recordsWith });
    },
  });
}
