import { GameError, orError } from "../../shared/core/GameError.js";
import { LIMITS } from "../../shared/core/limits.js";
import { Source } from "../../shared/core/Source.js";
import { figure } from "../../shared/text/words.js";
import { Board } from "../Board.js";
import type { Move } from "../moves/Move.js";
import { runsOf, settleLogs } from "./collection/settleLogs.js";
import { Trials } from "./collection/Trials.js";
import { readLevel } from "./Level.js";
import { sizeFault } from "./Log.js";
import { readOutline } from "./readOutline.js";

/** One level of a text. */
export interface ParsedLevel {
  /** Its position, from 1. */
  readonly number: number;
  readonly title: string | null;
  readonly board: Board;
}

/** Reads a board and its moves from text in any notation, for a program that plays them itself. */
export class Parser {
  readonly #source: Source;

  constructor(text: string) {
    this.#source = new Source("the text", text);
  }

  /** The board. In a collection, `level` picks one by position or title. Throws a GameError. */
  board(level?: number | string): Board {
    return readLevel(this.#source, level?.toString()).board;
  }

  /** Every level, in order. Throws a GameError if one is broken. */
  levels(): ParsedLevel[] {
    return readOutline(this.#source).boards.map(({ number, title, read }) => ({ number, title, board: read() }));
  }

  /**
   * The moves of the text's only log. Given the `board` that they are for, it also checks a header's size, as `check`
   * does. Throws a GameError. For a collection or a huge log, `check` is the better tool.
   */
  moves(board?: Board): Move[] {
    const source = this.#source;
    const [run, other] = runsOf(readOutline(source).logs, ({ joins }) => !joins);
    if (!run) throw new GameError("no-moves", "the text holds no moves");
    const start = board ?? orError(() => run[0].board?.read());
    const solves = start instanceof Board ? new Trials(LIMITS.steps).on(start) : () => false;
    const [entry, another] = settleLogs(source, run, solves);
    if (!entry || another || other) {
      throw new GameError("unsupported", "the text holds several logs", { help: "check() judges them all" });
    }
    const survey = entry.log.survey();
    if (survey.steps > LIMITS.steps) {
      throw new GameError("too-large", `the log is longer than the limit of ${figure(LIMITS.steps)} steps`);
    }
    const fault = entry.fault ?? (board && sizeFault(survey, board));
    if (fault) throw fault;
    const moves: Move[] = [];
    entry.log.read((move) => moves.push(move));
    return moves;
  }
}
