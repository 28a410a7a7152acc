import { type ComponentChildren, Fragment, h } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Puzzle } from "../../engine/Puzzle.js";
import type { ReplayCodec } from "../../engine/Referee.js";
import { UNPRINTABLE, unicodeEscape } from "../../engine/text/printable.js";
import { writeJson } from "../json.js";
import type { PageData } from "./PageData.js";
import { Logs } from "./replay/Logs.js";
import { replaysOf } from "./replay/Replay.js";

/** What the build made for one kind of page. */
export interface PageCode {
  readonly script: string;
  readonly style: string;
}

/** One self-contained page. Its policy lets it fetch nothing. */
export function pageHtml({ title: game, codec }: Puzzle, page: PageData, { script, style }: PageCode): string {
  const { caption, main, data } = partsOf(page, codec);
  const header = (
    <header>
      <h1>{page.title}</h1>
      <p>{`${game} · ${caption}`}</p>
    </header>
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
${htmlOf(<title>{`${page.title} · ${game}`}</title>)}
<style>${style}</style>
<body>
${htmlOf([header, main])}
<script id="data" type="application/json">${writeJson(data, 0).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</html>
`;
}

/** Control characters in users' text are shown as escapes. */
function htmlOf(content: ComponentChildren): string {
  const html = renderToString(h(Fragment, null, content));
  return html.replace(/[^ -~\n\t]+/g, (text) => text.replace(UNPRINTABLE, unicodeEscape));
}

/** What is there with scripts off, and what the script is given. */
function partsOf(page: PageData, codec: ReplayCodec): { caption: string; main: ComponentChildren; data: unknown } {
  const needsScript = (text: string) => <p class="card">{text}</p>;
  switch (page.kind) {
    case "replay": {
      const results = page.logs.map(({ result }) => result);
      const caption = page.total === undefined ? "replay" : "feedback";
      return { caption, main: <Logs {...page} />, data: replaysOf(codec, results) };
    }
    case "play":
      return { caption: "play", main: <main>{needsScript("Playing needs JavaScript.")}</main>, data: page };
    case "class": {
      const note = needsScript("The marks need JavaScript. They are also in grades.csv, beside this page.");
      return { caption: "class marks", main: <main>{[note, page.unscripted]}</main>, data: page.data };
    }
  }
}
