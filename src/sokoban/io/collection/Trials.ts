import { GameError, orError } from "../../../shared/core/GameError.js";
import { LIMITS } from "../../../shared/core/limits.js";
import type { Board } from "../../Board.js";
import { Game } from "../../Game.js";
import type { Log } from "../Log.js";

/** Whether a log solves the level that it is for. */
export type Solves = (log: Log) => boolean;

/** The most often that a step is tried: in its piece, in two joinings of pieces, and for doubts. */
const PASSES = 5;

/** Tries whether logs solve their boards, within a multiple of the limits on one file. */
export class Trials {
  #steps = 0;
  #squares = 0;

  constructor(readonly maxSteps: number) {}

  /** The limit that the file has proved to be past, if any. No log solves after that. */
  get exceeded(): "steps" | "squares" | undefined {
    if (this.#steps > PASSES * this.maxSteps) return "steps";
    return this.#squares > PASSES * LIMITS.sokobanSquares ? "squares" : undefined;
  }

  on(board: Board): Solves {
    return (log) => {
      const survey = orError(() => log.survey());
      if (survey instanceof GameError || survey.steps < board.looseCrates || survey.steps > this.maxSteps) return false;
      this.#steps += survey.steps;
      this.#squares += board.width * board.height;
      if (this.exceeded) return false;
      const game = new Game(board);
      return !(orError(() => log.read((move) => game.play(move))) instanceof GameError) && game.isSolved;
    };
  }
}
