import { type Playable, Timeline } from "../../../engine/play/Timeline.js";
import type { ReplayCodec } from "../../../engine/Referee.js";
import type { FrameKind, Recording } from "../../../engine/Result.js";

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
