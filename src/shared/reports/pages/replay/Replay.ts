import type { Square } from "../../../engine/GameError.js";
import { sumOf } from "../../../engine/lists.js";
import { type Playable, Timeline } from "../../../engine/play/History.js";
import { lastFrames, MOST_FRAMES } from "../../../engine/Recorder.js";
import type { ReplayCodec } from "../../../engine/Referee.js";
import type { FrameKind, Recording, Result } from "../../../engine/Result.js";
import { figure } from "../../../engine/text/words.js";

/** A recording as a page shows it. */
export interface Replay extends Recording {
  /** The illegal move, and then the move that lost, as far as there are any. */
  readonly faults: readonly Fault[];
  /** The frame to show first. */
  readonly opensAt: number;
}

/** Where a game went wrong. */
export interface Fault {
  readonly frame: number;
  /** Such as "Move 10 of 14 is illegal". */
  readonly caption: string;
  /** The text of the button that shows it. */
  readonly button: string;
  readonly squares: readonly Square[];
}

/** Past this many frames in one page, its logs get equal shares. */
const PAGE_FRAMES = 10_000_000;

/** The replays of one page. A result that has no recording gets none. */
export function replaysOf(codec: ReplayCodec, results: readonly (Result | undefined)[]): (Replay | undefined)[] {
  const recordings = results.flatMap((result) => result?.recording ?? []);
  const isOver = sumOf(recordings, ({ frames }) => frames.length) > PAGE_FRAMES;
  const most = isOver ? Math.floor(PAGE_FRAMES / recordings.length) : MOST_FRAMES;
  return results.map((result) => {
    if (!result?.recording) return undefined;
    const recording = { ...result.recording, ...lastFrames(codec, result.recording, most) };
    const faults = faultsOf(result, recording);
    // With no faulty move to show, an unfinished game opens at its end, which is what its message describes.
    const opensAt = faults[0]?.frame ?? (result.verdict === "unfinished" ? recording.frames.length : 0);
    return { ...recording, faults, opensAt };
  });
}

function faultsOf({ error, lost }: Result, { frames, total, skipped }: Recording): Fault[] {
  const nth = (move: number) => `${figure(move)} of ${figure(total)}`;
  const faults: Fault[] = [];
  if (error?.move)
    faults.push({
      frame: frames.length,
      caption: `Move ${nth(error.move)} is illegal`,
      button: "Show what went wrong",
      squares: error.squares ?? [],
    });
  if (lost && lost.move >= skipped) {
    const caption = lost.move > 0 ? `Lost ${lost.exact ? "at" : "by"} move ${nth(lost.move)}` : "Lost from the start";
    faults.push({ frame: lost.move - skipped, caption, button: "Show the move that lost", squares: lost.squares });
  }
  return faults;
}

/** How many clones a long log keeps. More would make scrubbing quicker, and a large board dearer. */
const KEYFRAMES = 200;

/** A recording, played through the engine, so that any frame can be had at once. */
export interface Playback<G> {
  /** For each frame, where its entry stands in the text. */
  readonly offsets: readonly number[];
  readonly lengths: readonly number[];
  /** The game at a frame, and if a move led there, the game before it. */
  at(frame: number): { game: G; before?: G };
}

/** Plays a recording. */
export function playback<G extends Playable<G, M>, M>(
  codec: ReplayCodec<G, M>,
  { start, offset: first, frames, kinds }: Recording,
): Playback<G> {
  const game = codec.readGame(start);
  const timeline = new Timeline<G, M>(game, Math.max(64, Math.ceil(frames.length / KEYFRAMES)));
  const [offsets, lengths] = [[first], [0]];
  let offset = first;
  for (const kind of frames) {
    const [entry, distance, length] = kinds[kind] as FrameKind;
    offset += distance;
    offsets.push(offset);
    lengths.push(length);
    timeline.add(game, entry === null ? undefined : codec.playEntry(game, entry));
  }
  return {
    offsets,
    lengths,
    at: (frame) => ({ game: timeline.at(frame), before: timeline.moves[frame - 1] && timeline.at(frame - 1) }),
  };
}
