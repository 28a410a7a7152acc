import { type Diagnostic, GameError, orError, type Place } from "../../shared/engine/GameError.js";
import { LIMITS, tooMany } from "../../shared/engine/limits.js";
import { sumOf } from "../../shared/engine/lists.js";
import type { Source } from "../../shared/engine/Source.js";
import type { Span } from "../../shared/engine/text/lines.js";
import type { Board } from "../Board.js";
import { Game, type GameRules } from "../Game.js";
import type { Move } from "../moves/Move.js";

/** How a log is written. */
export type LogNotation = "course" | "lurd";

/** Takes a log's moves one at a time, each with its offset in the text. */
export type Visitor = (move: Move, offset: number) => void;

/** What can be said of a log without a board. */
export interface Survey {
  /** How many moves it has, with run lengths written out. */
  readonly entries: number;
  /** How far the player would travel. */
  readonly steps: number;
  readonly warnings: readonly Diagnostic[];
  /** The size of board that the log says it is for. */
  readonly size?: { readonly width: number; readonly height: number; readonly place: Place };
}

/**
 * Checks a log before it is played, and measures it. With a `level`, an unclear line beside the log is an error too, and
 * so is a header for another size of board. Throws a GameError.
 */
export function checkLog(
  source: Source,
  { log, fault, isBroken }: { readonly log: Log; readonly fault?: GameError | undefined; readonly isBroken?: boolean },
  level: { readonly board: Board; readonly file?: string } | undefined,
  stepLimit: number,
): Survey {
  if (fault && isBroken) throw fault;
  const survey = log.survey();
  if (fault && level) throw fault;
  if (survey.steps > stepLimit) {
    const help = "look for a mistyped count; if this line is a title, start it with ;";
    throw new GameError("too-large", tooManySteps(stepLimit).message, { place: source.place(log.start), help });
  }
  const { size } = survey;
  if (!level || !size || (size.width === level.board.width && size.height === level.board.height)) return survey;
  const actual = `${level.board.width},${level.board.height}`;
  const message = `the header says the board is ${size.width},${size.height}, but ${level.file ? `the one in ${level.file}` : "it"} is ${actual}`;
  throw new GameError("board-size", message, {
    place: size.place,
    help: `if that is the right board, end the header with ${actual}: its width, then its height`,
  });
}

/** The error for a file past the limit on its steps. */
export function tooManySteps(limit: number): GameError {
  return tooMany("steps, with run lengths written out", limit);
}

/** The words with which a player takes moves back, as a piece of a pattern. No Sokoban log can hold them. */
export const TAKES_BACK = "undo|redo|restart|reset|revert";

/** The error for one of those words. To pass over it would judge moves that the player took back. */
export function takenBack(place: Place): GameError {
  return new GameError("unsupported", `a Sokoban log cannot take moves back, as "${place.excerpt[1]}" does here`, {
    place,
    help: "remove this word, and the moves that it takes back",
  });
}

/**
 * A log in any notation. It streams its moves and keeps no list of them. Call `survey` before reading it.
 */
export interface Log extends Span {
  readonly notation: LogNotation;
  /** Checks the syntax of the whole log, and measures it. Throws a GameError. */
  survey(): Survey;
  /** Visits each move. */
  read(visit: Visitor): void;
  /** How many characters the move at `offset` takes up. */
  lengthAt(offset: number): number;
}

/** Logs of steps as one, played in order. */
export function joinedLog(logs: readonly Log[]): Log {
  return {
    notation: "lurd",
    start: logs[0]?.start ?? 0,
    end: logs.at(-1)?.end ?? 0,
    survey() {
      const steps = sumOf(logs, (log) => log.survey().steps);
      return { entries: steps, steps, warnings: [] };
    },
    read(visit) {
      for (const log of logs) log.read(visit);
    },
    lengthAt: (offset) => logs.find(({ end }) => offset < end)?.lengthAt(offset) ?? 1,
  };
}

/** Thrown to leave a log, whose rest may be millions of steps. */
const STOP = Symbol("stop");

/** Visits the moves of a log until the game has stopped, as `stopAtWin` and `maxSteps` make it. */
export function readWhileOn(log: Log, game: Game, visit: Visitor): void {
  const { stopAtWin, maxSteps } = game.rules;
  if (!stopAtWin && maxSteps === undefined) return void log.read(visit);
  try {
    log.read((move, offset) => {
      if (game.hasStopped) throw STOP;
      visit(move, offset);
    });
  } catch (thrown) {
    if (thrown !== STOP) throw thrown;
  }
}

/** `findLogs` tries a step at most so often: alone, in a few joinings of runs, and for the unclear lines around it. */
const PASSES = 16;

/** Tries whether logs solve their boards. One file's tests may take a multiple of its limits, and no more. */
export class LogTester {
  #steps = 0;
  #squares = 0;

  constructor(readonly stepLimit: number) {}

  /** Makes the function that tries a log on a board. It throws `too-large`. */
  on(board: Board, rules?: GameRules): (log: Log) => boolean {
    return (log) => {
      const survey = orError(() => log.survey());
      if (survey instanceof GameError || survey.steps < board.looseCrates || survey.steps > this.stepLimit)
        return false;
      this.#steps += survey.steps;
      this.#squares += board.width * board.height;
      if (this.#steps > PASSES * this.stepLimit) throw tooManySteps(this.stepLimit);
      if (this.#squares > PASSES * LIMITS.sokobanSquares) throw tooManySquares();
      const game = new Game(board, rules);
      return playsThrough(log, game) && game.isSolved;
    };
  }
}

/** Plays a log that has been surveyed as far as it is legal, and says whether that is to its end. */
export function playsThrough(log: Log, game: Game): boolean {
  return !orError(() => readWhileOn(log, game, (move) => game.play(move)));
}

/** The error for a file past the limit on its squares. */
export function tooManySquares(): GameError {
  return tooMany("squares, counting a board once for each of its logs", LIMITS.sokobanSquares);
}
