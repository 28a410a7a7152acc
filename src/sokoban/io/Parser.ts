import { GameError } from "../../shared/core/GameError.js";
import { LIMITS } from "../../shared/core/limits.js";
import { Source } from "../../shared/core/Source.js";
import { figure } from "../../shared/text/words.js";
import type { Board } from "../Board.js";
import type { Move } from "../moves/Move.js";
import { readLevel } from "./Level.js";
import { readOutline } from "./readOutline.js";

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

  /**
   * The moves of the text's only log. Throws a GameError. For a collection or a huge log, `check` is the better tool.
   */
  moves(): Move[] {
    const [entry, another] = readOutline(this.#source).logs;
    if (!entry) throw new GameError("no-moves", "the text holds no moves");
    if (another) throw new GameError("unsupported", "the text holds several logs", { help: "check() judges them all" });
    if (entry.log.survey().steps > LIMITS.steps) {
      throw new GameError("too-large", `the log is longer than the limit of ${figure(LIMITS.steps)} steps`);
    }
    const moves: Move[] = [];
    entry.log.read((move) => moves.push(move));
    return moves;
  }
}
