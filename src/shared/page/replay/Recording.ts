import type { Diagnostic } from "../../core/Diagnostic.js";
import type { Referee, StartingBoard } from "../../core/Referee.js";
import { Source } from "../../core/Source.js";
import { type Playable, Timeline } from "../../play/Timeline.js";
import type { ReplayFile, ReplayLog } from "../PageData.js";

/** Of a longer log, only the end can be watched. */
const MAX_FRAMES = 2_000_000;
/** How many clones a long log keeps. More would make scrubbing quicker, and a large board dearer. */
const KEYFRAMES = 200;

/**
 * A log, played by the engine and ready to be watched. Frame 0 is the start, and an illegal move has a frame of its
 * own.
 */
export interface Recording<G> {
  readonly text: string;
  /** How many moves come before frame 0. */
  readonly skipped: number;
  /** For each frame, where its move stands in the text. */
  readonly offsets: readonly number[];
  readonly lengths: readonly number[];
  /** The illegal move of the last frame, if there is one. */
  readonly error: Diagnostic | undefined;
  gameAt(frame: number): G;
}

/** Judges the file again, watching one of its logs. */
export function record<L extends StartingBoard, G extends Playable<G, M>, M>(
  referee: Referee<L, G, M>,
  file: ReplayFile,
  log: ReplayLog,
): Recording<G> | undefined {
  if (log.moves === null) return undefined;
  const source = new Source("log", file.text);
  const reader = (text: string | undefined) =>
    text === undefined ? undefined : () => referee.readBoard(new Source("board", text));
  const skipped = Math.max(0, log.moves - MAX_FRAMES);
  const spacing = Math.max(64, Math.ceil((log.moves - skipped) / KEYFRAMES));
  const offsets: number[] = [];
  const lengths: number[] = [];
  let timeline: Timeline<G, M> | undefined;
  let seen = 0;

  const results = referee.judge(source, {
    board: reader(file.board),
    fallback: reader(file.fallback),
    level: file.level,
    rules: file.rules,
    watch: (index) =>
      index !== log.index
        ? undefined
        : ({ game, move, offset, length }) => {
            if (seen++ < skipped) return;
            if (timeline) timeline.add(game, move);
            else timeline = new Timeline(game, spacing);
            offsets.push(offset);
            lengths.push(length);
          },
  });
  const played = timeline;
  if (!played) return undefined;

  const error = results[log.index]?.error ?? undefined;
  if (error?.place) {
    offsets.push(error.place.offset);
    lengths.push(error.place.excerpt[1].length);
  }
  return {
    text: source.text,
    skipped,
    offsets,
    lengths,
    error,
    gameAt: (frame) => played.at(Math.min(frame, played.moves.length)),
  };
}
