import type { StartingBoard } from "../../core/Referee.js";
import type { Playable } from "../../play/Timeline.js";
import { badge, button, fill, html } from "../dom.js";
import type { ReplayPage } from "../PageData.js";
import type { PageGame } from "../PageGame.js";
import { player } from "./player.js";
import { record } from "./Recording.js";

/** Fills `main` with the replays, and a list of them if there are several. It opens at the first that is not solved. */
export function showReplays<L extends StartingBoard, G extends Playable<G, M>, M>(
  main: HTMLElement,
  page: ReplayPage,
  game: PageGame<L, G, M>,
): void {
  const items = page.files.flatMap((file) => file.logs.map((log) => ({ file, log })));
  const view = html("div", { class: "view" });
  let leaving = new AbortController();

  const open = (index: number) => {
    const { file, log } = items[index] as (typeof items)[number];
    leaving.abort();
    leaving = new AbortController();
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    choices[index]?.setAttribute("aria-current", "true");

    const recording = record(game.referee, file, log);
    const parts = recording && player(recording, game.drawing(recording.gameAt(0)), game.counts, leaving.signal);
    const heading = html(
      "h2",
      {},
      badge(log.status),
      html("span", {}, log.name),
      log.score && html("span", { class: "score" }, log.score),
    );
    fill(view, [
      html(
        "section",
        { class: `card verdict is-${log.status}` },
        heading,
        log.outcome.map((line) => html("p", {}, line)),
      ),
      parts &&
        html(
          "div",
          { class: "split" },
          parts.stage,
          html("section", { class: "card side" }, html("h3", {}, "Log"), parts.log),
        ),
      log.details &&
        html(
          "section",
          { class: "card" },
          html("h3", {}, "What the checker says"),
          html("pre", { class: "details", tabindex: 0 }, log.details),
        ),
    ]);
    parts?.start();
  };

  const choices = items.map(({ log }, index) =>
    button(
      [
        html("span", { class: "name" }, log.name),
        badge(log.status),
        log.score && html("span", { class: "muted" }, log.score),
      ],
      () => open(index),
    ),
  );
  const list = html("nav", { class: "card list", "aria-label": "Logs" }, choices);
  const hasList = items.length > 1;
  fill(main, [
    ...page.notes.map((note) => html("p", { class: "note" }, note)),
    html("div", { class: hasList && "with-list" }, hasList && list, view),
  ]);

  const first = Math.max(
    0,
    items.findIndex(({ log }) => log.status !== "solved"),
  );
  open(first);
  list.scrollTop = (choices[first]?.offsetTop ?? 0) - list.clientHeight / 2;
}
