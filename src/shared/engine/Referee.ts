import { type Diagnostic, GameError } from "./GameError.js";
import type { LostBudget } from "./LostBudget.js";
import type { Result, Tally } from "./Result.js";
import type { Source } from "./Source.js";
import { plural } from "./text/words.js";

/** A starting board that has been read. Only the referee that read it looks further inside. */
export interface StartingBoard {
  readonly file: string;
  readonly warnings: readonly Diagnostic[];
  /** Whether it is solved before anything has moved. */
  readonly isTrivial: boolean;
}

/** The levels of one file. A `level` is a position from 1, or text as a user gives it; a lone board needs none. */
export interface Levels<L extends StartingBoard = StartingBoard> {
  readonly count: number;
  /** Throws a GameError. */
  board(level?: number | string): L;
  /**
   * The level as a program should get it: the whole file if that holds one board and no log, or else its rows as they
   * are written. Throws a GameError.
   */
  text(level?: number | string): string;
}

/** The rules that every game has, and a game's own switches by name, such as Sokoban's `pulls`. */
export type Rules = Leniency & Readonly<Record<string, boolean | number | undefined>>;

/** A game just after one entry of its log, or at the start, where `length` is 0. */
export interface Moment<G = unknown, M = unknown> {
  /** The live game: clone it to keep it. */
  readonly game: G;
  /** The move that led here from the last moment, if it was a move and not a jump such as an undo. */
  readonly move: M | undefined;
  /** Whether the rules skipped the move, or some of its steps. */
  readonly isBlocked?: boolean;
  /** The file's text, and where in it the entry stands. */
  readonly text: string;
  readonly offset: number;
  readonly length: number;
  /** The board, written as a result has it. */
  print(): string;
}

/** How a game is handed to a page. It has one form, so a page needs none of the readers of people's files. */
export interface ReplayCodec<G = unknown, M = unknown> {
  /** The board and the position, without the counts. */
  writeGame(game: G): string;
  readGame(text: string, rules?: Rules): G;
  /** What led to `game`: a move as it was made, or without one a jump such as an undo. */
  writeEntry(move: M | undefined, game: G): string;
  /** Plays an entry in the game, and gives the move, or undefined for a jump. An illegal move throws a GameError. */
  playEntry(game: G, text: string): M | undefined;
}

/** How a file is to be judged. */
export interface JudgeOptions<L extends StartingBoard = StartingBoard, G = unknown, M = unknown> {
  /** The board to play on, or why it could not be read. A file that brings a different one is `other-board`. */
  readonly board?: L | GameError | undefined;
  /** The rules that the user has given. */
  readonly rules?: Rules | undefined;
  readonly notation?: DeclaredNotation | undefined;
  /** Pays for searches for the move that lost. Without it only cheap proofs are used. */
  readonly lostBudget?: LostBudget;
  /** With this, each result gets a `recording`. */
  readonly recordsWith?: ReplayCodec | undefined;
  /**
   * Says that the text is moves and nothing else, so that a note, a comment or a board in it is an error. It may be
   * empty. With `lines`, each line must be whole by itself.
   */
  readonly bare?: "text" | "lines" | undefined;
  /** Whether a student has handed the file in. Its results then get an `unreadNote`, and grading searches its parts. */
  readonly isHandedIn?: boolean;
  /** Whether the result is only for JSON, and so needs no pictures and no `remaining`, which take time. */
  readonly isForJson?: boolean;
  /** Lower limits on the steps and the logs in the file. */
  readonly stepLimit?: number;
  readonly maxLogs?: number;
  /** May give a function to be shown each moment of the log whose result has this index. */
  watch?(index: number): ((moment: Moment<G, M>) => void) | undefined;
  /** Called now and then during a long log. */
  onProgress?(moves: number): void;
}

/** All that suites, grading and reports know of a game. */
export interface Referee<
  L extends StartingBoard = StartingBoard,
  G = unknown,
  M = unknown,
  Counts extends Tally = Tally,
> {
  /** The counts before any move. */
  readonly noCounts: Counts;
  /** Reads a starting board; `level` picks from a collection. Throws a GameError. */
  readBoard(source: Source, level?: string, notation?: DeclaredNotation): L;
  /** Reads a starting board whose every line is a row, in a game whose boards are rows. Throws a GameError. */
  readRows?(source: Source, notation?: DeclaredNotation): L;
  /** Whether a text is exactly one move, with no count, label or space around it. */
  isOneMove(text: string, notation?: DeclaredNotation): boolean;
  /** The rules of a game on this board: those that are `given`, and for the rest, those of the board's notation. */
  rulesOn(board: L, given: Rules): Rules;
  /** Finds a file's levels once, to read any number of them. Throws a GameError. */
  readLevels(source: Source, notation?: DeclaredNotation): Levels<L>;
  /** What is wrong with a declared notation, if anything. No other method may be given one that has a fault. */
  notationFault(notation: DeclaredNotation): string | undefined;
  /** Writes a board as a file that `readBoard` reads under the same notation, with nothing else of its source. */
  writeBoard(board: L): string;
  /** Gives a result for each log in the file, and at least one. Never alters a board. */
  judge(source: Source, options: JudgeOptions<L, G, M>): Result<Counts>[];
  /** Reads a file once, to search it for a part that does well on any board. Throws a GameError. */
  parts(source: Source, options: JudgeOptions<L, G, M>): PartFinder<L>;
  /** Whether the file has boards, and nothing that is or may be a log. */
  holdsOnlyBoards(source: Source, notation?: DeclaredNotation): boolean;
  /** Rewrites a printed board so that equal positions are equal texts. Throws a GameError. */
  normalize(printed: Source, notation?: DeclaredNotation): string;
  /** For a game that is played by typing. */
  readonly console?: ConsoleRules<L>;
}

/** A picture that a console game has printed, and the text between it and the next. */
export interface Screen {
  readonly picture: string;
  readonly after: string;
}

/** What a console game must do. */
export interface ConsoleRules<L extends StartingBoard = StartingBoard> {
  /** Plays typed lines, of which any that is illegal or nonsense changes nothing. `wonIn` is the count of a win. */
  play(board: L, lines: readonly string[]): { readonly picture: string; readonly wonIn: number | undefined };
  /** Splits a game's output at its pictures, which are so many lines high. */
  screensIn(output: string, height: number): { readonly opening: string; readonly screens: readonly Screen[] };
}

/** How many moves pass between two calls of `onProgress`. */
export const PROGRESS_EVERY = 2 ** 20;

/** The rules by which agents' environments, and some courses, forgive what is otherwise illegal. */
export interface Leniency {
  /** A blocked step or slide changes nothing and is no error. A longer move goes as far as it can. */
  readonly skipBlocked?: boolean;
  /** The game ends at the first move that solves it, and whatever follows is not played. */
  readonly stopAtWin?: boolean;
  /** The game ends after so many steps, skipped ones included. In Ricochet, each entry of the log is a step. */
  readonly maxSteps?: number;
}

/** The start of what an unfinished game has left to do, if it `hasStopped` at its `maxSteps`. */
export function afterLimit(hasStopped: boolean, { maxSteps = 0 }: Leniency, unit: string): string {
  return hasStopped ? `the game ends at its limit of ${plural(maxSteps, unit)}, and ` : "";
}

/** Throws `bad-config` for a `maxSteps` that a program has given, unless it is a whole number above 0. */
export function checkLeniency({ maxSteps = 1 }: Leniency): void {
  if (!Number.isInteger(maxSteps) || maxSteps < 1)
    throw new GameError("bad-config", `maxSteps must be a whole number above 0, not ${maxSteps}`);
}

/** One way to write a square or a step, or several. All are read, and the first is written. */
export type Spellings = string | readonly string[];

/** A course's own glyph for each kind of square. Each is one character, and only `floor` may be a space. */
export interface DeclaredGlyphs {
  readonly wall: Spellings;
  readonly floor: Spellings;
  readonly player: Spellings;
  readonly crate: Spellings;
  readonly storage: Spellings;
  readonly storedCrate?: Spellings | undefined;
  readonly storedPlayer?: Spellings | undefined;
}

/** A course's own name for each step: one character, or a word. Case means nothing. */
export type DeclaredSteps = Readonly<Record<"up" | "down" | "left" | "right", Spellings>>;

/** The spelling that is written. */
export function firstOf(spellings: Spellings): string {
  return typeof spellings === "string" ? spellings : (spellings[0] ?? "");
}

/** How a course writes boards and moves. No text could tell us, as one course's `D` goes down and another's right. */
export interface DeclaredNotation {
  readonly board?: DeclaredGlyphs | undefined;
  readonly moves?: DeclaredSteps | undefined;
}

/** Some of a file's lines that do better on a board than its log does. A part never changes a verdict. */
export interface Part {
  readonly result: Result;
  /** What makes it differ from the log: a line that may be a name, other lines, or the meaning of the letters. */
  readonly kind: "name" | "lines" | "letters";
  /** The line that makes the difference. */
  readonly line: number;
  /** How it differs, as in "without line 3". */
  readonly how: string;
  /** How to write the file so that it is read in this way. */
  readonly advice: string;
}

/** Searches one file, on any boards `L`. */
export interface PartFinder<L> {
  /**
   * Its best part on a board. `own` is what its log came to there. Without that, the file was meant for another board,
   * and only a part that solves is found.
   */
  bestOn(board: L, own: Result | undefined, budget: PartBudget): Part | undefined;
}

/** How many more moves some searches may try. Once it is below 0, a search that finds nothing proves nothing. */
export interface PartBudget {
  left: number;
}

/** The budget for files of so many characters. Trying each line of each file on each board would not take linear time. */
export function partBudget(characters: number): PartBudget {
  return { left: Math.min(100_000 + 100 * characters, 30_000_000) };
}
