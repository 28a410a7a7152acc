import type { Playable } from "../../play/Timeline.js";
import { figure } from "../../text/words.js";
import { html, pageData, setFragment } from "../dom.js";
import type { PageGame } from "../PageGame.js";
import { bestMatches } from "../searchTest.js";
import { player } from "./player.js";
import type { Replay } from "./Replay.js";
import "../shell.css";
import "../board.css";
import "./replay.css";

/** A longer list of logs can be searched. */
const SHORT_LIST = 8;

/** Brings to life what `replayMarkup` wrote: it shows one log at a time, with its player. */
export function showReplays<G extends Playable<G, M>, M>(game: PageGame<G, M>): void {
  const recordings = pageData<(Replay | null)[]>();
  const articles = [...document.querySelectorAll("article")];
  const links = [...document.querySelectorAll<HTMLElement>("nav a")];
  let leaving = new AbortController();

  const open = (index: number) => {
    const [article, link, recording] = [articles[index], links[index], recordings[index]];
    leaving.abort();
    leaving = new AbortController();
    const parts = recording && player(game, recording, leaving.signal);
    for (const element of [article, link]) element?.setAttribute("aria-current", "true");
    article?.classList.toggle("has-player", Boolean(parts));
    if (parts) {
      article?.firstElementChild?.after(parts.stage);
      article?.append(parts.side);
      parts.start();
    }
    leaving.signal.addEventListener("abort", () => {
      for (const element of [article, link]) element?.removeAttribute("aria-current");
      parts?.stage.remove();
      parts?.side.remove();
    });
  };

  links.forEach((link, index) => {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      setFragment(articles[index]?.id ?? "");
      open(index);
    });
  });
  const list = document.querySelector("nav ul");
  if (links.length > SHORT_LIST) list?.before(searchBox(links));

  const indexOf = (id: string | undefined) => articles.findIndex((article) => article.id === id);
  const asked = indexOf(location.hash.slice(1));
  const first = asked < 0 ? indexOf(document.querySelector("main")?.dataset.first) : asked;
  document.body.classList.add("scripted");
  open(first);
  list?.scrollTo(0, (links[first]?.offsetTop ?? 0) - list.clientHeight / 2 + (links[first]?.offsetHeight ?? 0) / 2);
}

/** Hides the links that lack the words typed, in their name or their status. Enter opens the first that is left. */
function searchBox(links: readonly HTMLElement[]): HTMLElement {
  const input = html("input", { type: "search", placeholder: "Name or status", "aria-label": "Search the logs" });
  const count = html("span", { class: "muted", role: "status" }, figure(links.length));
  input.addEventListener("input", () => {
    const matches = bestMatches(
      input.value,
      links.map(({ textContent }) => textContent ?? ""),
    );
    for (const [index, link] of links.entries()) link.hidden = !matches[index];
    count.textContent = figure(links.filter(({ hidden }) => !hidden).length);
  });
  input.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    links.find(({ hidden }) => !hidden)?.click();
    input.blur();
  });
  return html("div", { class: "search" }, input, count);
}
