import { GameError, orError } from "../../../shared/engine/GameError.js";
import { sumOf } from "../../../shared/engine/lists.js";
import type { DeclaredSteps } from "../../../shared/engine/Referee.js";
import { firstOf } from "../../../shared/engine/Referee.js";
import { noteHelp } from "../../../shared/engine/reading/findLogs.js";
import type { Source } from "../../../shared/engine/Source.js";
import { linesOf, type Span } from "../../../shared/engine/text/lines.js";
import { found, plural, quoted } from "../../../shared/engine/text/words.js";
import { AbstractMove } from "../../moves/AbstractMove.js";
import type { Move } from "../../moves/Move.js";
import { PullingMove } from "../../moves/PullingMove.js";
import { SteppingMove } from "../../moves/SteppingMove.js";
import { Direction } from "../../util/Direction.js";
import { type Log, type Survey, takenBack, type Visitor } from "../Log.js";
import { alphabet, expand, measure, type Runs } from "../runLength.js";
import { LETTER, LURD, PULLS, type Spelling, TAKE_BACK } from "./Spelling.js";

const LETTERS = "lurd";
const WAYS = [Direction.West, Direction.North, Direction.East, Direction.South];
const MOVES = [...WAYS.map((way) => new SteppingMove(way)), ...WAYS.map((way) => new PullingMove(way, 1))];
const ALPHABET = alphabet(
  `lurdLURD${PULLS}`,
  (symbol) => MOVES[(LETTERS + PULLS).indexOf(symbol.toLowerCase())] as Move,
);
const LINE_WIDTH = 70;
/** `[]Ul`, `[rr]d`: a jump, and then steps. */
export const REVERSE = /^\[(?:\s*\]\s*|[lurd\d ]*\] *)\d*[lurd][lurd]*(?![a-z])/i;

/** The 4 of `4 R R R R`, which may be how many steps follow. */
export const LEADING_NUMBER = /^(\d+)[ \t,]+(?=\S)/;

/** Bare LURD, and unless that is the source's own text, the offset there of each of its characters. */
interface Steps {
  readonly runs: Runs<Move>;
  readonly origins?: Int32Array;
}

const WAY_NAMES = ["left", "up", "right", "down"] as const;

/** A log of single steps: LURD, or any other spelling or list of them. */
export class LurdLog implements Log {
  readonly notation = "lurd";
  readonly start: number;
  readonly end: number;
  readonly #source: Source;
  readonly #text: string;
  readonly #spans: readonly Span[];
  readonly #spelling: Spelling;
  #steps: Steps | undefined;
  #survey: Survey | undefined;

  /** `text` is the source's, with what means nothing blanked. There is at least one span. */
  constructor(source: Source, text: string, spans: readonly Span[], spelling: Spelling) {
    this.start = spans[0]?.start ?? 0;
    this.end = spans.at(-1)?.end ?? 0;
    this.#source = source;
    this.#text = text;
    this.#spans = spans;
    this.#spelling = spelling;
  }

  survey(): Survey {
    this.#steps ??= this.#findSteps();
    const steps = this.#survey?.steps ?? measure(this.#steps.runs);
    this.#survey ??= { entries: steps, steps, warnings: [] };
    return this.#survey;
  }

  read(visit: Visitor): void {
    const { runs, origins } = this.#steps as Steps;
    expand(runs, origins ? (move, at) => visit(move, origins[at] as number) : visit);
  }

  lengthAt(offset: number): number {
    return this.#steps?.origins ? this.#spelling.lengthAt(this.#text, offset) : 1;
  }

  #findSteps(): Steps {
    const [first = { start: 0, end: 0 }, ...rest] = this.#spans;
    const opening = this.#text.slice(first.start, Math.min(first.start + 200, (rest.at(-1) ?? first).end));
    if (this.#spelling === LURD && REVERSE.test(opening)) {
      throw new GameError("unsupported", "this is a reverse log, played from the goal back to the start", {
        place: this.#source.place(first.start),
        help: "have your Sokoban program save it as a forward solution",
      });
    }

    const [lead, number] = LEADING_NUMBER.exec(opening) ?? [];
    if (!lead || !number || this.#spelling.isLetter(number)) return this.#stepsOf(this.#spans);
    const after = orError(() => this.#stepsOf([{ start: first.start + lead.length, end: first.end }, ...rest]));
    const count = after instanceof GameError ? after : orError(() => measure(after.runs));
    if (count === Number(number)) return after as Steps;
    // A number that is not the count of the steps is a run length, as in `3 r U`. If it cannot be one, it is an error.
    if (count instanceof GameError || this.#spelling.scan(lead).fault === undefined) return this.#stepsOf(this.#spans);
    throw new GameError("syntax", `the log starts with the number ${number}, but has ${plural(count, "step")}`, {
      place: this.#source.place(first.start, number.length),
      help: `write ${count} here, or remove the number`,
    });
  }

  #stepsOf(spans: readonly Span[]): Steps {
    const source = this.#source;
    const [{ start, end }, another] = spans as [Span, Span?];
    // Most logs are bare LURD already, and are read where they stand.
    if (!another && this.#spelling === LURD && !/[^lurdLURD\d()*\s]/.test(this.#text.slice(start, end))) {
      return { runs: { source, text: this.#text, start, end, alphabet: ALPHABET } };
    }
    const { text, origins } = toLurd(source, this.#text, spans, this.#spelling);
    const place = (offset: number) => source.place(origins[offset] as number);
    return { runs: { source: { place }, text, start: 0, end: text.length, alphabet: ALPHABET }, origins };
  }
}

/**
 * Writes moves, as they were made, in LURD with capitals for pushes, or in declared `steps`. LURD has no letter for a
 * pull, so that is spelled out, as in `pull left`.
 */
export function writeSteps(moves: Iterable<Move>, steps?: DeclaredSteps): string {
  const lines: string[] = [];
  let line: string[] = [];
  for (const move of moves) {
    if (!(move instanceof AbstractMove)) continue;
    const way = WAY_NAMES[WAYS.indexOf(move.direction)] as keyof DeclaredSteps;
    const letter = move.kind === "push" ? way.charAt(0).toUpperCase() : way.charAt(0);
    const name = move.kind === "pull" ? `pull ${way}` : steps ? firstOf(steps[way]) : letter;
    for (let step = 0; step < move.steps; step++) {
      if (line.length === LINE_WIDTH) {
        lines.push(line.join("").trimEnd());
        line = [];
      }
      const isSpaced = name.length > 1 && line.at(-1)?.length === 1;
      line.push(name.length > 1 ? `${isSpaced ? " " : ""}${name} ` : name);
    }
  }
  return [...lines, line.join("").trimEnd()].join("\n");
}

/** A log as bare LURD with run lengths, and the offset in the source of each of its characters. */
interface Lurd {
  readonly text: string;
  readonly origins: Int32Array;
}

const DECODER = new TextDecoder();
export const NOTE_HELP = noteHelp(";");

/** The mark that closes each one that opens. */
const CLOSERS: Readonly<Record<string, string>> = { "[": "]", '"': '"', "'": "'", "`": "`", "‘": "’", "“": "”" };
const WORD = new RegExp(`^[${LETTER}]+`, "i");

/** Rewrites the steps in some spans of a text, however they are spelled and listed. Throws a GameError. */
function toLurd(source: Source, text: string, spans: readonly Span[], spelling: Spelling): Lurd {
  const room = sumOf(spans, ({ start, end }) => Math.max(0, end - start));
  const codes = new Uint8Array(room);
  const origins = new Int32Array(room);
  let length = 0;
  const open: number[] = [];
  const unpaired = (offset: number, problem: string) =>
    new GameError("syntax", `this ${found(text, offset)} ${problem}`, {
      place: source.place(offset),
      help: `remove it, or add its partner; ${NOTE_HELP}`,
    });

  for (const span of spans) {
    for (const { start, text: whole } of linesOf(text, span)) {
      const line = whole.slice(0, span.end - start).trimEnd();
      const { fault } = spelling.scan(line, (symbol, index) => {
        const code = symbol.charCodeAt(0);
        if (ALPHABET.kinds[code]) {
          codes[length] = code;
          origins[length++] = start + index;
        } else if (symbol === TAKE_BACK) {
          // Before the first step there is nothing to take back, and programs often print `reset` there.
          if (length > 0) throw takenBack(source.place(start + index, spelling.lengthAt(line, index)));
        } else if (open.length > 0 && symbol === CLOSERS[text.charAt(open.at(-1) as number)]) open.pop();
        else if (symbol in CLOSERS) open.push(start + index);
        else throw unpaired(start + index, "closes nothing");
      });
      if (fault !== undefined) throw notAStep(source, line, start, fault, spelling);
    }
  }
  const unclosed = open.pop();
  if (unclosed !== undefined) throw unpaired(unclosed, "is never closed");
  return { text: DECODER.decode(codes.subarray(0, length)), origins };
}

/** The error for the character at `fault` in a line, or for its whole word where that is not mostly steps. */
function notAStep(source: Source, line: string, start: number, fault: number, spelling: Spelling): GameError {
  if (spelling.hasCounts && /\d/.test(line.charAt(fault))) {
    return new GameError("syntax", "it is not clear which step this count repeats", {
      place: source.place(start + fault),
      help: "put a comma between the steps, as in right 3, up",
    });
  }
  let from = fault;
  while (spelling.isLetter(line.charAt(from - 1))) from--;
  const [word = ""] = WORD.exec(line.slice(from, from + 40)) ?? [];
  const isWord =
    from + word.length > fault && 2 * [...word].filter((c) => spelling.isLetter(c)).length < word.length - 1;
  const [what, kind] = isWord ? [quoted(word), "word"] : [found(line, fault), "character"];
  return new GameError("syntax", `expected a step (${spelling.names}), found ${what}`, {
    place: isWord ? source.place(start + from, word.length) : source.place(start + fault),
    help: `correct this ${kind}; ${NOTE_HELP}`,
  });
}
