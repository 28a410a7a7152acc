import { GameError } from "../../../shared/core/GameError.js";
import type { Source } from "../../../shared/core/Source.js";
import { lineAt, type Span } from "../../../shared/text/lines.js";
import { found, quoted } from "../../../shared/text/words.js";
import { AbstractMove, MAX_STEPS } from "../../moves/AbstractMove.js";
import { FinishingMove } from "../../moves/FinishingMove.js";
import type { Move } from "../../moves/Move.js";
import { PullingMove } from "../../moves/PullingMove.js";
import { PushingMove } from "../../moves/PushingMove.js";
import { WalkingMove } from "../../moves/WalkingMove.js";
import { DIRECTIONS } from "../../util/Direction.js";
import type { Visitor } from "../Log.js";

/** The parts of `W(N;1)`, in order. */
enum Part {
  Letter,
  Open,
  Direction,
  Separator,
  Steps,
  Close,
}

/** What each part may be, and what a message calls it. Directions are in the order of `DIRECTIONS`. */
const PARTS = [
  ["WPLF", "a move (W, P, L or F)"],
  ["(", '"("'],
  ["NSEW", "a direction (N, S, E or W)"],
  [";,", '";"'],
  ["123456789", "a number of steps from 1 to 9"],
  [")", '")"'],
] as const;

/** At `128 * part + code`, 1 if the part may be that character, which is so in either case. */
const ALLOWED = new Uint8Array(128 * PARTS.length);
PARTS.forEach(([characters], part) => {
  for (const character of characters + characters.toLowerCase()) ALLOWED[128 * part + character.charCodeAt(0)] = 1;
});

/** Every move but F, at the `keyOf` its text. */
const MOVES = new Array<Move | undefined>(1 << 12);
for (const Kind of [WalkingMove, PushingMove, PullingMove]) {
  for (const direction of DIRECTIONS) {
    for (let steps = 1; steps <= MAX_STEPS; steps++) {
      const move = new Kind(direction, steps);
      MOVES[keyOf(String(move), Part.Letter, Part.Direction, Part.Steps)] = move;
    }
  }
}
const FINISH = new FinishingMove();
/** Moves as a program writes them, one on each line. A long log is mostly this, which a pattern checks fastest. */
const TIDY_LINES = /(?:[WPL]\([NSEW];[1-9]\)\n){1,999}|(?:[WPL]\([NSEW];[1-9]\)\r\n){1,999}/y;
/** A semicolon parts moves, unless it is set apart and words follow that hold none: `W(N;1) ; halfway`. */
const COMMENT = /#|\/\/|(?<=\s); *(?![wpl][nsew]\d)[a-z]{2}[^(;\r\n]*$/imy;

/** Visits the moves in a stretch of `text`, which is the source's with what means nothing blanked. Throws `syntax`. */
export function readCourseMoves(source: Source, text: string, span: Span, visit: Visitor): void {
  scan(source, text, span, visit, (start, end, lineLength) => {
    for (let at = start; at < end; at += lineLength) visit(moveAt(text, at, at + Part.Direction, at + Part.Steps), at);
  });
}

/** Adds those moves, and their steps, to a tally. Throws `syntax`. */
export function tallyCourseMoves(
  source: Source,
  text: string,
  span: Span,
  tally: { entries: number; steps: number },
): void {
  const add = (move: Move) => {
    tally.entries++;
    tally.steps += move.steps;
  };
  scan(source, text, span, add, (start, end, lineLength) => {
    let steps = 0;
    for (let at = start + Part.Steps; at < end; at += lineLength) steps += text.charCodeAt(at) - 48;
    tally.entries += (end - start) / lineLength;
    tally.steps += steps;
  });
}

/** Gives `onTidy` each stretch of `TIDY_LINES`, in which every part has a fixed place, and `visit` each other move. */
function scan(
  source: Source,
  text: string,
  { start, end }: Span,
  visit: Visitor,
  onTidy: (start: number, end: number, lineLength: number) => void,
): void {
  for (let at = start; at < end; at++) {
    TIDY_LINES.lastIndex = at;
    if (!isPart(Part.Letter, text, at)) at = endOfGap(source, text, at);
    else if (text[at] === "F" || text[at] === "f") visit(FINISH, at);
    else if (text.charCodeAt(at + Part.Close + 1) <= 13 && TIDY_LINES.test(text)) {
      const stop = TIDY_LINES.lastIndex;
      onTidy(at, stop, text[stop - 2] === "\r" ? 8 : 7);
      at = stop - 1;
    } else at = visitLoose(source, text, at, visit);
  }
}

/** Visits one move that may have white space in it, and gives its last offset. Throws `syntax`. */
function visitLoose(source: Source, text: string, start: number, visit: Visitor): number {
  const open = startOfPart(source, text, start + 1, Part.Open);
  const direction = startOfPart(source, text, open + 1, Part.Direction);
  const separator = startOfPart(source, text, direction + 1, Part.Separator);
  const steps = startOfPart(source, text, separator + 1, Part.Steps);
  const close = startOfPart(source, text, steps + 1, Part.Close);
  visit(moveAt(text, start, direction, steps), start);
  return close;
}

function moveAt(text: string, letter: number, direction: number, steps: number): Move {
  return MOVES[keyOf(text, letter, direction, steps)] as Move;
}

/** The low bits of the characters at three offsets, which tell well-formed moves apart in either case. */
function keyOf(text: string, letter: number, direction: number, steps: number): number {
  return (
    ((text.charCodeAt(letter) & 31) << 7) | ((text.charCodeAt(direction) & 7) << 4) | (text.charCodeAt(steps) & 15)
  );
}

function isPart(part: Part, text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code < 128 && ALLOWED[(part << 7) | code] === 1;
}

/** Where the part stands, if only white space comes between `from` and it. Throws `syntax`. */
function startOfPart(source: Source, text: string, from: number, part: Part): number {
  if (isPart(part, text, from)) return from;
  let at = from;
  while (/\s/.test(text.charAt(at))) at++;
  if (!isPart(part, text, at)) throw unexpected(source, text, from, at, part);
  return at;
}

/** The last offset of the white space, separator or comment at `at`. Throws `syntax` for anything else. */
function endOfGap(source: Source, text: string, at: number): number {
  const character = text.charAt(at);
  if (character === "\n" || character === " ") return at;
  COMMENT.lastIndex = at;
  if (COMMENT.test(text)) return lineAt(text, at).end - 1;
  if (/[\s,;]/.test(character)) return at;
  throw unexpected(source, text, at, at, Part.Letter);
}

function unexpected(source: Source, text: string, from: number, to: number, part: Part): GameError {
  const [number] = (part === Part.Close && /^\d{2,}/.exec(text.slice(from - 1))) || [];
  if (number) {
    return new GameError("syntax", `expected ${PARTS[Part.Steps][1]}, found ${quoted(number)}`, {
      place: source.place(from - 1, number.length),
      help: "split a longer move in two: 12 steps east are W(E;9) W(E;3)",
    });
  }
  // A move that its line cuts short is at fault there, not at whatever starts the next line.
  const lineEnd = text.slice(from, to).search(/[\r\n]/);
  const at = lineEnd < 0 ? to : from + lineEnd;
  return new GameError("syntax", `expected ${PARTS[part][1]}, found ${found(text, at)}`, {
    place: source.place(at),
    help:
      (part === Part.Direction && byCompass(text, from, at)) ||
      "write moves like W(N;1) to walk, P(E;2) to push, L(S;1) to pull and F to finish; a comment starts with // or #",
  });
}

/** Help for `P(R;2)` and `P(right;2)`, whose bracket opens just before `from`. */
function byCompass(text: string, from: number, at: number): string | undefined {
  const [, way, steps = "1"] =
    /^(up?|d(?:own)?|r(?:ight)?|l(?:eft)?)\b\s*[;,]?\s*([1-9](?!\d))?/i.exec(text.slice(at, at + 20)) ?? [];
  if (!way) return undefined;
  const letter = text
    .slice(Math.max(0, from - 20), from - 1)
    .trimEnd()
    .slice(-1)
    .toUpperCase();
  const direction = PARTS[Part.Direction][0].charAt("udrl".indexOf(way.charAt(0).toLowerCase()));
  return `write ${letter}(${direction};${steps}): up is N, down is S, right is E and left is W`;
}

/** Writes walks, pushes and pulls, as they were made. Runs merge into moves of at most 9 steps. */
export function writeCourseMoves(moves: Iterable<Move>): string[] {
  const runs: { move: AbstractMove; steps: number }[] = [];
  for (const move of moves) {
    if (!(move instanceof AbstractMove)) continue;
    const run = runs.at(-1);
    if (run?.move.kind === move.kind && run.move.direction === move.direction) run.steps += move.steps;
    else runs.push({ move, steps: move.steps });
  }
  return runs.flatMap(({ move: { kind, direction }, steps }) => {
    const start = `${{ walk: "W", push: "P", pull: "L" }[kind]}(${direction.name.charAt(0).toUpperCase()}`;
    return Array.from(
      { length: Math.ceil(steps / MAX_STEPS) },
      (_, index) => `${start};${Math.min(MAX_STEPS, steps - index * MAX_STEPS)})`,
    );
  });
}
