import { fill, html } from "../dom.js";
import type { Recording } from "./Recording.js";

/** How many characters either side of the current move are in the page. A long log is never there whole. */
const WINDOW = 700;

/** The log's text with the current move marked. A click on a move calls `onPick` with its frame. */
export function logPane({ text, offsets, lengths, error }: Recording<unknown>, onPick: (frame: number) => void) {
  const element = html("pre", { class: "log", tabindex: 0, role: "group", "aria-label": "The log" });
  // In a run-length log many frames share one letter, which stands for the first of them.
  const frameAt = new Map<number, number>();
  for (let frame = offsets.length - 1; frame > 0; frame--) frameAt.set(offsets[frame] as number, frame);
  const first = offsets.reduce((least, offset) => Math.min(least, offset));
  const last = offsets.reduce((most, offset) => Math.max(most, offset));
  const end = last + text.slice(last).search(/\n\s*\n|$/);
  const spans = new Map<number, HTMLElement>();
  let shown = { from: -1, to: -1 };
  let marked: HTMLElement | undefined;

  const render = (around: number) => {
    const from = Math.max(first, around - WINDOW);
    const lineStart = from + text.slice(from, around).search(/(?<=[\r\n])[^\r\n]|$/);
    shown = { from: from === first || lineStart === around ? from : lineStart, to: Math.min(end, around + WINDOW) };
    spans.clear();
    const parts: (Node | string)[] = [shown.from > first ? "…\n" : ""];
    const plain = (from: number, to: number) => parts.push(text.slice(from, to).replace(/\r\n?/g, "\n"));
    let copied = shown.from;
    for (let at = copied; at < shown.to; at++) {
      const frame = frameAt.get(at);
      if (frame === undefined) continue;
      plain(copied, at);
      copied = at + (lengths[frame] as number);
      const span = html("span", { "data-frame": frame }, text.slice(at, copied));
      spans.set(at, span);
      parts.push(span);
    }
    plain(copied, shown.to);
    fill(element, [...parts, shown.to < end && "…"]);
  };

  element.addEventListener("click", ({ target }) => {
    const frame = (target as HTMLElement).dataset.frame;
    if (frame) onPick(Number(frame));
  });

  const show = (frame: number) => {
    const offset = offsets[frame] as number;
    const margin = WINDOW / 4;
    const isInside =
      (shown.from === first || offset >= shown.from + margin) && (shown.to === end || offset < shown.to - margin);
    if (!isInside) render(offset);
    marked?.removeAttribute("aria-current");
    marked?.removeAttribute("class");
    marked = frame > 0 ? spans.get(offset) : undefined;
    marked?.setAttribute("aria-current", "step");
    marked?.classList.toggle("is-fault", error !== undefined && frame === offsets.length - 1);
    element.scrollTop = (marked?.offsetTop ?? 0) - element.clientHeight / 2;
  };
  return { element, show };
}
