import { GameError } from "../GameError.js";
import type { Result, Tally } from "../Result.js";
import type { Source } from "../Source.js";
import { indented, type Line, linesOf, type Span } from "../text/lines.js";
import { quoted } from "../text/words.js";

/**
 * A line that is neither blank nor part of a board. Its span is where its moves are, or would be. Lines of moves that
 * touch each other are kept as one, because a log may have millions.
 */
export interface LogLine extends Span {
  /**
   * - `moves`: `Path: r,R,R`. They may have a typo in them, which is then a syntax error.
   * - `maybe`: `NetID: dlu`. It can be played, but is unclear unless it solves.
   * - `unclear`: `Raul`, `P(E;3) first box`. It is nearly moves, or moves and other text.
   * - `note`: `Jane Doe`. A `comment` is a note that starts with a mark such as `;`.
   */
  readonly kind: "moves" | "maybe" | "unclear" | "note" | "comment";
  /** The line as it is written, without its indent. */
  readonly text: string;
  /** Where `text` starts. */
  readonly offset: number;
  /** How many blank lines stand above it. */
  readonly blanks: number;
  /** What stands before its moves, without the colon. */
  readonly label?: string | undefined;
  /**
   * - `heading`: `Level 3`, `Solution`. It starts a new log.
   * - `part`: `Part 2`. It continues the log, even after a heading.
   * - `step`: `Move 2: R`. It continues the log, unless a heading came first.
   * - `item`: `1. R`. Its number may count steps, and so is no title.
   */
  readonly role?: "heading" | "part" | "step" | "item" | undefined;
}

/** What a grammar finds at the start of a text. */
export interface Scan {
  /** How many moves are written there. */
  readonly count: number;
  /** How many characters they take up. */
  readonly length: number;
  /** Whether the text is moves and nothing else. */
  readonly isWhole: boolean;
  /** Whether it starts with a move that cannot start a log, such as `undo`. */
  readonly continues?: boolean;
  /** Whether it may list the keys, as `up, down, left, right` does. */
  readonly listsKeys?: boolean;
}

/** A log whose syntax can be checked. */
export interface Surveyed {
  /** Throws a GameError if the log cannot be read. */
  survey(): unknown;
}

/**
 * How one notation writes moves. The rule for lines is the same in all of them. Each file gets a grammar of its own.
 */
export interface Grammar<Log extends Surveyed = Surveyed> {
  readonly source: Source;
  /** The source's text, with what means nothing blanked. */
  readonly text: string;
  /** The words for moves, in lower case. They are never taken for somebody's name. */
  readonly words: readonly string[];
  /** Whether digits have been declared as moves. */
  readonly hasDigitMoves?: boolean;
  /** The mark that we advise for starting a comment. */
  readonly commentMark: string;
  /** Whether a log that solves as a whole stays whole, even if a part of it between two comments solves too. */
  readonly joinsAcrossComments: boolean;
  /** Where the comment starts in a line, or else the line's length. */
  commentAt(line: string): number;
  /** Reads moves from the start of a text that has no label or comment, as far as they go. */
  scan(text: string): Scan;
  /** Whether a text that cannot be read is plainly moves with a typo. */
  hasTypo(text: string): boolean;
  /** Whether a text that cannot be read is nearly moves. */
  isNearlyMoves(text: string): boolean;
  /** If this line is surely moves, gives the end of it, or of the last such line that follows. */
  endOfPlainMoves?(line: Line, above: readonly LogLine[]): number | undefined;
  /** Other letters in which these lines may have been written, such as WASD. */
  otherLetters?(lines: readonly LogLine[]): [name: string, grammar: Grammar<Log>][];
  /** The log that these lines make, in this order. */
  logOf(lines: readonly LogLine[]): Log;
}

/** A span that is known to be moves, as a line. */
export function movesLine({ start, end }: Span): LogLine {
  return { kind: "moves", text: "", offset: start, blanks: 0, start, end };
}

/** Whether a line is played. */
export function isMoves({ kind }: Pick<LogLine, "kind">): boolean {
  return kind === "moves";
}

/** Whether a line is not played, though it may have been meant as moves. */
export function isUnclear({ kind }: LogLine): boolean {
  return kind === "unclear" || kind === "maybe";
}

/** Whether a line is surely no moves. */
export function isNote({ kind }: LogLine): boolean {
  return kind === "note" || kind === "comment";
}

// The errors for a text in which no game was found. They say what was found instead.

/** The error for a text with no moves. `form` says how a log is written. */
export function noMovesFound({ source, text }: Grammar, form: string): GameError {
  const [first] = linesOf(text);
  const written = first?.text.trimStart() ?? "";
  return new GameError("syntax", `expected moves, but found ${first ? `only text: ${quoted(written)}` : "none"}`, {
    place: source.place(first ? indented(first) : 0, written.length),
    help: `a log is ${form}`,
  });
}

/** A result, with an error that says so if its text could not be read because it is JSON. */
export function asJson<Counts extends Tally>(source: Source, result: Result<Counts>, form: string): Result<Counts> {
  const { code, place } = result.error ?? {};
  const isOwn = (code === "syntax" || code === "no-board") && (place?.file ?? source.name) === source.name;
  const [opening, space = ""] = (isOwn && /^(\s*)(?:\[\s*)?\{\s*"/.exec(source.text)) || [];
  if (!opening) return result;
  const error = {
    code: "syntax",
    message: "this is JSON, and a game is read from plain text",
    place: source.place(space.length),
    help: `save the moves alone, and the board as a file of its own; a log is ${form}`,
  } as const;
  return { ...result, verdict: "malformed", error };
}
