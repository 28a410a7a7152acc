import { GameError } from "../../../shared/engine/GameError.js";
import type { Source } from "../../../shared/engine/Source.js";
import type { Span } from "../../../shared/engine/text/lines.js";
import { found, quoted } from "../../../shared/engine/text/words.js";
import { AbstractMove, MAX_STEPS } from "../../moves/AbstractMove.js";
import { FinishingMove } from "../../moves/FinishingMove.js";
import type { Move } from "../../moves/Move.js";
import { PullingMove } from "../../moves/PullingMove.js";
import { PushingMove } from "../../moves/PushingMove.js";
import { WalkingMove } from "../../moves/WalkingMove.js";
import { DIRECTIONS } from "../../util/Direction.js";
import type { Visitor } from "../Log.js";

/** What a message calls each part of `W(N;1)`. */
const PARTS = [
  "a move (W, P, L or F)",
  '"("',
  "a direction (N, S, E or W)",
  '";"',
  "a number of steps from 1 to 9",
  '")"',
];

/** Finds a move anywhere in a line, even one with a direction or a number that the course does not have. */
export const COURSE_MOVE = /(?<![a-z])[wpl] ?\( ?[nsewlurd] ?[;,] ?\d+ ?\)/i;
/** A word that starts with F, such as `Fred`, where no move follows that F. */
const F_WORD = /^f(?!f|[wpl] ?\()[a-z]/i;

/** Every move, by the way in which the course writes it. */
export const MOVES = new Map<string, Move>([["F", new FinishingMove()]]);
for (const Kind of [WalkingMove, PushingMove, PullingMove]) {
  for (const direction of DIRECTIONS) {
    for (let steps = 1; steps <= MAX_STEPS; steps++) {
      const move = new Kind(direction, steps);
      MOVES.set(String(move), move);
    }
  }
}

/** The start of a move, such as `W(N`. It knows what each character that may come next would make of it. */
interface Prefix {
  readonly length: number;
  readonly next: (Prefix | undefined)[];
  /** The move, once it is complete. */
  move: Move | undefined;
}

const NOTHING_YET: Prefix = { length: 0, next: [], move: undefined };
for (const [written, move] of MOVES) {
  let prefix = NOTHING_YET;
  for (const character of written) {
    const longer = prefix.next[character.charCodeAt(0)] ?? { length: prefix.length + 1, next: [], move: undefined };
    // Case is free, and a comma will do for the semicolon.
    for (const typed of character + character.toLowerCase().replace(";", ","))
      prefix.next[typed.charCodeAt(0)] = longer;
    prefix = longer;
  }
  prefix.move = move;
}

/** Where reading stopped: the start of the move that is not whole, how many of its parts are, and what spoils it. */
interface Stop {
  readonly start: number;
  readonly parts: number;
  readonly offset: number;
}

/** Visits the moves in a span of a text, one character at a time. If it meets anything else, it says where. */
export function readCourseMoves(text: string, { start, end }: Span, visit: Visitor): Stop | undefined {
  let prefix = NOTHING_YET;
  let from = start;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    const { length, next } = prefix;
    const longer = next[code];
    if (length === 0) from = at;
    if (longer === undefined) {
      const isGap = code === 10 || code === 13 || (length === 0 ? /[\s,;]/ : /\s/).test(text.charAt(at));
      if (!isGap) return { start: from, parts: length, offset: at };
    } else if (longer.move === undefined) {
      prefix = longer;
    } else {
      if (length === 0 && F_WORD.test(text.slice(at, at + 4))) return { start: at, parts: 0, offset: at };
      visit(longer.move, from);
      prefix = NOTHING_YET;
    }
  }
  return prefix === NOTHING_YET ? undefined : { start: from, parts: prefix.length, offset: end };
}

/** The error for the place at which reading stopped. */
export function notAMove(source: Source, text: string, { start, parts, offset }: Stop): GameError {
  const [number] = (parts === PARTS.length - 1 && /^\d{2,20}/.exec(text.slice(offset - 1))) || [];
  if (number) {
    return new GameError("syntax", `expected ${PARTS[parts - 1]}, found ${quoted(number)}`, {
      place: source.place(offset - 1, number.length),
      help: "split a longer move in two: 12 steps east are W(E;9) W(E;3)",
    });
  }
  return new GameError("syntax", `expected ${PARTS[parts]}, found ${found(text, offset)}`, {
    place: source.place(offset),
    help:
      byCompass(text.slice(start, start + 30)) ??
      "write moves like W(N;1) to walk, P(E;2) to push, L(S;1) to pull and F to finish; a comment starts with // or #",
  });
}

/** Help for `P(R;2)` and `P(right;2)`. */
function byCompass(written: string): string | undefined {
  const [, letter = "", way, steps = "1"] =
    /^([wpl]) ?\( ?(up?|d(?:own)?|r(?:ight)?|l(?:eft)?)\b[ ;,]*([1-9](?!\d))?/i.exec(written) ?? [];
  if (!way) return undefined;
  const direction = "NSEW".charAt("udrl".indexOf(way.charAt(0).toLowerCase()));
  return `write ${letter.toUpperCase()}(${direction};${steps}): up is N, down is S, right is E and left is W`;
}

/** Writes walks, pushes and pulls, as they were made. Runs merge into moves of at most 9 steps. */
export function writeCourseMoves(moves: Iterable<Move>): string[] {
  const lines: string[] = [];
  const texts = new Map([...MOVES].map(([text, move]) => [move, text]));
  let last: AbstractMove | undefined;
  for (const move of moves) {
    if (!(move instanceof AbstractMove)) continue;
    const goesOn = last?.kind === move.kind && last.direction === move.direction;
    let steps = move.steps + (goesOn && lines.pop() ? (last as AbstractMove).steps : 0);
    for (const start = String(move).slice(0, 4); steps > 0; steps -= MAX_STEPS) {
      last = MOVES.get(`${start}${Math.min(steps, MAX_STEPS)})`) as AbstractMove;
      lines.push(texts.get(last) as string);
    }
  }
  return lines;
}
