import { figure } from "../../text/words.js";
import { button, fill, html, icon, keyHelp } from "../dom.js";
import type { Drawing } from "../PageGame.js";
import { logPane } from "./logPane.js";
import type { Recording } from "./Recording.js";

const TICK_MILLISECONDS = 220;
/** However long a log is, playing it takes no more ticks than this. */
const MAX_TICKS = 600;

/** The board, the controls and the log of one replay. It listens to the keys until `leaving` aborts. */
export function player<G>(
  recording: Recording<G>,
  drawing: Drawing<G>,
  counts: (game: G) => string,
  leaving: AbortSignal,
) {
  const last = recording.offsets.length - 1;
  const slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Position in the log" });
  const position = html("strong", { class: "position" });
  const tally = html("span", { class: "muted" });
  const toggle = button([], () => (timer ? pause() : play()), { class: "primary" });
  const log = logPane(recording, (frame) => jump(frame));
  let current = 0;
  let timer: ReturnType<typeof setInterval> | undefined;

  const show = (frame: number) => {
    current = Math.max(0, Math.min(frame, last));
    const fault = current === last ? recording.error : undefined;
    const game = recording.gameAt(current);
    drawing.draw(game, fault?.squares ?? []);
    log.show(current);
    slider.value = String(current);
    position.textContent = `Move ${figure(recording.skipped + current)} of ${figure(recording.skipped + last)}${fault ? " is illegal" : ""}`;
    slider.setAttribute("aria-valuetext", position.textContent);
    tally.textContent = counts(game);
  };
  const label = (name: "play" | "pause") => {
    fill(toggle, [icon(name), name === "play" ? "Play" : "Pause"]);
  };
  const pause = () => {
    clearInterval(timer);
    timer = undefined;
    label("play");
  };
  const play = () => {
    if (current === last) show(0);
    label("pause");
    timer = setInterval(() => {
      show(current + Math.ceil(last / MAX_TICKS));
      if (current === last) pause();
    }, TICK_MILLISECONDS);
  };
  const jump = (frame: number) => {
    pause();
    show(frame);
  };

  const stride = Math.max(10, Math.round(last / 20));
  const keys: Record<string, () => void> = {
    ArrowLeft: () => jump(current - 1),
    ArrowRight: () => jump(current + 1),
    PageUp: () => jump(current - stride),
    PageDown: () => jump(current + stride),
    Home: () => jump(0),
    End: () => jump(last),
    " ": () => toggle.click(),
  };
  const onKey = (event: KeyboardEvent) => {
    const isForButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!keys[event.key] || isForButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]?.();
  };
  document.addEventListener("keydown", onKey, { signal: leaving });
  leaving.addEventListener("abort", pause);
  slider.addEventListener("input", () => jump(Number(slider.value)));

  const control = (name: "start" | "back" | "forward" | "end", text: string, key: string) =>
    button(icon(name), () => keys[key]?.(), { "aria-label": text, title: text });
  const controls = html(
    "div",
    { class: "controls" },
    control("start", "To the start", "Home"),
    control("back", "Previous move", "ArrowLeft"),
    toggle,
    control("forward", "Next move", "ArrowRight"),
    control("end", "To the end", "End"),
  );
  const stage = html(
    "section",
    { class: "card stage" },
    drawing.element,
    html("p", { class: "tally" }, position, tally),
    slider,
    controls,
    recording.skipped > 0 &&
      html(
        "p",
        { class: "muted" },
        `This log is very long: its first ${figure(recording.skipped)} moves are left out.`,
      ),
    keyHelp([
      ["← →", "step"],
      ["Space", "play or pause"],
      ["Home", "start"],
      ["End", "end"],
    ]),
  );
  /** Call it once the elements are in the page, as the log scrolls by their size. */
  const start = () => jump(recording.error ? last : 0);
  return { stage, log: log.element, start };
}
