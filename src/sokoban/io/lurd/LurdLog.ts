import { GameError, orError } from "../../../shared/core/GameError.js";
import type { Source } from "../../../shared/core/Source.js";
import type { Span } from "../../../shared/text/lines.js";
import { plural } from "../../../shared/text/words.js";
import { AbstractMove } from "../../moves/AbstractMove.js";
import type { Move } from "../../moves/Move.js";
import { SteppingMove } from "../../moves/SteppingMove.js";
import { DIRECTIONS } from "../../util/Direction.js";
import type { LetterTaker, Log, Survey, Visitor } from "../Log.js";
import { alphabet, expand, measure, type Runs } from "../runLength.js";
import { LURD, type Spelling } from "./Spelling.js";
import { toLurd } from "./toLurd.js";

/** The letters of `DIRECTIONS`. */
const LETTERS = "udrl";
const STEPS = DIRECTIONS.map((direction) => new SteppingMove(direction));
const ALPHABET = alphabet("lurdLURD", (letter) => STEPS[LETTERS.indexOf(letter.toLowerCase())] as SteppingMove);
const WAYS = ALPHABET.values.map((step) => step?.direction);
const LINE_WIDTH = 70;
/** `[]Ul`, `[rr]d`: a jump, and then steps. */
const REVERSE = /^\[(?:\s*\]\s*|[lurd\d ]*\] *)\d*[lurd]/i;

/** The 4 of `4 R R R R`, which may be how many steps follow. */
export const LEADING_NUMBER = /^(\d+)[ \t,]+(?=\S)/;

/** Where some steps stand in a text. */
export interface Stretch extends Span {
  /** Whether it has only LURD letters, run lengths, white space and `*`, and so can be played where it stands. */
  readonly isBare: boolean;
}

/** Bare LURD, and unless that is the source's own text, the offset there of each of its characters. */
interface Steps {
  readonly runs: Runs<Move>;
  readonly origins?: Int32Array;
}

/** A log of single steps: LURD, or any other spelling or list of them. */
export class LurdLog implements Log {
  readonly notation = "lurd";
  readonly start: number;
  readonly end: number;
  readonly #source: Source;
  readonly #text: string;
  readonly #stretches: readonly Stretch[];
  readonly #spelling: Spelling;
  #steps: Steps | undefined;
  #survey: Survey | undefined;

  /** `text` is the source's, with what means nothing blanked. There is at least one stretch. */
  constructor(source: Source, text: string, stretches: readonly Stretch[], spelling: Spelling) {
    this.start = (stretches[0] as Stretch).start;
    this.end = (stretches.at(-1) as Stretch).end;
    this.#source = source;
    this.#text = text;
    this.#stretches = stretches;
    this.#spelling = spelling;
  }

  /** One log of this one and those that follow it in the same text. */
  followedBy(others: readonly LurdLog[]): LurdLog {
    const stretches = [this, ...others].flatMap((log) => log.#stretches);
    return new LurdLog(this.#source, this.#text, stretches, this.#spelling);
  }

  /** The same text, read in another spelling. */
  spelled(spelling: Spelling): LurdLog {
    const stretches = this.#stretches.map((stretch) => ({ ...stretch, isBare: false }));
    return new LurdLog(this.#source, this.#text, stretches, spelling);
  }

  survey(): Survey {
    this.#steps ??= this.#findSteps();
    this.#survey ??= { steps: measure(this.#steps.runs), warnings: [] };
    return this.#survey;
  }

  read(visit: Visitor, takeLetters?: LetterTaker): void {
    const { runs, origins } = this.#steps as Steps;
    const { text, end } = runs;
    const start =
      takeLetters && !origins ? takeLetters({ text, start: runs.start, end, directions: WAYS }) : runs.start;
    if (start < end) expand({ ...runs, start }, origins ? (move, at) => visit(move, origins[at] as number) : visit);
  }

  lengthAt(offset: number): number {
    return this.#steps?.origins ? this.#spelling.lengthAt(this.#text, offset) : 1;
  }

  #findSteps(): Steps {
    const first = this.#stretches[0] as Stretch;
    const opening = this.#text.slice(first.start, Math.min(first.start + 200, this.end));
    if (this.#spelling === LURD && REVERSE.test(opening)) {
      throw new GameError("unsupported", "this is a reverse log, played from the goal back to the start", {
        place: this.#source.place(first.start),
        help: "have your Sokoban program save it as a forward solution",
      });
    }

    const [lead, number] = LEADING_NUMBER.exec(opening) ?? [];
    if (!lead || !number || this.#spelling.isLetter(number)) return this.#stepsOf(this.#stretches);
    const after = orError(() =>
      this.#stepsOf([{ ...first, start: first.start + lead.length }, ...this.#stretches.slice(1)]),
    );
    const count = after instanceof GameError ? after : orError(() => measure(after.runs));
    if (count === Number(number)) return after as Steps;
    // Any other number repeats the first step, as in `3 r U`, unless it cannot be a run length.
    if (count instanceof GameError || this.#spelling.scan(lead).fault === undefined) {
      return this.#stepsOf(this.#stretches);
    }
    throw new GameError("syntax", `the log starts with the number ${number}, but has ${plural(count, "step")}`, {
      place: this.#source.place(first.start, number.length),
      help: `write ${count} here, or remove the number`,
    });
  }

  #stepsOf(stretches: readonly Stretch[]): Steps {
    const source = this.#source;
    const { start, end, isBare } = stretches[0] as Stretch;
    if (isBare && stretches.length === 1) return { runs: { source, text: this.#text, start, end, alphabet: ALPHABET } };
    const { text, origins } = toLurd(source, this.#text, stretches, this.#spelling);
    const place = (offset: number) => source.place(origins[offset] as number);
    return { runs: { source: { place }, text, start: 0, end: text.length, alphabet: ALPHABET }, origins };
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
