import { figure, plural } from "../../text/words.js";
import { badge, button, fill, html } from "../dom.js";
import type { ClassPage, ClassRow } from "../PageData.js";

/** Rows in the page at first. Thousands would make each sort and each keystroke slow. */
const FIRST_ROWS = 500;

const FILTERS: Readonly<Record<string, (row: ClassRow) => boolean>> = {
  Everyone: () => true,
  "Needs review": ({ needsReview }) => needsReview,
  Late: ({ late }) => late,
  "Something unsolved": ({ levels }) => levels.some(({ status }) => status !== "solved"),
  "Something missing": ({ levels }) => levels.some(({ status }) => status === "missing"),
};

/** The class as a table that sorts and filters, with a link to each student's feedback. */
export function classTable({ students, levels }: ClassPage): HTMLElement {
  const collator = new Intl.Collator(undefined, { numeric: true });
  const byScore = (score: (row: ClassRow) => number | null | undefined) => (a: ClassRow, b: ClassRow) =>
    (score(a) ?? -1) - (score(b) ?? -1);
  const columns: { name: string; compare(a: ClassRow, b: ClassRow): number }[] = [
    { name: "Student", compare: (a, b) => collator.compare(a.name, b.name) },
    { name: "Id", compare: (a, b) => collator.compare(a.id, b.id) },
    ...levels.map(({ name }, index) => ({ name, compare: byScore((row) => row.levels[index]?.score) })),
    { name: "Total", compare: byScore((row) => row.score) },
  ];
  const search = html("input", { type: "search", placeholder: "Name or id", "aria-label": "Filter by name or id" });
  const filter = html(
    "select",
    { "aria-label": "Show" },
    Object.keys(FILTERS).map((name) => html("option", {}, name)),
  );
  const count = html("span", { class: "muted", role: "status" });
  const body = html("tbody");
  const state = { column: 0, direction: 1, most: FIRST_ROWS };
  const more = button("Show all", () => {
    state.most = students.length;
    render();
  });

  const headers = columns.map(({ name }, column) => {
    const sort = () => {
      state.direction = state.column === column ? -state.direction : 1;
      state.column = column;
      render();
    };
    return html("th", { scope: "col" }, button(name, sort, { class: "sort" }));
  });
  const render = () => {
    const wanted = search.value.trim().toLowerCase();
    const rows = students
      .filter((row) => FILTERS[filter.value]?.(row) && `${row.name}\n${row.id}`.toLowerCase().includes(wanted))
      .sort((a, b) => state.direction * (columns[state.column]?.compare(a, b) ?? 0));
    fill(body, rows.slice(0, state.most).map(rowOf));
    more.hidden = rows.length <= state.most;
    count.textContent = `${more.hidden ? "" : `${figure(state.most)} of `}${plural(rows.length, "student")}`;
    headers.forEach((header, column) => {
      header.setAttribute(
        "aria-sort",
        column !== state.column ? "none" : state.direction > 0 ? "ascending" : "descending",
      );
    });
  };
  search.addEventListener("input", render);
  filter.addEventListener("change", render);
  render();

  return html(
    "section",
    { class: "card" },
    html("h2", {}, "Students"),
    html("div", { class: "filters" }, search, filter, count),
    html("div", { class: "scroll" }, html("table", {}, html("thead", {}, html("tr", {}, headers)), body)),
    more,
  );
}

function rowOf({ id, name, late, needsReview, link, levels, score }: ClassRow): HTMLElement {
  const shown = (value: number | null) => html("span", { class: "figure" }, value === null ? "none" : String(value));
  return html(
    "tr",
    {},
    html(
      "th",
      { scope: "row" },
      html("a", { href: link }, name),
      late && badge("late"),
      needsReview && badge("review"),
    ),
    html("td", { class: "muted" }, id),
    levels.map((level) => html("td", {}, shown(level.score), badge(level.status))),
    html("td", {}, html("strong", {}, shown(score))),
  );
}
