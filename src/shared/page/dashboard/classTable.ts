import { figure, plural } from "../../text/words.js";
import { badge, button, fill, html } from "../dom.js";
import { searchTest } from "../searchTest.js";
import type { ClassPage, ClassRow, LevelSummary, Outcome } from "./ClassPage.js";
import { duration } from "./charts.js";
import { feedbackLink } from "./feedbackLink.js";
import { remember, state } from "./viewState.js";

/** Rows in the page at first. Thousands would make each sort and each keystroke slow. */
const FIRST_ROWS = 300;

type Filter = (row: ClassRow) => boolean;

/** The class as a table that sorts and filters, with links to each student's feedback. */
export function classTable(page: ClassPage) {
  const { students, levels } = page;
  const update = (change: Partial<typeof state>) => {
    remember({ ...change, scroll: "0" });
    render();
  };

  const twins = new Set(page.identical.flatMap((group) => group.students.map((index) => students[index])));
  const filters = generalFilters(page, twins);
  const outcomeFilters = new Map(
    levels.flatMap((level, index) =>
      level.outcomes.map((outcome, place): [string, Filter] => [
        nameOf(level.name, outcome),
        (row) => !row.isExcused && row.levels[index]?.outcome === place,
      ]),
    ),
  );

  const collator = new Intl.Collator(undefined, { numeric: true });
  const byScore = (score: (row: ClassRow) => number | null | undefined) => (a: ClassRow, b: ClassRow) =>
    (score(a) ?? -1) - (score(b) ?? -1);
  const columns: { name: string; isHidden?: boolean; compare(a: ClassRow, b: ClassRow): number }[] = [
    { name: "Student", compare: (a, b) => collator.compare(a.name, b.name) },
    { name: "Total", compare: byScore((row) => row.score) },
    { name: "Id", compare: (a, b) => collator.compare(a.id, b.id) },
    ...levels.map(({ name, isHidden }, index) => ({
      name,
      isHidden,
      compare: byScore((row) => row.levels[index]?.score),
    })),
  ];
  const headers = columns.map(({ name, isHidden }, column) => {
    const sort = String(column);
    const onClick = () =>
      update({ sort, order: state.sort === sort && state.order === "ascending" ? "descending" : "ascending" });
    return html(
      "th",
      { scope: "col" },
      button(name, onClick, { class: "sort", title: name }),
      isHidden && badge("hidden"),
    );
  });

  const search = html("input", { type: "search", placeholder: "Name or id", "aria-label": "Filter by name or id" });
  const choice = html("select", { "aria-label": "Show" });
  const count = html("span", { class: "muted", role: "status" });
  const body = html("tbody");
  const scroller = html(
    "div",
    { class: "scroll", tabindex: -1 },
    html("table", {}, html("thead", {}, html("tr", {}, headers)), body),
  );
  const more = button("Show all", () => {
    remember({ rows: "all", scroll: String(scroller.scrollTop) });
    render();
    // The button is gone, and the focus would go with it.
    scroller.focus({ preventScroll: true });
  });
  const built = new Map<ClassRow, HTMLElement>();
  const rowFor = (row: ClassRow) => {
    if (!built.has(row)) built.set(row, rowOf(page, row, twins.has(row)));
    return built.get(row);
  };

  const render = () => {
    const passes = filters.get(state.show) ?? outcomeFilters.get(state.show);
    const matches = searchTest(state.search);
    const direction = state.order === "descending" ? -1 : 1;
    const rows = students
      .filter((row) => (passes?.(row) ?? true) && matches(`${row.name} ${row.alias ?? ""} ${row.id}`))
      .sort((a, b) => direction * (columns[Number(state.sort)]?.compare(a, b) ?? 0));
    const shown = state.rows === "all" ? rows : rows.slice(0, FIRST_ROWS);
    fill(body, shown.map(rowFor));
    more.hidden = shown.length === rows.length;
    count.textContent = `${more.hidden ? "" : `${figure(shown.length)} of `}${plural(rows.length, "student")}`;
    const names = [...filters.keys(), ...(outcomeFilters.has(state.show) ? [state.show] : [])];
    fill(
      choice,
      names.map((name) => html("option", { value: name, selected: name === state.show }, name)),
    );
    for (const [column, header] of headers.entries()) {
      header.setAttribute("aria-sort", String(column) === state.sort ? state.order : "none");
    }
    scroller.scrollTop = Number(state.scroll);
  };
  search.value = state.search;
  search.addEventListener("input", () => update({ search: search.value }));
  choice.addEventListener("change", () => update({ show: choice.value }));
  body.addEventListener("click", () => remember({ scroll: String(scroller.scrollTop) }));

  const element = html(
    "section",
    { class: "card" },
    html("h2", {}, "Students"),
    html("div", { class: "filters" }, search, choice, count),
    scroller,
    more,
  );
  return {
    element,
    /** Call it once the element is in the page, as only then can it scroll. */
    start: render,
    /** Lists those who had one outcome on one level. */
    showOutcome(level: number, outcome: number): void {
      const { name = "", outcomes = [] } = levels[level] ?? {};
      search.value = "";
      update({ search: "", show: nameOf(name, outcomes[outcome] as Outcome) });
      element.scrollIntoView();
    },
  };
}

const nameOf = (level: string, { words }: Outcome) => `${level}: ${words}`;

function generalFilters({ levels }: ClassPage, twins: ReadonlySet<unknown>): Map<string, Filter> {
  const hasStatus = (test: (status: string | undefined) => boolean) => (row: ClassRow) =>
    row.levels.some(({ outcome }, index) => test(levels[index]?.outcomes[outcome]?.status));
  return new Map<string, Filter>([
    ["Everyone", () => true],
    ["Needs review", ({ isHeld }) => isHeld],
    ["Late", ({ late }) => late !== undefined],
    ["Has an override", ({ hasOverride }) => hasOverride],
    ["Has an identical log", (row) => twins.has(row)],
    ["Something unsolved", hasStatus((status) => status !== "solved")],
    ["Something missing", hasStatus((status) => status === "missing")],
  ]);
}

function rowOf({ levels }: ClassPage, row: ClassRow, hasTwin: boolean): HTMLElement {
  const { id, late, isHeld, isExcused, hasOverride, score } = row;
  const cells = row.levels.map(({ outcome, score, seconds, isOverridden }, index) => {
    const { status, words } = (levels[index] as LevelSummary).outcomes[outcome] as Outcome;
    const link = feedbackLink(row, index, [
      html(
        "span",
        { class: "figure" },
        score === null ? "none" : String(score),
        isOverridden && badge("override", "set"),
      ),
      html("small", {}, status === "failed" ? words.toLowerCase() : status),
      seconds !== undefined && html("small", { class: "muted" }, duration(seconds)),
    ]);
    return html("td", { class: `level is-${status}`, title: words }, link);
  });
  const badges = [
    isHeld && badge("review"),
    late && badge("late", late),
    hasOverride && badge("override"),
    hasTwin && badge("identical"),
    isExcused && badge("excused"),
  ];
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, feedbackLink(row), html("div", { class: "badges" }, badges)),
    html("td", { class: "figure" }, html("strong", {}, score === null ? "none" : String(score))),
    html("td", { class: "muted" }, id),
    cells,
  );
}
