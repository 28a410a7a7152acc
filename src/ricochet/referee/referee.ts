import { GameError, orError } from "../../shared/engine/GameError.js";
import { LIMITS, tooMany } from "../../shared/engine/limits.js";
import { History } from "../../shared/engine/play/History.js";
import { type ConsoleRules, type JudgeOptions, partBudget, type Referee } from "../../shared/engine/Referee.js";
import { type Result, unplayed, verdictOf } from "../../shared/engine/Result.js";
import { findLogs } from "../../shared/engine/reading/findLogs.js";
import { asJson, isMoves, type LogLine, movesLine, noMovesFound } from "../../shared/engine/reading/Grammar.js";
import { LineReader } from "../../shared/engine/reading/LineReader.js";
import { unreadNote, withClaimChecked } from "../../shared/engine/reading/notes.js";
import { withPartHelp } from "../../shared/engine/reading/parts.js";
import type { Source } from "../../shared/engine/Source.js";
import { tidiedLog, unquoted } from "../../shared/engine/text/lines.js";
import { Game, type Move } from "../Game.js";
import { type BoardFile, readBoardFile, writeBoardFile } from "../io/boardFile.js";
import { MoveGrammar } from "../io/MoveGrammar.js";
import { type MoveLog, parseEntry } from "../io/moveLog.js";
import { drawGame, readPicture, screensIn } from "../io/picture.js";
import { type Counts, partsIn, playLog } from "./playLog.js";

/** The console game: a command on each line, until a win or `quit`. */
const consoleRules: ConsoleRules<BoardFile> = {
  play({ board }, lines) {
    const history = new History<Game, Move>(new Game(board));
    for (const entry of lines.flatMap((line) => parseEntry(line.trim()) ?? [])) {
      if (entry.kind === "quit" || history.game.isSolved) break;
      orError(() => (entry.kind === "move" ? history.play(entry.move) : history[entry.kind]()));
    }
    const { game, moves } = history;
    return { picture: drawGame(game), wonIn: game.isSolved ? moves.length : undefined };
  },
  screensIn,
};

const NO_COUNTS: Counts = { moves: 0 };
const NO_LINES = { title: null, above: [], lines: [], warnings: [], notPlayed: [], fault: undefined, isBroken: false };
const FORM = 'a robot and a direction on each line, as in "A right"';

/** Ricochet's referee: text in, a result out. */
export const referee: Referee<BoardFile, Game, Move, Counts> = {
  noCounts: NO_COUNTS,
  readBoard,
  isOneMove: (text) => parseEntry(text) !== undefined,
  rulesOn: (_, given) => given,
  readLevels: (source) => ({ count: 1, board: (level) => readBoard(source, level), text: () => source.text }),
  notationFault: () => "Ricochet Robots has one notation, and no other can be declared",
  writeBoard: ({ board }) => writeBoardFile(board),
  judge(source, options) {
    const results = orError(() => judge(source.visible(), options));
    return results instanceof GameError ? [refused(source, results)] : results;
  },
  parts(source, options) {
    const { grammar, lines } = linesIn(source.visible());
    return partsIn(grammar, lines, options);
  },
  holdsOnlyBoards,
  normalize: readPicture,
  console: consoleRules,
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

function refused(source: Source, error: GameError): Result<Counts> {
  return asJson(source, unplayed(source.name, verdictOf(error), error, NO_COUNTS), FORM);
}

/** Sorts a file's lines, finds its logs and plays each. Throws a GameError for a file that has none. */
function judge(source: Source, options: JudgeOptions<BoardFile, Game, Move>): Result<Counts>[] {
  const { maxLogs = LIMITS.entries, rules, bare, isHandedIn } = options;
  if (!bare) source.requireContent();
  const { board = new GameError("no-board", `there is no board to play ${source.name} on`) } = options;
  const { grammar, lines: all } = linesIn(source, bare !== undefined);
  if (bare) requireOnlyEntries(grammar);
  const lines = untilQuit(grammar.text, all);
  const solves =
    board instanceof GameError
      ? undefined
      : (log: MoveLog) => !syntaxFault(log) && playLog(log, board, { rules }).verdict === "solved";

  const logs = findLogs(grammar, lines, solves);
  if (logs.length > maxLogs) throw tooMany("logs", maxLogs);
  if (logs.length === 0 && holdsOnlyBoards(source)) {
    const message = `${source.name} holds a board but no moves, so there is nothing to check`;
    throw new GameError("no-moves", message, { help: "name the board first, and then the moves" });
  }
  if (logs.length === 0 && lines.some(({ kind }) => kind === "note")) throw noMovesFound(grammar, FORM);
  // A file of nothing but comments is a game of no moves.
  const empty = { log: grammar.logOf([]), ...NO_LINES };

  const results = (logs.length > 0 ? logs : [empty]).map((found, index): Result<Counts> => {
    const { log, title, warnings, notPlayed } = found;
    // Without a board we cannot play the log, so unclear lines around it are not reported.
    const syntax = syntaxFault(log) ?? (found.isBroken || solves ? found.fault : undefined);
    const result = syntax
      ? refused(source, syntax)
      : board instanceof GameError
        ? unplayed(source.name, "error", board, NO_COUNTS)
        : withClaimChecked(playLog(log, board, options, options.watch?.(index)), grammar, found);
    const own = {
      title: logs.length > 1 ? (title?.text ?? null) : null,
      notPlayed,
      unreadNote: isHandedIn ? unreadNote(grammar, found) : undefined,
    };
    return { ...result, ...own, warnings: [...result.warnings, ...warnings] };
  });
  if (board instanceof GameError || isHandedIn || bare) return results;
  return withPartHelp(results, (best) =>
    partsIn(grammar, all, options).bestOn(board, best, partBudget(source.text.length)),
  );
}

/** Throws `syntax` for what a log's reader would pass over: a comment, and whatever follows `quit`. */
function requireOnlyEntries({ source, text }: MoveGrammar): void {
  const unread = /#|\bquit\b[\s,;]+[^\s,;]/i.exec(text);
  if (!unread) return;
  throw new GameError("syntax", unread[0] === "#" ? "expected a move, found a comment" : "nothing may follow quit", {
    place: source.place(unread.index),
    help: "give the moves, and nothing else",
  });
}

function syntaxFault(log: MoveLog): GameError | undefined {
  return orError(() => void log.survey());
}

function linesIn(source: Source, isBare = false) {
  const text = tidiedLog(source.text);
  // A full stop may follow the last move.
  const grammar = new MoveGrammar(source, isBare ? text.replace(/(?<=[a-z])\.(?= *$)/gim, " ") : unquoted(text, " "));
  const all = { start: 0, end: text.length };
  return { grammar, lines: isBare ? [movesLine(all)] : new LineReader(grammar).read(all) };
}

/** Nothing after `quit` is read. */
function untilQuit(text: string, lines: readonly LogLine[]): readonly LogLine[] {
  const last = lines.findIndex((line) => isMoves(line) && /\bquit\b/i.test(text.slice(line.start, line.end)));
  return last < 0 ? lines : lines.slice(0, last + 1);
}
