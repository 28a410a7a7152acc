import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Playback, Replay } from "./Replay.js";

/** How many characters either side of the current move are in the page. A long log is never there whole. */
const WINDOW = 900;

interface PaneProps {
  readonly replay: Replay;
  readonly playback: Playback<unknown>;
  readonly frame: number;
  onPick(frame: number): void;
}

/** The log's text with the current move marked. A click on a move goes to the position after it. */
export function LogPane({ replay: { text, faults }, playback: { offsets, lengths }, frame, onPick }: PaneProps) {
  const pane = useRef<HTMLPreElement>(null);
  // In `4r`, four frames share one letter, which stands for the last of them.
  const frameAt = useMemo(() => {
    const frames = new Map<number, number>();
    for (let one = offsets.length - 1; one > 0; one--)
      if (offsets[one + 1] !== offsets[one]) frames.set(offsets[one] as number, one);
    return frames;
  }, [offsets]);
  useLayoutEffect(() => {
    const element = pane.current as HTMLElement;
    element.scrollTop =
      (element.querySelector<HTMLElement>("[aria-current]")?.offsetTop ?? 0) - element.clientHeight / 2;
  }, [frame]);

  // The window moves in jumps, and begins with a whole line unless lines are very long.
  const current = offsets[frame] as number;
  const middle = current - (current % (WINDOW / 2));
  const start = Math.max(0, middle - WINDOW);
  const from = start && start + text.slice(start, middle - WINDOW / 2).search(/(?<=[\r\n])[^\r\n]|$/);
  const to = Math.min(text.length, middle + WINDOW);
  const parts: ComponentChildren[] = [];
  let copied = from;
  for (let at = from; at < to; at++) {
    const own = frameAt.get(at);
    if (own === undefined) continue;
    const [, plain = "", count = ""] = /^(.*?)(\d*)$/s.exec(text.slice(copied, at)) ?? [];
    copied = at + (lengths[own] as number);
    const isFault = faults.some((fault) => fault.frame > 0 && offsets[fault.frame] === at);
    parts.push(
      plain.replace(/\r\n?/g, "\n"),
      // biome-ignore lint/a11y: the arrow keys do what a click does
      <span
        class={isFault ? "is-fault" : undefined}
        aria-current={frame > 0 && at === current ? "step" : undefined}
        onClick={() => onPick(own)}
      >
        {count + text.slice(at, copied)}
      </span>,
    );
  }
  return (
    <pre ref={pane} class="log">
      {from > 0 && "…\n"}
      {parts}
      {text.slice(copied, to).replace(/\r\n?/g, "\n")}
      {to < text.length && "…"}
    </pre>
  );
}
