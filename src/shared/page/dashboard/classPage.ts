import { rounded } from "../../core/rounded.js";
import { figure, plural } from "../../text/words.js";
import { fill, html } from "../dom.js";
import type { ClassPage, LevelSummary } from "../PageData.js";
import { type Bar, columnChart, rowChart } from "./charts.js";
import { classTable } from "./classTable.js";

/** Fills `main` with the dashboard. */
export function showClass(main: HTMLElement, page: ClassPage): void {
  const { students, review, maxScore } = page;
  const scores = students.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  const median = rounded(((scores[Math.floor(middle)] ?? 0) + (scores[Math.ceil(middle)] ?? 0)) / 2);
  const facts = [
    ["Students", figure(students.length)],
    ["Median mark", scores.length > 0 ? `${median}/${maxScore}` : "none"],
    ["Late", figure(students.filter(({ late }) => late).length)],
    ["No mark yet", figure(students.length - scores.length)],
  ];
  const tenthOf = (score: number) => Math.min(9, Math.floor(rounded((100 * score) / (maxScore || 1)) / 10));
  const spread = Array.from(
    { length: 10 },
    (_, tenth): Bar => [`${10 * tenth}+`, scores.filter((score) => tenthOf(score) === tenth).length],
  );
  const doubts = review.map(({ id, reason }) => html("li", {}, id !== null && html("strong", {}, `${id}: `), reason));

  fill(main, [
    html(
      "div",
      { class: "overview" },
      html(
        "dl",
        { class: "card facts" },
        facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
      ),
      html(
        "section",
        { class: "card" },
        html("h2", {}, "Spread of marks, in percent"),
        columnChart(spread, "Students in each tenth of the marks"),
      ),
    ),
    review.length > 0 &&
      html(
        "section",
        { class: "card verdict is-review" },
        html("h2", {}, "To review"),
        html("ul", { class: "doubts" }, doubts),
      ),
    html(
      "div",
      { class: "levels" },
      page.levels.map((level) => levelCard(level, page)),
    ),
    classTable(page),
  ]);
}

function levelCard(
  { name, par, solved, lengths, errors, identical }: LevelSummary,
  { students, unit }: ClassPage,
): HTMLElement {
  const base = par ?? lengths[0]?.[0] ?? 0;
  const between = (low: number, high: number) =>
    lengths.reduce((sum, [length, count]) => sum + (length > low * base && length <= high * base ? count : 0), 0);
  const bands: Bar[] = [
    [par === null ? "shortest" : "par or better", between(0, 1)],
    ["up to 25% over", between(1, 1.25)],
    ["up to 50% over", between(1.25, 1.5)],
    ["longer still", between(1.5, Number.POSITIVE_INFINITY)],
  ];
  const none = (text: string) => html("p", { class: "muted" }, text);
  return html(
    "section",
    { class: "card" },
    html(
      "h2",
      {},
      html("span", {}, name),
      html("span", { class: "score" }, `${Math.round((100 * solved) / students.length)}% solved`),
    ),
    rowChart([["solved", solved]], students.length),
    html(
      "h3",
      {},
      solved > 0 || par !== null
        ? `Lengths against ${par === null ? "the shortest" : "par"}, ${plural(base, unit)}`
        : "Lengths",
    ),
    solved > 0 ? rowChart(bands, solved) : none("Nobody solved it."),
    identical > 0 && none(`${figure(identical)} logs longer than par have an identical twin.`),
    html("h3", {}, "Commonest errors"),
    errors.length > 0 ? rowChart(errors.slice(0, 4), students.length - solved) : none("None."),
  );
}
