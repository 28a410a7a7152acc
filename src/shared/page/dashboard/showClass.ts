import { h, render } from "preact";
import { rounded } from "../../core/rounded.js";
import { figure, plural } from "../../text/words.js";
import { type Child, fill, html } from "../dom.js";
import type { ClassPage, ClassRow } from "./ClassPage.js";
import { type Bar, columnChart, median } from "./charts.js";
import { classTable } from "./classTable.js";
import { feedbackLink } from "./feedbackLink.js";
import { levelCards } from "./levelCards.js";
import { Review } from "./Review.js";
import { remember, state } from "./viewState.js";

/** A longer list scrolls within its card. */
const SHORT_LIST = 10;

/** Fills `main` with the dashboard: first what needs doing, then the students, then the levels. */
export function showClass(main: HTMLElement, page: ClassPage): void {
  const { students, levels, identical, unit } = page;
  const review = html("div");
  render(h(Review, page.review), review);
  const table = classTable(page);
  const student = (index: number) => students[index] as ClassRow;
  const programs = students.filter(({ folder }) => folder !== undefined);

  fill(main, [
    overview(page),
    review,
    table.element,
    listCard(
      "cases",
      "Cases that fail most",
      "Programs that did not build are not counted.",
      page.failedCases.map(({ part, name, count }) => [
        html("strong", {}, `${plural(count, "student")}: `),
        name,
        html("span", { class: "muted" }, ` (${part})`),
      ]),
    ),
    listCard(
      "programs",
      `Programs (${figure(programs.length)})`,
      "This is where each program ran, and what it printed on hidden levels, which its student does not see.",
      programs.map((row) => programItem(row, page)),
    ),
    listCard(
      "identical",
      `Identical logs (${plural(identical.length, "group")})`,
      "These solutions are longer than par and have the same moves. Nobody has lost a mark for it.",
      identical.map(({ level, length, students: group }) => [
        html("strong", {}, `${levels[level]?.name}, ${plural(length, unit)}: `),
        ...group.flatMap((index, place) => [place > 0 && " · ", feedbackLink(student(index), level)]),
      ]),
    ),
    ...levelCards(page, table.showOutcome),
  ]);
  document.body.classList.add("scripted");
  table.start();
  const list = review.querySelector(".questions");
  if (!list) return;
  list.scrollTop = Number(state.review);
  list.addEventListener("click", () => remember({ review: String(list.scrollTop) }));
}

function overview({ students: all, maxScore }: ClassPage): HTMLElement {
  const students = all.filter(({ isExcused }) => !isExcused);
  const scores = students.flatMap(({ score }) => score ?? []);
  const excused = all.length - students.length;
  const facts: Child[][] = [
    ["Students", figure(students.length), excused > 0 && html("small", {}, ` and ${figure(excused)} excused`)],
    ["Median mark", scores.length > 0 ? `${rounded(median(scores))}/${maxScore}` : "none"],
    ["Late", figure(students.filter(({ late }) => late).length)],
    ["No mark yet", figure(students.length - scores.length)],
  ];
  const tenthOf = (score: number) => Math.min(9, Math.floor(rounded((100 * score) / (maxScore || 1)) / 10));
  const spread = Array.from(
    { length: 10 },
    (_, tenth): Bar => [`${10 * tenth}+`, scores.filter((score) => tenthOf(score) === tenth).length],
  );
  return html(
    "div",
    { class: "overview" },
    html(
      "dl",
      { class: "card facts" },
      facts.map(([name, ...value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
    ),
    html(
      "section",
      { class: "card" },
      html("h2", {}, "Spread of marks, in percent"),
      columnChart(spread, "Students in each tenth of the marks"),
    ),
  );
}

/** A card with a list, or nothing if the list is empty. */
function listCard(name: string, heading: string, note: string | undefined, items: readonly Child[][]): Child {
  const list = html(
    "ul",
    { class: items.length > SHORT_LIST ? "items long" : "items" },
    items.map((item) => html("li", {}, item)),
  );
  const card = html(
    "section",
    { class: `card ${name}` },
    html("h2", {}, heading),
    note && html("p", { class: "muted" }, note),
    list,
  );
  return items.length > 0 && card;
}

function who(row: ClassRow): HTMLElement {
  return html(
    "p",
    { class: "who" },
    feedbackLink(row),
    row.id !== row.name && html("span", { class: "muted" }, ` ${row.id}`),
  );
}

function programItem(row: ClassRow, { levels }: ClassPage): Child[] {
  const outputs = row.levels.map(
    ({ output }, level) =>
      output && html("details", {}, html("summary", {}, `Output on ${levels[level]?.name}`), html("pre", {}, output)),
  );
  return [who(row), html("p", {}, "It ran in ", html("code", {}, row.folder)), ...outputs];
}
