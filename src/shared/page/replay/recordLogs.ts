import type { Puzzle } from "../../core/Puzzle.js";
import type { JudgeOptions, Moment } from "../../core/Referee.js";
import type { Result } from "../../core/Result.js";
import type { Shorthand } from "../../core/Shorthand.js";
import type { Source } from "../../core/Source.js";
import { lineAt } from "../../text/lines.js";
import { figure } from "../../text/words.js";
import type { Fault, FrameKind, Recording } from "./Recording.js";

/** A few bytes of run lengths can stand for any number of moves, so a log has this many frames at most. */
const LOG_FRAMES = 2_000_000;
/** Past this many in one file, its logs get equal shares. */
const FILE_FRAMES = 10_000_000;

/**
 * Judges a file again, with the same options, and records the logs that have a result here, by their index. One that was
 * never played gets no recording.
 */
export function recordLogs(
  { referee, shorthand }: Puzzle,
  source: Source,
  options: JudgeOptions,
  results: ReadonlyMap<number, Result>,
): Map<number, Recording> {
  const played = [...results].filter(([, { board }]) => board !== null);
  const frames = played.reduce((sum, [, { counts }]) => sum + Math.min(counts.moves, LOG_FRAMES), 0);
  const most = frames > FILE_FRAMES ? Math.floor(FILE_FRAMES / played.length) : LOG_FRAMES;
  const recorders = new Map(played.map(([index, result]) => [index, recorder(shorthand, source, result, most)]));
  const watch = (index: number) => recorders.get(index)?.watch;
  // The results have the move that lost already, so nothing is spent on finding it again.
  if (played.length > 0) referee.judge(source, { ...options, lostBudget: undefined, watch });
  return new Map([...recorders].map(([index, { finish }]) => [index, finish()]));
}

/** The readers share their moves, so each need be written only once. */
const written = new WeakMap<object, string>();

function entryOf(shorthand: Shorthand, { move, game }: Moment): string {
  if (!(move instanceof Object)) return shorthand.writeEntry(move, game);
  if (!written.has(move)) written.set(move, shorthand.writeEntry(move, game));
  return written.get(move) as string;
}

function recorder(shorthand: Shorthand, { text }: Source, result: Result, most: number) {
  const skipped = Math.max(0, result.counts.moves - most);
  const frames: number[] = [];
  const kinds: FrameKind[] = [];
  const kindsOf = new Map<string | null, Map<number, number>>();
  let first: Moment;
  let start = "";
  let seen = 0;
  let previous = 0;
  let furthest = 0;

  const addFrame = (entry: string | null, offset: number, length: number) => {
    const distance = offset - previous;
    const byDistance = kindsOf.get(entry) ?? new Map<number, number>();
    let index = byDistance.get(distance);
    if (index === undefined || kinds[index]?.[2] !== length) {
      index = kinds.push([entry, distance, length]) - 1;
      kindsOf.set(entry, byDistance.set(distance, index));
    }
    frames.push(index);
    previous = offset;
  };

  const watch = (moment: Moment) => {
    const { game, offset, length } = moment;
    if (seen === 0) [first, previous] = [moment, offset];
    if (seen === skipped) start = shorthand.writeGame(game);
    if (seen++ > skipped) addFrame(entryOf(shorthand, moment), offset, length);
    furthest = Math.max(furthest, offset + length);
  };

  const finish = (): Recording => {
    const illegal = result.verdict === "illegal" ? result.error : null;
    const { lost } = result;
    let total = seen - 1;
    let fault: Fault | undefined;
    if (illegal) {
      total = 0;
      first.eachEntry((offset, length) => {
        if (++total === seen) addFrame(null, offset, length);
        furthest = Math.max(furthest, offset + length);
      });
      const caption = `Move ${figure(seen)} of ${figure(total)} is illegal`;
      fault = { frame: frames.length, caption, squares: illegal.squares ?? [] };
    } else if (lost && lost.move >= skipped) {
      const caption =
        lost.move > 0
          ? `Lost ${lost.exact ? "at" : "by"} move ${figure(lost.move)} of ${figure(total)}`
          : "Lost from the start";
      fault = { frame: lost.move - skipped, caption, squares: lost.squares };
    }
    return {
      text: text.slice(first.offset, furthest) + lineAt(text, furthest).text,
      start,
      skipped,
      total,
      frames,
      kinds,
      fault,
      // What is said of an unfinished game is about its end.
      opensAt: fault?.frame ?? (result.verdict === "unfinished" ? frames.length : 0),
    };
  };
  return { watch, finish };
}
