import type { Moment, ReplayCodec } from "./Referee.js";
import type { FrameKind, Recording, Result } from "./Result.js";
import type { Span } from "./text/lines.js";
import { lineAt, lineStart } from "./text/lines.js";

/** A few bytes of run lengths can stand for any number of moves, so a recording has this many frames at most. */
export const MOST_FRAMES = 2_000_000;

/** Records a log as it is played. */
export class Recorder<G, M> {
  #recording: Recording & { frames: number[]; kinds: FrameKind[] };
  /** For each entry and distance, the index of the last kind that had them. */
  readonly #known = new Map<string | null, Map<number, number>>();
  /** The readers share their moves, so each need be written only once. */
  readonly #written = new Map<M, string>();
  #previous: number;

  /** The log is the `span` of a file's `text`. */
  constructor(
    private readonly codec: ReplayCodec<G, M>,
    text: string,
    { start, end }: Span,
  ) {
    this.#previous = lineStart(text, start);
    const own = text.slice(this.#previous, end) + lineAt(text, end).text;
    this.#recording = { text: own, start: "", offset: 0, skipped: 0, total: 0, frames: [], kinds: [] };
  }

  /** Takes each moment, the start first. */
  see({ game, move, offset, length, isBlocked = false }: Moment<G, M>): void {
    if (length === 0) {
      this.#recording = { ...this.#recording, start: this.codec.writeGame(game) };
      return;
    }
    const entry = (move && this.#written.get(move)) ?? this.codec.writeEntry(move, game);
    if (move && this.#written.size < 1000) this.#written.set(move, entry);
    this.#add(entry, offset, length, isBlocked);
    if (this.#recording.frames.length === 2 * MOST_FRAMES) this.#recording = this.#last(MOST_FRAMES);
  }

  /** The recording of a log that came to this result. If it is illegal, it has so many `entries` in all. */
  finish({ error }: Result, entries: () => number): Recording {
    if (error?.place) this.#add(null, error.place.offset, error.place.excerpt[1].length, false);
    const recording = this.#last(MOST_FRAMES);
    return { ...recording, total: error ? entries() : recording.skipped + recording.frames.length };
  }

  #add(entry: string | null, offset: number, length: number, isBlocked: boolean): void {
    const { frames, kinds } = this.#recording;
    const distance = offset - this.#previous;
    const byDistance = this.#known.get(entry) ?? new Map<number, number>();
    let index = byDistance.get(distance) ?? -1;
    if (kinds[index]?.[2] !== length || kinds[index]?.[3] !== isBlocked) {
      index = kinds.push([entry, distance, length, isBlocked]) - 1;
      this.#known.set(entry, byDistance.set(distance, index));
    }
    frames.push(index);
    this.#previous = offset;
  }

  #last(most: number) {
    return { ...this.#recording, ...lastFrames(this.codec, this.#recording, most) } as const;
  }
}

/** A recording of only the last so many frames. */
export function lastFrames<G, M>(codec: ReplayCodec<G, M>, recording: Recording, most: number) {
  const { frames, kinds, skipped } = recording;
  const cut = Math.max(0, frames.length - most);
  let { start, offset } = recording;
  const game = cut > 0 && codec.readGame(start);
  for (let frame = 0; game && frame < cut; frame++) {
    const [entry, distance] = kinds[frames[frame] as number] as FrameKind;
    codec.playEntry(game, entry as string);
    offset += distance;
  }
  if (game) start = codec.writeGame(game);
  return { start, offset, skipped: skipped + cut, frames: frames.slice(cut) };
}
