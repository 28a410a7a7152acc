import { GameError, orError } from "../../shared/engine/GameError.js";
import { LIMITS, tooMany } from "../../shared/engine/limits.js";
import type { Board } from "../Board.js";
import { Game, type GameRules } from "../Game.js";
import type { Log } from "./Log.js";
import { tooManySteps } from "./Log.js";

/** `findLogs` tries a step at most so often: alone, in a few joinings of runs, and for the unclear lines around it. */
const PASSES = 16;

/** Tries whether logs solve their boards. One file's tests may take a multiple of its limits, and no more. */
export class LogTester {
  #steps = 0;
  #squares = 0;

  constructor(readonly maxSteps: number) {}

  /** Makes the function that tries a log on a board. It throws `too-large`. */
  on(board: Board, rules?: GameRules): (log: Log) => boolean {
    return (log) => {
      const survey = orError(() => log.survey());
      if (survey instanceof GameError || survey.steps < board.looseCrates || survey.steps > this.maxSteps) return false;
      this.#steps += survey.steps;
      this.#squares += board.width * board.height;
      if (this.#steps > PASSES * this.maxSteps) throw tooManySteps(this.maxSteps);
      if (this.#squares > PASSES * LIMITS.sokobanSquares) throw tooManySquares();
      const game = new Game(board, rules);
      return playsThrough(log, game) && game.isSolved;
    };
  }
}

/** Plays a log that has been surveyed as far as it is legal, and says whether that is to its end. */
export function playsThrough(log: Log, game: Game): boolean {
  return !orError(() => log.read((move) => game.play(move)));
}

/** The error for a file past the limit on its squares. */
export function tooManySquares(): GameError {
  return tooMany("squares, counting a board once for each of its logs", LIMITS.sokobanSquares);
}
