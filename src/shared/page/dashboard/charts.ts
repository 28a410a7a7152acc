import { figure } from "../../text/words.js";
import { html } from "../dom.js";

/** A label and how many it stands for. */
export type Bar = readonly [label: string, count: number];

/** Upright bars, each with its count above and its label below. */
export function columnChart(bars: readonly Bar[], description: string): HTMLElement {
  const most = Math.max(1, ...bars.map(([, count]) => count));
  const columns = bars.map(([label, count]) =>
    html(
      "li",
      {},
      html("span", { class: "count" }, count > 0 ? figure(count) : ""),
      html("span", { class: "bar", style: `height: ${(6 * count) / most}rem` }),
      html("span", { class: "label" }, label),
    ),
  );
  return html("ol", { class: "columns", "aria-label": description }, columns);
}

/** Level bars, each against `whole`. */
export function rowChart(bars: readonly Bar[], whole: number): HTMLElement {
  const rows = bars.map(([label, count]) =>
    html(
      "li",
      {},
      html("span", {}, label),
      html("span", { class: "track" }, html("span", { class: "bar", style: `width: ${(100 * count) / whole}%` })),
      html("span", { class: "count" }, figure(count)),
    ),
  );
  return html("ul", { class: "rows" }, rows);
}
