// Would a part of a file do better than its log? Checking says so in its help, and grading holds the mark.

import { GameError, orError } from "../GameError.js";
import { LIMITS } from "../limits.js";
import { cached, sumOf } from "../lists.js";
import type { Part, PartBudget, PartFinder } from "../Referee.js";
import type { Result, Tally } from "../Result.js";
import { VERDICTS } from "../Result.js";
import type { Source } from "../Source.js";
import { lineAt, lineStart } from "../text/lines.js";
import { listed } from "../text/words.js";
import type { Grammar, LogLine, Surveyed } from "./Grammar.js";
import { isMoves } from "./Grammar.js";
import { LineReader } from "./LineReader.js";
import { looksLikeName, mayBeName } from "./sortLine.js";

/** One move, and where it is written. */
export interface Entry<M> {
  readonly move: M;
  readonly offset: number;
  readonly length: number;
}

/** How well a game is going. */
type Standing = Pick<Result, "verdict" | "length" | "progress">;

/** A game on which moves are tried. */
interface Trial<M> {
  /** What it took to set up, counted in moves. */
  readonly cost: number;
  /** Plays a move if it is legal, and says whether it was. */
  play(move: M): boolean;
  isSolved(): boolean;
  /** Whether it is plain to see that everything stands where it started. */
  isAtStart(): boolean;
  standing(): Standing;
}

/** What the search needs of a puzzle, whose boards are `L` and whose moves are `M`. */
interface Searched<Log, L, M> {
  /** Throws a GameError if the log cannot be read, or is too long to search. */
  entriesOf(log: Log): Entry<M>[];
  trial(board: L): Trial<M>;
  judge(entries: readonly Entry<M>[], board: L): Result;
}

/** The moves on one line of the file. */
interface Row<M> {
  readonly entries: Entry<M>[];
  /** Where the line starts. */
  readonly start: number;
  readonly followsBlank: boolean;
  readonly text: string;
}

/** The rows from `from` up to `to`. */
interface Stretch {
  readonly from: number;
  readonly to: number;
}

const BLANK_LINE = /(?:^|\r\n?(?!\n)|\n)[^\S\r\n]*[\r\n]/;
/** A name and an id may stand at each end of a log. */
const MOST_NAMES = 2;
/** Of a log with a typo, only so many lines are read one by one. Such a log is always held, so no mark hangs on that. */
const MOST_PIECES = 50;

/** Makes the function that searches some lines of a file. */
export function partFinder<Log extends Surveyed, L, M>(
  grammar: Grammar<Log>,
  lines: readonly LogLine[],
  puzzle: Searched<Log, L, M>,
): PartFinder<L> {
  const ownRows = cached<Row<M>[] | undefined, void>(() => rowsOf(grammar, lines, puzzle));
  const [first, second] = lines;
  const isOneLine = first?.kind === "moves" && !second && lineAt(grammar.text, first.start).end >= first.end;
  const judge = (some: readonly Row<M>[], board: L) =>
    puzzle.judge(
      some.flatMap(({ entries }) => entries),
      board,
    );

  /** The lines as they would be read in other letters, such as WASD, if that solves the board. */
  const inOtherLetters = (board: L): Part | undefined => {
    for (const [name, other] of grammar.otherLetters?.(lines) ?? []) {
      const span = { start: lines[0]?.offset ?? 0, end: lines.at(-1)?.end ?? 0 };
      const moves = new LineReader(other).read(span).filter(({ text }) => !looksLikeName(text, []));
      const rows = rowsOf(other, moves, puzzle);
      const result = rows?.[0] && judge(rows, board);
      if (result?.verdict !== "solved") continue;
      const advice = "but steps are written u for up, d for down, l for left and r for right";
      return {
        result,
        kind: "letters",
        line: grammar.source.lineAt(rows?.[0]?.start ?? 0),
        how: `read as ${name}`,
        advice,
      };
    }
    return undefined;
  };

  return {
    bestOn(board, own, budget) {
      // The only stretch of one line is the log itself.
      const rows = own && isOneLine ? [] : ownRows();
      if (!rows) budget.left = -1;
      const stretch = rows && bestStretch(grammar, rows, () => puzzle.trial(board), own, budget);
      const part = stretch && {
        result: judge(rows.slice(stretch.from, stretch.to), board),
        ...described(grammar, rows, stretch),
      };
      const isSolved = own?.verdict === "solved" || part?.result.verdict === "solved";
      return (own && !isSolved && inOtherLetters(board)) || part;
    },
  };
}

/**
 * The stretch that does best, if it does better than `own`. Where `own` does not solve, any stretch that does counts.
 * A stretch that is merely better counts only if it leaves out names, or what stands above a blank line.
 */
function bestStretch<M>(
  { source, words }: Grammar,
  rows: readonly Row<M>[],
  newTrial: () => Trial<M>,
  own: Result | undefined,
  budget: PartBudget,
): Stretch | undefined {
  const [above, below] = [namesAtStart(rows, words), namesAtStart(rows.slice(-MOST_NAMES).reverse(), words)];
  const isSolved = own?.verdict === "solved";
  let best: { standing: Standing | undefined; stretch?: Stretch } = { standing: own };
  // Where a trial came back to the start and never solved, a new one would only repeat it.
  const tried = new Set<number>();
  for (let from = 0; from < rows.length && budget.left >= 0; from++) {
    const startsWell = own !== undefined && (from <= above || rows[from]?.followsBlank);
    const isWhole = from === 0 && below === 0;
    if (isSolved ? !startsWell || isWhole : !startsWell && tried.has(from)) continue;
    const trial = newTrial();
    budget.left -= trial.cost;
    const plays = ({ move }: Entry<M>) => budget.left-- >= 0 && trial.play(move);
    for (let to = from + 1; rows[to - 1]?.entries.every(plays); to++) {
      if (trial.isSolved()) tried.clear();
      else if (trial.isAtStart()) tried.add(to);
      const isLikely = startsWell && to >= rows.length - below;
      if (!isLikely && (isSolved || !trial.isSolved() || isOneSlip(rows, { from, to }, own, source))) continue;
      const standing = trial.standing();
      // Of two ends that are equally good the later is taken, so that a closing F is kept.
      const lead = leadOf(standing, best.standing);
      if (lead > 0 || (lead === 0 && best.stretch?.from === from)) best = { standing, stretch: { from, to } };
    }
  }
  return best.stretch;
}

/** Above 0 if one game stands better than another: by its verdict, and then by its length or its progress. */
function leadOf(one: Standing, other: Standing | undefined): number {
  if (!other) return 1;
  const byVerdict = VERDICTS.indexOf(other.verdict) - VERDICTS.indexOf(one.verdict);
  return byVerdict || (one.verdict === "solved" ? other.length - one.length : one.progress - other.progress);
}

/** Whether a stretch leaves out only the log's illegal move, and perhaps a closing F. That is an ordinary mistake. */
function isOneSlip<M>(
  rows: readonly Row<M>[],
  { from, to }: Stretch,
  own: Result | undefined,
  { text }: Source,
): boolean {
  if (own?.verdict !== "illegal" || rows.length - (to - from) > 2) return false;
  const left = [...rows.slice(0, from), ...rows.slice(to)].flatMap(({ entries }) => entries.slice(0, 3));
  const [slip, next, third] = left.map(({ offset, length }) => text.slice(offset, offset + length).toLowerCase());
  return slip === own.error?.place?.excerpt[1].toLowerCase() && !third && (next ?? "f") === "f";
}

function namesAtStart<M>(rows: readonly Row<M>[], words: readonly string[]): number {
  let names = 0;
  while (names < MOST_NAMES && mayBeName(rows[names]?.text ?? "", words)) names++;
  return names;
}

function described<M>(
  { source, commentMark, words }: Grammar,
  rows: readonly Row<M>[],
  { from, to }: Stretch,
): Omit<Part, "result"> {
  const numberOf = (row: Row<M> | undefined) => source.lineAt(row?.start ?? 0);
  const [first, last] = [numberOf(rows[from]), numberOf(rows[to - 1])];
  const left = [...rows.slice(0, from), ...rows.slice(to)];
  if (left.length === 0)
    return {
      kind: "lines",
      line: first,
      how: "with only its lines of moves",
      advice: `start every other line with ${commentMark}`,
    };
  if (left.length <= 2 * MOST_NAMES && left.every(({ text }) => mayBeName(text, words))) {
    const advice = `a name that is spelled like moves is played, so start it with ${commentMark}`;
    return {
      kind: "name",
      line: numberOf(left[0]),
      how: `without ${listed(left.map((row) => `line ${numberOf(row)}`))}`,
      advice,
    };
  }
  const how =
    to === rows.length
      ? `played from line ${first} on`
      : `with only ${first === last ? `line ${first}` : `lines ${first} to ${last}`}`;
  return { kind: "lines", line: from > 0 ? first : numberOf(rows[to]), how, advice: "remove the other moves" };
}

/** The moves of some lines, line by line, or undefined if they are too many to search. A typo loses only its own lines. */
function rowsOf<Log extends Surveyed, M>(
  grammar: Grammar<Log>,
  lines: readonly LogLine[],
  { entriesOf }: Pick<Searched<Log, never, M>, "entriesOf">,
): Row<M>[] | undefined {
  const { text } = grammar;
  const moves = lines.filter((line) => (isMoves(line) || line.kind === "maybe") && line.start < line.end);
  if (sumOf(moves, ({ start, end }) => end - start) > 10 * LIMITS.searchedMoves) return undefined;
  const read = (some: readonly LogLine[]) => orError(() => entriesOf(grammar.logOf(some)));
  const whole = moves.length > 0 ? read(moves) : [];
  if (whole instanceof GameError && whole.code === "too-large") return undefined;
  const pieces = whole instanceof GameError ? moves.slice(0, MOST_PIECES).map((line) => read([line])) : [whole];

  const rows: Row<M>[] = [];
  let end = 0;
  for (const entry of ([] as Entry<M>[]).concat(...pieces.map((piece) => (piece instanceof GameError ? [] : piece)))) {
    if (entry.offset >= end) {
      const line = lineAt(text, lineStart(text, entry.offset));
      const followsBlank = line.start > end && BLANK_LINE.test(text.slice(end, line.start));
      rows.push({ entries: [], start: line.start, followsBlank, text: line.text.trim() });
      end = line.end;
    }
    rows.at(-1)?.entries.push(entry);
  }
  return rows;
}

/** Some logs' results. If none solves the level and a part would, the help of the nearest log says so. */
export function withPartHelp<Counts extends Tally>(
  results: Result<Counts>[],
  find: (own: Result) => Part | undefined,
): Result<Counts>[] {
  const own = results.reduce((best, result) => (leadOf(result, best) > 0 ? result : best));
  const part = own.verdict === "solved" ? undefined : find(own);
  const verdict = part?.result.verdict;
  // If a name was played as moves and made the verdict worse, that is worth saying though the log does not solve.
  if (!part || (verdict !== "solved" && (part.kind !== "name" || own.verdict !== "illegal"))) return results;
  const help = `${part.how}, the log would ${verdict === "solved" ? "solve the level" : `be ${verdict}`}; ${part.advice}`;
  const error = own.error && { ...own.error, help: [own.error.help ?? [], help].flat().join("\n") };
  return results.with(results.indexOf(own), { ...own, error, help });
}
