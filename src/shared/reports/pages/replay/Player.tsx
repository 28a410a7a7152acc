import { type ComponentType, render } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Playable } from "../../../engine/play/History.js";
import type { ReplayCodec } from "../../../engine/Referee.js";
import { figure } from "../../../engine/text/words.js";
import type { Scene } from "../BoardFrame.js";
import { useZoom, ZoomButtons } from "../BoardFrame.js";
import { isForOthers } from "../browser.js";
import { Button, Keys, useKeys } from "../controls.js";
import { LogPane } from "./LogPane.js";
import type { Fault, Replay } from "./Replay.js";
import { playback } from "./Replay.js";

/** What a game brings to a replay. */
export interface ReplayGame<G, M> {
  readonly codec: ReplayCodec<G, M>;
  readonly Board: ComponentType<Scene<G>>;
  /** How the game stands, in a few words. */
  tally(game: G): string;
}

/** In moves a second. A screen shows no more than the last, and Play leaves no move out. */
const SPEEDS = [1, 2, 5, 10, 25, 60];
const KEYS = [
  ["← →", "one move"],
  ["Shift + ← →", "start or end"],
  ["Space", "play or pause"],
  ["+ −", "zoom"],
] as const;

/** The last speed that was chosen, which holds for the page's other logs. */
let lastSpeed = 5;

interface PlayerProps<G, M> {
  readonly game: ReplayGame<G, M>;
  readonly replay: Replay;
  /** Where the buttons that show its faults go. */
  readonly faultsIn: Element;
}

/** The board, the controls and the log of one replay. */
export function Player<G extends Playable<G, M>, M>({
  game: { codec, Board, tally },
  replay,
  faultsIn,
}: PlayerProps<G, M>) {
  const { skipped, total, faults, frames, kinds } = replay;
  const last = frames.length;
  const positions = useMemo(() => playback(codec, replay), [codec, replay]);
  const stage = useRef<HTMLElement>(null);
  const zoom = useZoom();
  const [speed, setSpeed] = useState(lastSpeed);
  const [{ frame, isPlaying }, setState] = useState({ frame: replay.opensAt, isPlaying: false });
  const jump = (to: (from: number) => number) =>
    setState(({ frame }) => ({ frame: Math.max(0, Math.min(to(frame), last)), isPlaying: false }));
  const toggle = () => setState({ frame: frame === last && !isPlaying ? 0 : frame, isPlaying: !isPlaying && last > 0 });

  useLayoutEffect(() => {
    const next = () => setState(({ frame }) => ({ frame: Math.min(frame + 1, last), isPlaying: frame + 1 < last }));
    const timer = isPlaying ? setInterval(next, 1000 / speed) : undefined;
    return () => clearInterval(timer);
  }, [isPlaying, speed, last]);
  // Home, End and the page keys are left to scroll the page, or to move the slider while it has the focus.
  useKeys((event) => {
    const { key, shiftKey, target } = event;
    const isOnControl = target instanceof HTMLButtonElement || target instanceof HTMLSelectElement;
    if (isForOthers(event)) return false;
    if (key === "ArrowLeft") jump((from) => (shiftKey ? 0 : from - 1));
    else if (key === "ArrowRight") jump((from) => (shiftKey ? last : from + 1));
    else if (key === " " && !isOnControl) toggle();
    else return false;
    return true;
  });
  useLayoutEffect(() => {
    const show = ({ frame }: Fault) => {
      jump(() => frame);
      stage.current?.querySelector(".frame")?.scrollIntoView({ block: "nearest" });
    };
    const buttons = faults.map((fault) => (
      <Button class="link" onPress={() => show(fault)}>
        {fault.button}
      </Button>
    ));
    render(buttons, faultsIn);
    return () => render(null, faultsIn);
  }, []);

  const pick = (to: number) => {
    jump(() => to);
    // On a phone the log is below the board, which may have scrolled out of sight.
    stage.current?.parentElement?.scrollIntoView({ block: "nearest" });
  };
  const { game, before } = positions.at(frame);
  const fault = faults.find((one) => one.frame === frame);
  const remark = kinds[frames[frame - 1] ?? -1]?.[3] ? ": blocked, and skipped" : "";
  const caption = fault?.caption ?? `Move ${figure(skipped + frame)} of ${figure(total)}${remark}`;
  const onSpeed = (chosen: number) => {
    lastSpeed = chosen;
    setSpeed(chosen);
  };
  return (
    <>
      <section ref={stage} class="card stage" style={isPlaying ? `--glide: ${Math.min(0.3, 0.7 / speed)}s` : undefined}>
        <Board game={game} before={before} marks={fault?.squares} zoom={zoom} />
        <p class="tally">
          <strong class={fault ? "position is-fault" : "position"}>{caption}</strong>
          <span class="muted">{skipped > 0 ? `the first ${figure(skipped)} are left out` : tally(game)}</span>
        </p>
        <input
          type="range"
          max={last}
          value={frame}
          aria-label="Position in the log"
          aria-valuetext={caption}
          onInput={({ currentTarget: { value } }) => jump(() => Number(value))}
        />
        <div class="toolbar">
          <select
            aria-label="Speed"
            value={speed}
            onChange={({ currentTarget }) => onSpeed(Number(currentTarget.value))}
          >
            {SPEEDS.map((value) => (
              <option value={value}>{value} a second</option>
            ))}
          </select>
          <div class="transport">
            <Button icon="start" label="To the start" onPress={() => jump(() => 0)} />
            <Button icon="back" label="Previous move" onPress={() => jump((from) => from - 1)} />
            <Button icon={isPlaying ? "pause" : "play"} class="primary" onPress={toggle}>
              {isPlaying ? "Pause" : "Play"}
            </Button>
            <Button icon="forward" label="Next move" onPress={() => jump((from) => from + 1)} />
            <Button icon="end" label="To the end" onPress={() => jump(() => last)} />
          </div>
          <ZoomButtons zoom={zoom} />
        </div>
        <Keys keys={KEYS} />
      </section>
      <section class="card side">
        <h3>Log</h3>
        <LogPane replay={replay} playback={positions} frame={frame} onPick={pick} />
      </section>
    </>
  );
}
