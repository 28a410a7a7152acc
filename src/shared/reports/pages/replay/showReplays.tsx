import type { Playable } from "../../../engine/play/History.js";
import { figure } from "../../../engine/text/words.js";
import { logMatches, pageData, setFragment } from "../browser.js";
import type { ReplayGame } from "./Player.js";
import { Player } from "./Player.js";
import type { Replay } from "./Replay.js";
import "../shell.css";
import "../board.css";
import "./replay.css";
import { render } from "preact";
import { useState } from "preact/hooks";

/** A longer list of logs can be searched. */
const SHORT_LIST = 8;

/** Brings to life what `Logs` wrote: it shows one log at a time, with its player. */
export function showReplays<G extends Playable<G, M>, M>(game: ReplayGame<G, M>): void {
  const replays = pageData<(Replay | null)[]>();
  const articles = [...document.querySelectorAll("article")];
  const links = [...document.querySelectorAll<HTMLElement>("nav a")];
  const list = document.querySelector<HTMLElement>("nav ul");
  const partOf = (index: number, name: string) => articles[index]?.querySelector(name) as Element;
  let shown = -1;

  const open = (index: number) => {
    if (shown >= 0) render(null, partOf(shown, ".player"));
    for (const element of [articles[shown], links[shown]]) element?.removeAttribute("aria-current");
    shown = index;
    for (const element of [articles[index], links[index]]) element?.setAttribute("aria-current", "true");
    // The whole list is one stop for Tab, and the arrows move within it.
    for (const link of links) link.tabIndex = link === links[index] ? 0 : -1;
    const replay = replays[index];
    articles[index]?.classList.toggle("has-player", Boolean(replay));
    if (replay)
      render(<Player game={game} replay={replay} faultsIn={partOf(index, ".faults")} />, partOf(index, ".player"));
  };
  const openAddress = () => {
    const indexOf = (id: string | undefined) => articles.findIndex((article) => article.id === id);
    const asked = indexOf(location.hash.slice(1));
    open(asked < 0 ? indexOf(document.querySelector("main")?.dataset.first) : asked);
    const { offsetTop = 0, offsetHeight = 0 } = links[shown] ?? {};
    list?.scrollTo(0, offsetTop + (offsetHeight - list.clientHeight) / 2);
  };

  for (const [index, link] of links.entries()) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      setFragment(articles[index]?.id ?? "");
      open(index);
    });
  }
  list?.addEventListener("keydown", (event) => {
    const visible = links.filter(({ hidden }) => !hidden);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = visible[visible.indexOf(event.target as HTMLElement) + step];
    next?.focus();
    next?.click();
  });
  if (links.length > SHORT_LIST) render(<Search links={links} />, document.querySelector("nav .search") as Element);
  document.body.classList.add("scripted");
  addEventListener("hashchange", openAddress);
  openAddress();
}

/** Hides the links that lack the words typed, in their name or their status. Enter opens the first that is left. */
function Search({ links }: { links: readonly HTMLElement[] }) {
  const [count, setCount] = useState(links.length);
  const filter = (typed: string) => {
    const matches = logMatches(
      typed,
      links.map(({ textContent }) => textContent ?? ""),
    );
    for (const [index, link] of links.entries()) link.hidden = !matches[index];
    setCount(matches.filter(Boolean).length);
  };
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent) => {
    const first = key === "Enter" ? links.find(({ hidden }) => !hidden) : undefined;
    first?.click();
    if (first) (currentTarget as HTMLElement).blur();
  };
  return (
    <>
      <input
        type="search"
        placeholder="Name or status"
        aria-label="Search the logs"
        onInput={({ currentTarget }) => filter(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <span class="muted" role="status">
        {count > 0 ? figure(count) : "no log"}
      </span>
    </>
  );
}
