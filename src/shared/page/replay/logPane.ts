import { fill, html } from "../dom.js";
import type { Playback } from "./Playback.js";
import type { Replay } from "./Replay.js";

/** How many characters either side of the current move are in the page. A long log is never there whole. */
const WINDOW = 900;

/** The log's text with the current move marked. A click on a move calls `onPick` with its frame. */
export function logPane(
  { text, faults }: Replay,
  { offsets, lengths }: Playback<unknown>,
  onPick: (frame: number) => void,
) {
  const element = html("pre", { class: "log", tabindex: 0, role: "group", "aria-label": "The log" });
  // In a run-length log many frames share one letter, which stands for the first of them.
  const frameAt = new Map<number, number>();
  for (let frame = offsets.length - 1; frame > 0; frame--) frameAt.set(offsets[frame] as number, frame);
  const faultsAt = faults.flatMap(({ frame }) => (frame > 0 ? offsets[frame] : []));
  const spans = new Map<number, HTMLElement>();
  let shown = { from: -1, to: -1 };
  let marked: HTMLElement | undefined;

  const render = (around: number) => {
    const from = Math.max(0, around - WINDOW);
    // The text shown begins with a whole line, unless lines are very long.
    const lineStart = from + text.slice(from, around - WINDOW / 2).search(/(?<=[\r\n])[^\r\n]|$/);
    shown = { from: from === 0 ? 0 : lineStart, to: Math.min(text.length, around + WINDOW) };
    spans.clear();
    const parts: (Node | string)[] = [shown.from > 0 ? "…\n" : ""];
    const plain = (from: number, to: number) => parts.push(text.slice(from, to).replace(/\r\n?/g, "\n"));
    let copied = shown.from;
    for (let at = copied; at < shown.to; at++) {
      const frame = frameAt.get(at);
      if (frame === undefined) continue;
      plain(copied, at);
      copied = at + (lengths[frame] as number);
      const span = html(
        "span",
        { "data-frame": frame, class: faultsAt.includes(at) && "is-fault" },
        text.slice(at, copied),
      );
      spans.set(at, span);
      parts.push(span);
    }
    plain(copied, shown.to);
    fill(element, [...parts, shown.to < text.length && "…"]);
  };

  element.addEventListener("click", ({ target }) => {
    const frame = (target as HTMLElement).dataset.frame;
    if (frame) onPick(Number(frame));
  });

  const show = (frame: number) => {
    const offset = offsets[frame] as number;
    const margin = WINDOW / 4;
    const isInside =
      (shown.from === 0 || offset >= shown.from + margin) && (shown.to === text.length || offset < shown.to - margin);
    if (!isInside) render(offset);
    marked?.removeAttribute("aria-current");
    marked = frame > 0 ? spans.get(offset) : undefined;
    marked?.setAttribute("aria-current", "step");
    element.scrollTop = (marked?.offsetTop ?? 0) - element.clientHeight / 2;
  };
  return { element, show };
}
