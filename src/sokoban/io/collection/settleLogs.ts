import type { Diagnostic } from "../../../shared/core/Diagnostic.js";
import { GameError, orError } from "../../../shared/core/GameError.js";
import type { Source } from "../../../shared/core/Source.js";
import type { LurdLog } from "../lurd/LurdLog.js";
import { NOTE_HELP } from "../lurd/toLurd.js";
import type { Doubt, FoundLog } from "../Outline.js";
import type { Solves } from "./Trials.js";

/** A whole log, and what its doubts have come to: an error, or warnings. */
export interface SettledLog extends FoundLog {
  readonly fault?: GameError | undefined;
  readonly warnings?: readonly Diagnostic[];
}

/** Splits a list before each item that `starts` a run. */
export function runsOf<T>(items: readonly T[], starts: (item: T) => boolean): [T, ...T[]][] {
  const runs: [T, ...T[]][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && !starts(item)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/**
 * Settles, by playing, what the text left open in a run of pieces that may be one log: whether they are, and whether a
 * doubt beside them is an error or a warning. A lone piece with no doubts is not played. With no board to play on, which
 * is a fault of its own, doubts outside a log are let be.
 */
export function settleLogs(source: Source, pieces: readonly FoundLog[], solves: Solves | undefined): SettledLog[] {
  if (pieces.length === 1) return pieces.map((entry) => withDoubts(source, entry, solves));
  const anySolves = (logs: readonly FoundLog[]) => logs.some(({ log }) => solves?.(log));
  const logs = runsOf(pieces, ({ joins }) => joins !== "unless-one-solves").flatMap((run) =>
    run.length === 1 || anySolves(run) ? run : joined(run),
  );
  const whole = logs.length > 1 && !anySolves(logs) ? joined(logs) : undefined;
  return (whole && solves?.(whole.log) ? [whole] : logs).map((entry) => withDoubts(source, entry, solves));
}

function joined(pieces: readonly FoundLog[]): FoundLog {
  const [first, ...rest] = pieces.map(({ log }) => log as LurdLog) as [LurdLog, ...LurdLog[]];
  return { ...(pieces[0] as FoundLog), log: first.followedBy(rest), doubts: pieces.flatMap(({ doubts }) => doubts) };
}

/** A doubt is only a warning where it stands outside a log that solves without it. */
function withDoubts(source: Source, entry: FoundLog, solves: Solves | undefined): SettledLog {
  const { doubts } = entry;
  if (doubts.length === 0) return entry;
  const log = entry.log as LurdLog;
  const inside = doubts.find((doubt) => doubt.log.start >= log.start && doubt.log.start < log.end);
  const nearest = doubts.find(({ offset }) => offset > log.start) ?? doubts[0];
  const blamed = inside ?? (nearest && solves && !solves(log) ? nearest : undefined);
  if (blamed || !solves) return { ...entry, fault: blamed && faultOf(source, blamed) };
  const warnings = doubts.map(
    ({ text, offset }): Diagnostic => ({
      code: "maybe-moves",
      message: "this line may be moves, but was taken for a note, as the log solves the level without it",
      help: `if it is moves, correct it; ${NOTE_HELP}`,
      place: source.place(offset, text.length),
    }),
  );
  return { ...entry, warnings };
}

function faultOf(source: Source, { text, offset, log }: Doubt): GameError {
  const fault = orError(() => log.survey());
  if (fault instanceof GameError) return fault;
  return new GameError("syntax", "this line may be moves, or a title or a note", {
    place: source.place(offset, text.length),
    help: `if it is moves, write them below a line that says Solution; ${NOTE_HELP}`,
  });
}
