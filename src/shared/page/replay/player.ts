import type { Playable } from "../../play/Timeline.js";
import { figure } from "../../text/words.js";
import { button, fill, html, icon, isTyping, keyHelp } from "../dom.js";
import type { PageGame } from "../PageGame.js";
import { logPane } from "./logPane.js";
import { playback } from "./Playback.js";
import type { Fault, Replay } from "./Replay.js";

/** In moves a second. A screen shows no more than the last, and Play leaves no move out. */
const SPEEDS = [1, 2, 5, 10, 25, 60];

/** The last one chosen, which holds for the page's other logs. */
let speed = 5;

/** The board, the controls and the log of one replay. It listens to the keys until `leaving` aborts. */
export function player<G extends Playable<G, M>, M>(pageGame: PageGame<G, M>, recording: Replay, leaving: AbortSignal) {
  const { skipped, total, faults } = recording;
  const frames = playback(pageGame.codec, recording);
  const drawing = pageGame.drawing(frames.at(0).game);
  const last = recording.frames.length;
  const slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Position in the log" });
  const position = html("strong", { class: "position" });
  const tally = html("span", { class: "muted" });
  const toggle = button([], () => (timer ? pause() : play()), { class: "primary" });
  const log = logPane(recording, frames, (frame) => jump(frame));
  const speeds = html(
    "select",
    { "aria-label": "Speed" },
    SPEEDS.map((value) => html("option", { value, selected: value === speed }, `${value} a second`)),
  );
  let current = 0;
  let timer: ReturnType<typeof setInterval> | undefined;

  const show = (frame: number) => {
    current = Math.max(0, Math.min(frame, last));
    const here = faults.find(({ frame }) => frame === current);
    const { game, before } = frames.at(current);
    drawing.draw({ game, before, marks: here?.squares });
    log.show(current);
    slider.value = String(current);
    const remark = recording.kinds[recording.frames[current - 1] ?? -1]?.[3] ? ": blocked, and skipped" : "";
    position.textContent = here?.caption ?? `Move ${figure(skipped + current)} of ${figure(total)}${remark}`;
    position.classList.toggle("is-fault", here !== undefined);
    slider.setAttribute("aria-valuetext", position.textContent);
    tally.textContent = skipped > 0 ? `the first ${figure(skipped)} are left out` : pageGame.tally(game);
  };
  const pause = () => {
    clearInterval(timer);
    timer = undefined;
    fill(toggle, [icon("play"), "Play"]);
    stage.style.removeProperty("--glide");
  };
  const play = () => {
    if (current === last) show(0);
    clearInterval(timer);
    fill(toggle, [icon("pause"), "Pause"]);
    stage.style.setProperty("--glide", `${Math.min(0.3, 0.7 / speed)}s`);
    timer = setInterval(() => {
      show(current + 1);
      if (current === last) pause();
    }, 1000 / speed);
  };
  const jump = (frame: number) => {
    pause();
    show(frame);
  };

  // Home, End and the page keys are left to scroll the page, or to move the slider while it has the focus.
  const onKey = (event: KeyboardEvent) => {
    const { key, shiftKey, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || isTyping(event)) return;
    if (key === "ArrowLeft") jump(shiftKey ? 0 : current - 1);
    else if (key === "ArrowRight") jump(shiftKey ? last : current + 1);
    else if (key === " " && !(target instanceof HTMLButtonElement || target === speeds)) toggle.click();
    else if (!drawing.zoomBy(key)) return;
    event.preventDefault();
  };
  document.addEventListener("keydown", onKey, { signal: leaving });
  leaving.addEventListener("abort", pause);
  slider.addEventListener("input", () => jump(Number(slider.value)));
  speeds.addEventListener("change", () => {
    speed = Number(speeds.value);
    if (timer) play();
  });

  const control = (name: "start" | "back" | "forward" | "end", text: string, frame: () => number) =>
    button(icon(name), () => jump(frame()), { "aria-label": text, title: text });
  const stage = html(
    "section",
    { class: "card stage" },
    drawing.element,
    html("p", { class: "tally" }, position, tally),
    slider,
    html(
      "div",
      { class: "toolbar" },
      speeds,
      html(
        "div",
        { class: "transport" },
        control("start", "To the start", () => 0),
        control("back", "Previous move", () => current - 1),
        toggle,
        control("forward", "Next move", () => current + 1),
        control("end", "To the end", () => last),
      ),
      drawing.zoom,
    ),
    keyHelp([
      ["← →", "one move"],
      ["Shift + ← →", "start or end"],
      ["Space", "play or pause"],
      ["+ −", "zoom"],
    ]),
  );
  const showFault = ({ frame }: Fault) => {
    jump(frame);
    // On a phone the log is below the board, which may have scrolled out of sight.
    stage.scrollIntoView({ block: "nearest" });
    drawing.element.scrollIntoView({ block: "nearest" });
  };
  const links = faults.map((fault, index) =>
    button(index === 0 ? "Show what went wrong" : "Show the move that lost", () => showFault(fault), { class: "link" }),
  );
  const heading = html("h3", {}, html("span", {}, "Log"), links);
  return {
    stage,
    side: html("section", { class: "card side" }, heading, log.element),
    /** Call it once the elements are in the page, as the log scrolls by their size. */
    start: () => jump(recording.opensAt),
  };
}
