import type { StartingBoard } from "../core/Referee.js";
import { Source } from "../core/Source.js";
import type { Playable } from "../play/Timeline.js";
import { showClass } from "./dashboard/classPage.js";
import { html } from "./dom.js";
import type { PageData } from "./PageData.js";
import type { PageGame } from "./PageGame.js";
import { showReplays } from "./replay/replayPage.js";
import shellStyle from "./shell.css";
import viewStyle from "./views.css";

const KINDS = { replay: "replay", play: "play", class: "class marks" };

/** Builds whichever page the document's data asks for. `style` is for the game's drawing. */
export function showPage<L extends StartingBoard, G extends Playable<G, M>, M>(
  name: string,
  style: string,
  game: PageGame<L, G, M>,
): void {
  const page = JSON.parse(document.getElementById("data")?.textContent ?? "") as PageData;
  const main = html("main");
  document.title = `${page.title} · ${name}`;
  document.head.append(html("style", {}, shellStyle, viewStyle, style));
  document.body.append(
    html("header", {}, html("p", {}, `${name} · ${KINDS[page.kind]}`), html("h1", {}, page.title)),
    main,
  );

  if (page.kind === "replay") showReplays(main, page, game);
  else if (page.kind === "class") showClass(main, page);
  else main.append(game.play(game.referee.readBoard(new Source("board", page.board)), page));
}
