import { GameError, orError } from "../../shared/engine/GameError.js";
import type { DeclaredNotation, JudgeOptions } from "../../shared/engine/Referee.js";
import { findLogs } from "../../shared/engine/reading/findLogs.js";
import { isMoves } from "../../shared/engine/reading/Grammar.js";
import type { Source } from "../../shared/engine/Source.js";
import { plural } from "../../shared/engine/text/words.js";
import { Game } from "../Game.js";
import type { FoundBoard } from "../io/Legend.js";
import { haveSameLayout, type Level, openLevel, rulesOn } from "../io/Level.js";
import type { LogTester } from "../io/Log.js";
import { playsThrough } from "../io/Log.js";
import { type Contents, Parser, type Section, secondBoard } from "../io/Parser.js";
import type { Move } from "../moves/Move.js";
import { Collection, type LevelNamed } from "./Collection.js";

/** How a Sokoban file is to be judged. */
export interface SokobanOptions extends JudgeOptions<Level, Game, Move> {
  /** In place of `board`, several levels among which each log finds its own. */
  readonly collection?: Collection | undefined;
  /** The board for a log that has no other, or why it could not be read. */
  readonly fallback?: Level | GameError | undefined;
  /** Picks one level of a collection, by position or title. */
  readonly level?: string | undefined;
}

/** The level that a log is played on, or why it cannot be played. With neither, nothing says where its board is. */
export interface BoardChoice {
  readonly level?: Level | undefined;
  readonly fault?: { readonly verdict: "malformed" | "error"; readonly error: GameError } | undefined;
}

/** The options for a board file that the user names. `read` may throw a GameError. */
export function givenBoard(
  read: () => Source,
  level: string | undefined,
  notation: DeclaredNotation | undefined,
): SokobanOptions {
  const given = orError(() => {
    const parser = new Parser(read(), notation);
    const isCollection = level === undefined && parser.parse().boards.length > 1;
    return isCollection ? new Collection(parser.parse()) : parser.level(level);
  });
  return given instanceof Collection ? { collection: given, notation } : { board: given, level, notation };
}

/**
 * Picks the board for the logs of a section: the one that was given, or else the section's own, or else the fallback.
 * Of a collection, it is the level that has the section's own board, or else the one that was `named`.
 */
export function chooseBoard(
  file: Contents,
  section: Section,
  named: LevelNamed | undefined,
  options: SokobanOptions,
  tester: LogTester,
): BoardChoice {
  const { board, collection, fallback } = options;
  const found = section.board;
  const own = found && orError(() => openLevel(file, found, board ? undefined : options.level));
  if (own instanceof GameError) return { fault: { verdict: "malformed", error: own } };

  /** Whether a board in the file shows where its last log ends, when that is played from another position. */
  const endsIn = (start: Level | GameError | undefined, shown: FoundBoard): start is Level => {
    const end = orError(shown.read);
    if (!start || start instanceof GameError || end instanceof GameError) return false;
    if (start.board.equals(end) || !haveSameLayout(start.board, end)) return false;
    const rules = rulesOn(start, options.rules);
    const { log } = findLogs(file.grammar, section.lines, tester.on(start.board, rules)).at(-1) ?? {};
    const game = new Game(start.board, rules);
    orError(() => log && log.survey().steps <= tester.stepLimit && playsThrough(log, game));
    return game.board.equals(end);
  };
  const malformed = (error: GameError): BoardChoice => ({ level: own, fault: { verdict: "malformed", error } });
  if (section.lastBoard && !endsIn(own, section.lastBoard)) return malformed(secondBoard(section.lastBoard));

  const twin = own && collection?.withBoard(own);
  const given = twin ?? (collection ? orError(() => (named ? collection.open(named) : unpaired(collection))) : board);
  if (!found || !own) {
    const level = given ?? fallback;
    return level instanceof GameError ? { fault: { verdict: "error", error: level } } : { level };
  }
  if (!given) {
    const isBelowLog = (section.lines.find(isMoves)?.offset ?? found.offset) < found.offset;
    return { level: isBelowLog && endsIn(fallback, found) ? fallback : own };
  }
  if (given instanceof GameError && !collection) return { fault: { verdict: "error", error: given } };
  if (!(given instanceof GameError) && (given.board.equals(own.board) || endsIn(given, found))) return { level: given };
  return malformed(otherBoard(found, collection, given));
}

function unpaired({ file }: Collection): GameError {
  const help = "put its level's title or Level N on the line above the log, or put that in its file's name";
  const message = `${file.source.name} holds ${plural(file.boards.length, "level")}, and none was picked`;
  return new GameError("no-level", message, {
    help: `${help}; or name a level by its title or its position, as in --level 1`,
    libraryHelp: `${help}; or pick a level by its title or its position`,
  });
}

function otherBoard(own: FoundBoard, collection: Collection | undefined, given: Level | GameError): GameError {
  const name = collection?.file.source.name ?? (given as Level).file;
  const message = `the board in this file differs from ${collection ? "every one" : "the one"} in ${name}`;
  const help = `remove this board: the moves must work on the one in ${name}`;
  return new GameError("other-board", message, { place: own.place(), help });
}
