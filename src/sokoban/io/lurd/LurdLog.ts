import { GameError } from "../../../shared/core/GameError.js";
import type { Source } from "../../../shared/core/Source.js";
import type { Span } from "../../../shared/text/lines.js";
import { found } from "../../../shared/text/words.js";
import { AbstractMove } from "../../moves/AbstractMove.js";
import type { Move } from "../../moves/Move.js";
import { SteppingMove } from "../../moves/SteppingMove.js";
import { DIRECTIONS } from "../../util/Direction.js";
import type { Log, Survey, Visitor } from "../Log.js";
import { alphabet, expand, measure, type Runs } from "../runLength.js";

/** The letters of `DIRECTIONS`. */
const LETTERS = "udrl";
const STEPS = DIRECTIONS.map((direction) => new SteppingMove(direction));
const ALPHABET = alphabet("lurdLURD", (letter) => STEPS[LETTERS.indexOf(letter.toLowerCase())] as Move);
const LINE_WIDTH = 70;

/** A LURD log: a letter for each step, perhaps with run lengths. */
export class LurdLog implements Log {
  readonly notation = "lurd";
  readonly start: number;
  readonly #runs: Runs<Move>;

  /** `text` is the source's, with what means nothing blanked. */
  constructor(source: Source, text: string, { start, end }: Span) {
    this.start = start;
    this.#runs = { source, text, start, end, alphabet: ALPHABET };
  }

  survey(): Survey {
    const { source, text, start } = this.#runs;
    if (text[start] === "[") {
      throw new GameError("unsupported", "this is a reverse log, played from the goal back to the start", {
        place: source.place(start),
        help: "have your Sokoban program save it as a forward solution",
      });
    }
    const steps = measure(this.#runs, (offset) => {
      // `*` marks where the player had got to, and the whole log is played regardless.
      if (/[\s*]/.test(text.charAt(offset))) return;
      throw new GameError("syntax", `expected a step (l, u, r or d), found ${found(text, offset)}`, {
        place: source.place(offset),
        help: "correct this character; if the line is a title or a note, start it with ;",
      });
    });
    return { steps, warnings: [] };
  }

  read(visit: Visitor): void {
    expand(this.#runs, visit);
  }

  lengthAt(): number {
    return 1;
  }
}

/** Writes walks and pushes, as they were made, in LURD, with capitals for pushes. A pull has no LURD form. */
export function writeLurdLog(moves: Iterable<Move>): string {
  const lines: string[] = [];
  let line: string[] = [];
  for (const move of moves) {
    if (!(move instanceof AbstractMove)) continue;
    const letter = LETTERS.charAt(DIRECTIONS.indexOf(move.direction));
    for (let step = 0; step < move.steps; step++) {
      if (line.length === LINE_WIDTH) {
        lines.push(line.join(""));
        line = [];
      }
      line.push(move.kind === "push" ? letter.toUpperCase() : letter);
    }
  }
  return [...lines, line.join("")].join("\n");
}
