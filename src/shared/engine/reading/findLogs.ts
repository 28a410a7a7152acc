// Makes logs of sorted lines. Where the text can be read in two ways, this is the one place that plays both.
import type { Diagnostic } from "../GameError.js";
import { GameError, orError } from "../GameError.js";
import { splitBefore } from "../lists.js";
import type { NotPlayed } from "../Result.js";
import { type Grammar, isMoves, isUnclear, type LogLine, type Surveyed } from "./Grammar.js";
import { type MoveRun, runsOf } from "./runs.js";
import { looksLikeName } from "./sortLine.js";

/** A log, and what became of the lines around it. */
export interface FoundLog<Log> extends Pick<MoveRun, "above" | "title" | "lines"> {
  readonly log: Log;
  /** The error for an unclear line that the log cannot do without. */
  readonly fault: GameError | undefined;
  /** Whether that line is inside the log, so that no board could excuse it. */
  readonly isBroken: boolean;
  /** The warnings for the unclear lines that it can do without. */
  readonly warnings: readonly Diagnostic[];
  readonly notPlayed: readonly NotPlayed[];
}

/** The most lines that a log lists as not played, or warns of. */
const MOST_LISTED = 10;
const LONGEST_LISTED = 200;

/**
 * Finds the logs in the lines that belong to one board. `solves` plays a log on that board, if there is one.
 * Throws `too-large`.
 */
export function findLogs<Log extends Surveyed>(
  grammar: Grammar<Log>,
  lines: readonly LogLine[],
  solves: ((log: Log) => boolean) | undefined,
): FoundLog<Log>[] {
  const linesSolve = (some: readonly LogLine[]) => solves?.(grammar.logOf(some.filter(isMoves))) ?? false;
  const logsIn = (all: readonly LogLine[]) =>
    joinRuns(runsOf(all), grammar, (run) => linesSolve(run.lines)).map((run) => foundLog(grammar, run, solves));
  const asMoves = (line: LogLine): LogLine => (line.kind === "maybe" ? { ...line, kind: "moves" } : line);
  const anySolves = (logs: FoundLog<Log>[]) => logs.some(({ log, fault }) => !fault && solves?.(log));

  // A line such as `BFS: rRR` is moves if it solves alone, or if it starts the only log that solves.
  const doubted = doubtingSignatures(grammar, lines);
  const sure = doubted.map((line) => (line.kind === "maybe" && linesSolve([asMoves(line)]) ? asMoves(line) : line));
  const logs = logsIn(sure);
  const first = sure.find((line) => line.kind === "maybe" || (isMoves(line) && line.start < line.end));
  if ((first?.kind === "maybe" || doubted !== lines) && !anySolves(logs)) {
    const fuller = logsIn(sure.map(asMoves));
    if (solves ? anySolves(fuller) : logs.length === 0) return fuller;
  }
  if (logs.length > 0 || !lines.some(isUnclear)) return logs;
  // Unclear lines with no moves beside them are a log that cannot be read.
  return [foundLog(grammar, { after: "heading", above: [], title: null, lines: [...lines] }, solves)];
}

/** `Lu` below `Thanks,` would be a log of its own. Beside other moves, a name that stands among notes is in doubt. */
function doubtingSignatures({ words }: Grammar, lines: readonly LogLine[]): readonly LogLine[] {
  const isSignature = (line: LogLine, index: number) => {
    if (!isMoves(line) || line.end !== line.offset + line.text.length || !looksLikeName(line.text, words)) return false;
    const neighbours = [lines[index - 1], lines[index + 1]].filter((other) => other !== undefined);
    return neighbours.every(({ kind }) => kind === "note") && lines[index - 1]?.role === undefined;
  };
  const hasOtherMoves = lines.some(isSignature) && lines.some((line, at) => isMoves(line) && !isSignature(line, at));
  return hasOtherMoves ? lines.map((line, at) => (isSignature(line, at) ? { ...line, kind: "maybe" } : line)) : lines;
}

/**
 * Runs are one log, unless one of them solves by itself or a heading stands between them. A title is a heading too,
 * unless the runs solve together.
 */
function joinRuns(runs: readonly MoveRun[], grammar: Grammar, solves: (run: MoveRun) => boolean): MoveRun[] {
  if (runs.length < 2) return [...runs];
  const hasOnlyComments = runs.slice(1).every(({ above }) => above.length > 0 && above.every(isComment));
  if (grammar.joinsAcrossComments && hasOnlyComments && solves(joined(runs))) return [joined(runs)];

  return splitBefore(runs, ({ after }) => after === "heading").flatMap((passage) => {
    if (passage.length === 1) return passage;
    const whole = new Set(passage.filter(solves));
    const logs = splitBefore(passage, (run, before) => run.after === "title" || whole.has(run) || whole.has(before));
    const apart = logs.map(joined);
    const mayJoin = apart.length > 1 && whole.size === 0 && !apart.some(solves);
    return mayJoin && solves(joined(passage)) ? joined(passage) : apart;
  });
}

function joined(runs: readonly MoveRun[]): MoveRun {
  return { ...(runs[0] as MoveRun), lines: runs.flatMap(({ lines }) => lines) };
}

function isComment({ kind }: LogLine): boolean {
  return kind === "comment";
}

/** An unclear line is an error, unless it stands outside a log that solves without it. */
function foundLog<Log extends Surveyed>(
  grammar: Grammar<Log>,
  { above, title, lines }: MoveRun,
  solves: ((log: Log) => boolean) | undefined,
): FoundLog<Log> {
  const moves = lines.filter(isMoves);
  const unclear = lines.filter(isUnclear);
  const log = grammar.logOf(moves.length > 0 ? moves : unclear.slice(0, 1));
  const [start, end] = [moves[0]?.offset ?? -1, moves.at(-1)?.offset ?? Number.POSITIVE_INFINITY];
  const inside = unclear.find(({ offset, role }) => (offset > start && offset < end) || role === "part");
  const nearest = unclear.find(({ offset }) => offset > start) ?? unclear.at(-1);
  const blamed = inside ?? (nearest && !solves?.(log) ? nearest : undefined);
  const warned = blamed ? [] : unclear.slice(0, MOST_LISTED);
  return {
    log,
    above,
    title,
    lines,
    fault: blamed && unclearLine(grammar, blamed),
    isBroken: inside !== undefined || moves.length === 0,
    warnings: warned.map((line) => maybeMoves(grammar, line)),
    notPlayed: notPlayed(grammar, lines, start),
  };
}

/** The unmarked lines that were not played. Of too many, it keeps the unclear ones and those nearest to `start`. */
function notPlayed({ source }: Grammar, lines: readonly LogLine[], start: number): NotPlayed[] {
  const notes = lines.filter(({ kind }) => kind === "note");
  const before = notes.filter(({ offset }) => offset < start).reverse();
  const byWorth = [...lines.filter(isUnclear), ...before.slice(0, MOST_LISTED / 2), ...notes.slice(before.length)];
  return [...byWorth, ...before.slice(MOST_LISTED / 2)]
    .slice(0, MOST_LISTED)
    .sort((a, b) => a.offset - b.offset)
    .map(({ offset, text }) => ({ line: source.lineAt(offset), text: text.slice(0, LONGEST_LISTED) }));
}

function unclearLine(grammar: Grammar, line: LogLine): GameError {
  const fault = orError(() => grammar.logOf([line]).survey());
  if (fault instanceof GameError && line.kind !== "maybe") return fault;
  return new GameError("syntax", "this line may be moves, or a title or a note", {
    place: grammar.source.place(line.offset, line.text.length),
    help: `if it is moves, write them with nothing before them; ${noteHelp(grammar.commentMark)}`,
  });
}

function maybeMoves({ source, commentMark }: Grammar, { offset, text }: LogLine): Diagnostic {
  return {
    code: "maybe-moves",
    message: "this line may be moves, but was taken for a note, as the log solves the level without it",
    help: `if it is moves, correct it; ${noteHelp(commentMark)}`,
    place: source.place(offset, text.length),
  };
}

/** What to do about a line that is not moves. */
export function noteHelp(commentMark: string): string {
  return `if the line is a title or a note, start it with ${commentMark}`;
}
