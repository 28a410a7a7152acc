import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { figure, plural } from "../../../engine/text/words.js";
import { searchTest, setFragment } from "../../../reports/pages/browser.js";
import { Badge, Button } from "../../../reports/pages/controls.js";
import { logId } from "../../../reports/pages/replay/Logs.js";
import type { ClassPage, ClassRow, LevelSummary, Outcome } from "./ClassPage.js";

/** Rows in the page at first. Thousands would make each sort and each keystroke slow. */
const FIRST_ROWS = 300;

const AT_FIRST = {
  search: "",
  show: "Everyone",
  sort: "0",
  order: "ascending",
  rows: "",
  scroll: "0",
  across: "0",
  review: "0",
  levels: "",
};

/** The table's filters, order and scroll; the review list's scroll; and the order of the levels. */
export type ClassView = typeof AT_FIRST;

/** How the page is being viewed. It is kept in the page's address, so that Back finds it as it was left. */
export function viewInAddress(): ClassView {
  return { ...AT_FIRST, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

let remembered: ClassView | undefined;

/** Changes the view in the address, and gives all of it. */
export function remember(change: Partial<ClassView>): ClassView {
  remembered = { ...(remembered ?? viewInAddress()), ...change };
  const entries = Object.entries(remembered) as [keyof ClassView, string][];
  setFragment(String(new URLSearchParams(entries.filter(([key, value]) => value !== AT_FIRST[key]))));
  return remembered;
}

/** The name of the filter for those who had one outcome on one level. */
export const filterName = (level: string, { words }: Outcome) => `${level}: ${words}`;

type Filter = (row: ClassRow) => boolean;

interface TableProps {
  readonly page: ClassPage;
  readonly view: ClassView;
  update(change: Partial<ClassView>): void;
}

/** The class as a table that sorts and filters, with links to each student's feedback. */
export function ClassTable({ page, view, update }: TableProps) {
  const { students, levels, identical } = page;
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scroller.current?.scrollTo(Number(view.across), Number(view.scroll)), [view]);
  const scrolled = () => ({
    scroll: String(scroller.current?.scrollTop),
    across: String(scroller.current?.scrollLeft),
  });
  const twins = useMemo(
    () => new Set(identical.flatMap((group) => group.students.map((index) => students[index]))),
    [],
  );

  const filters = generalFilters(page, twins);
  for (const [index, { name, outcomes }] of levels.entries()) {
    const place = outcomes.findIndex((outcome) => filterName(name, outcome) === view.show);
    if (place >= 0) filters.set(view.show, (row) => !row.isExcused && row.levels[index]?.outcome === place);
  }
  const columns = columnsOf(page);
  const matches = searchTest(view.search);
  const direction = view.order === "descending" ? -1 : 1;
  const rows = students
    .filter((row) => (filters.get(view.show)?.(row) ?? true) && matches(`${row.name} ${row.alias ?? ""} ${row.id}`))
    .sort((a, b) => direction * (columns[Number(view.sort)]?.compare(a, b) ?? 0));
  const shown = view.rows === "all" ? rows : rows.slice(0, FIRST_ROWS);
  const isCut = shown.length < rows.length;
  const sortBy = (sort: string) =>
    update({
      ...scrolled(),
      scroll: "0",
      sort,
      order: view.sort === sort && direction > 0 ? "descending" : "ascending",
    });
  const showAll = () => {
    update({ rows: "all", ...scrolled() });
    // The button goes, and the focus would go with it.
    scroller.current?.focus({ preventScroll: true });
  };

  return (
    <section class="card students">
      <h2>Students</h2>
      <div class="filters">
        <input
          type="search"
          placeholder="Name or id"
          aria-label="Filter by name or id"
          value={view.search}
          onInput={({ currentTarget }) => update({ search: currentTarget.value })}
        />
        <select
          aria-label="Show"
          value={view.show}
          onChange={({ currentTarget }) => update({ show: currentTarget.value })}
        >
          {[...filters.keys()].map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
        <span
          class="muted"
          role="status"
        >{`${isCut ? `${figure(shown.length)} of ` : ""}${plural(rows.length, "student")}`}</span>
      </div>
      <div ref={scroller} class="scroll" tabIndex={-1}>
        <table>
          <thead>
            <tr>
              {columns.map(({ name, isHidden }, column) => (
                <th
                  scope="col"
                  aria-sort={String(column) !== view.sort ? "none" : direction > 0 ? "ascending" : "descending"}
                >
                  <Button class="sort" label={name} onPress={() => sortBy(String(column))}>
                    {name}
                  </Button>
                  {isHidden && <Badge status="hidden" />}
                </th>
              ))}
            </tr>
          </thead>
          <tbody onClickCapture={() => remember(scrolled())}>
            {shown.map((row) => rowOf(page, row, twins.has(row)))}
          </tbody>
        </table>
      </div>
      {isCut && <Button onPress={showAll}>Show all</Button>}
    </section>
  );
}

function columnsOf({
  levels,
}: ClassPage): { name: string; isHidden?: boolean; compare(a: ClassRow, b: ClassRow): number }[] {
  const collator = new Intl.Collator(undefined, { numeric: true });
  const byScore = (score: (row: ClassRow) => number | null | undefined) => (a: ClassRow, b: ClassRow) =>
    (score(a) ?? -1) - (score(b) ?? -1);
  return [
    { name: "Student", compare: (a, b) => collator.compare(a.name, b.name) },
    { name: "Total", compare: byScore((row) => row.score) },
    { name: "Id", compare: (a, b) => collator.compare(a.id, b.id) },
    ...levels.map(({ name, isHidden }, index) => ({
      name,
      isHidden,
      compare: byScore((row) => row.levels[index]?.score),
    })),
  ];
}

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

function rowOf({ levels }: ClassPage, row: ClassRow, hasTwin: boolean) {
  const { id, late, isHeld, isExcused, hasOverride, score } = row;
  const cells = row.levels.map(({ outcome, score, seconds, isOverridden }, index) => {
    const { status, words } = (levels[index] as LevelSummary).outcomes[outcome] as Outcome;
    return (
      <td class={`level is-${status}`} title={words}>
        <FeedbackLink row={row} level={index}>
          <span class="figure">
            {score ?? "none"}
            {isOverridden && <Badge status="override" text="set" />}
          </span>
          <small>{status === "failed" ? words.toLowerCase() : status}</small>
          {seconds !== undefined && <small class="muted">{duration(seconds)}</small>}
        </FeedbackLink>
      </td>
    );
  });
  return (
    <tr key={id}>
      <th scope="row">
        <FeedbackLink row={row} />
        <div class="badges">
          {isHeld && <Badge status="review" />}
          {late && <Badge status="late" text={late} />}
          {hasOverride && <Badge status="override" />}
          {hasTwin && <Badge status="identical" />}
          {isExcused && <Badge status="excused" />}
        </div>
      </th>
      <td class="figure">
        <strong>{score ?? "none"}</strong>
      </td>
      <td class="muted">{id}</td>
      {cells}
    </tr>
  );
}

/** A link to a student's feedback, which opens at `level` if that is given. */
export function FeedbackLink({
  row,
  level,
  children,
}: {
  row: ClassRow;
  level?: number;
  children?: ComponentChildren;
}) {
  return <a href={level === undefined ? row.link : `${row.link}#${logId(level)}`}>{children ?? row.name}</a>;
}

/** "0.25 s" */
export function duration(seconds: number): string {
  return `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
}
