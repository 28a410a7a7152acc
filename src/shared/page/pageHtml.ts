import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Puzzle } from "../core/Puzzle.js";
import type { ReplayCodec } from "../core/Referee.js";
import { writeJson } from "../reports/json.js";
import { Review } from "./dashboard/Review.js";
import { type Content, type Markup, tag } from "./markup.js";
import type { PageData } from "./PageData.js";
import { replaysOf } from "./replay/Replay.js";
import { replayMarkup } from "./replay/replayMarkup.js";

/** What the build made for one kind of page. */
export interface PageCode {
  readonly script: string;
  readonly style: string;
}

/** One self-contained page. Its policy lets it fetch nothing. */
export function pageHtml({ title: game, codec }: Puzzle, page: PageData, { script, style }: PageCode): string {
  const { caption, main, data } = partsOf(page, codec);
  const header = tag("header", {}, tag("h1", {}, page.title), tag("p", {}, `${game} · ${caption}`));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
${tag("title", {}, `${page.title} · ${game}`).html}
<style>${style}</style>
<body>
${header.html}
${main.html}
<script id="data" type="application/json">${writeJson(data, 0).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</html>
`;
}

/** What is there with scripts off, and what the script is given. */
function partsOf(page: PageData, codec: ReplayCodec): { caption: string; main: Markup; data: unknown } {
  const needsScript = (text: string, rest?: Content) => tag("main", {}, tag("p", { class: "card" }, text), rest);
  switch (page.kind) {
    case "replay":
      return {
        caption: page.total === undefined ? "replay" : "feedback",
        main: replayMarkup(page),
        data: replaysOf(
          codec,
          page.logs.map(({ result }) => result),
        ),
      };
    case "play":
      return { caption: "play", main: needsScript("Playing needs JavaScript."), data: page };
    case "class":
      return {
        caption: "class marks",
        main: needsScript("The marks need JavaScript. They are also in grades.csv, beside this page.", {
          html: renderToString(h(Review, page.review)),
        }),
        data: page,
      };
  }
}
