import "../../../reports/pages/shell.css";
import "./dashboard.css";
import "./review.css";
import { type ComponentChildren, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { figure, plural, rounded } from "../../../engine/text/words.js";
import { emptiedMain, pageData } from "../../../reports/pages/browser.js";
import type { ClassPage, ClassRow } from "./ClassPage.js";
import { ClassTable, type ClassView, FeedbackLink, remember, viewInAddress } from "./ClassTable.js";
import { LevelCards, median } from "./LevelCards.js";
import { Review } from "./Review.js";

/** A longer list scrolls within its card. */
const SHORT_LIST = 10;

/** The class page: first what needs doing, then the students, then the levels. */
function Dashboard({ page }: { page: ClassPage }) {
  const { students, levels, identical, failedCases, unit } = page;
  const [view, setView] = useState(viewInAddress);
  const update = (change: Partial<ClassView>) => setView(remember({ scroll: "0", ...change }));
  useLayoutEffect(() => {
    const list = document.querySelector(".questions");
    list?.scrollTo(0, Number(view.review));
    list?.addEventListener("click", () => remember({ review: String(list.scrollTop) }));
  }, []);
  const showOutcome = (show: string) => {
    update({ search: "", show });
    document.querySelector(".students")?.scrollIntoView();
  };
  const programs = students.filter(({ folder }) => folder !== undefined);

  return (
    <>
      <Overview {...page} />
      <Review {...page.review} />
      <ClassTable page={page} view={view} update={update} />
      <ListCard name="cases" heading="Cases that fail most" note="Programs that did not build are not counted.">
        {failedCases.map(({ part, name, count }) => (
          <li>
            <strong>{plural(count, "student")}: </strong>
            {name} <span class="muted">({part})</span>
          </li>
        ))}
      </ListCard>
      <ListCard
        name="programs"
        heading={`Programs (${figure(programs.length)})`}
        note="This is where each program ran, and what it printed on hidden levels, which its student does not see."
      >
        {programs.map((row) => programItem(row, page))}
      </ListCard>
      <ListCard
        name="identical"
        heading={`Identical logs (${plural(identical.length, "group")})`}
        note="These solutions are longer than par and have the same moves. Nobody has lost a mark for it."
      >
        {identical.map(({ level, length, students: group }) => (
          <li>
            <strong>{`${levels[level]?.name}, ${plural(length, unit)}: `}</strong>
            {group.map((index, place) => [
              place > 0 && " · ",
              <FeedbackLink row={students[index] as ClassRow} level={level} />,
            ])}
          </li>
        ))}
      </ListCard>
      <LevelCards page={page} order={view.levels} onOrder={(levels) => update({ levels })} onOutcome={showOutcome} />
    </>
  );
}

function Overview({ students: all, maxScore }: ClassPage) {
  const students = all.filter(({ isExcused }) => !isExcused);
  const scores = students.flatMap(({ score }) => score ?? []);
  const excused = all.length - students.length;
  const facts = {
    Students: [figure(students.length), excused > 0 && <small> and {figure(excused)} excused</small>],
    "Median mark": scores.length > 0 ? `${rounded(median(scores))}/${maxScore}` : "none",
    Late: figure(students.filter(({ late }) => late).length),
    "No mark yet": figure(students.length - scores.length),
  };
  const tenthOf = (score: number) => Math.min(9, Math.floor(rounded((100 * score) / (maxScore || 1)) / 10));
  const spread = Array.from({ length: 10 }, (_, tenth) => scores.filter((score) => tenthOf(score) === tenth).length);
  return (
    <div class="overview">
      <dl class="card facts">
        {Object.entries(facts).map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <section class="card">
        <h2>Spread of marks, in percent</h2>
        <ol class="columns" aria-label="Students in each tenth of the marks">
          {spread.map((count, tenth) => (
            <li>
              <span class="count">{count > 0 && figure(count)}</span>
              <span class="bar" style={`height: ${(5 * count) / Math.max(1, ...spread)}rem`} />
              <span class="label">{10 * tenth}+</span>
            </li>
          ))}
        </ol>
      </section>
    </div>
  );
}

/** A card with a list, or nothing if the list is empty. */
function ListCard({
  name,
  heading,
  note,
  children,
}: Record<"name" | "heading" | "note", string> & { children: ComponentChildren[] }) {
  if (children.length === 0) return null;
  return (
    <section class={`card ${name}`}>
      <h2>{heading}</h2>
      <p class="muted">{note}</p>
      <ul class={children.length > SHORT_LIST ? "items long" : "items"}>{children}</ul>
    </section>
  );
}

function programItem(row: ClassRow, { levels }: ClassPage) {
  return (
    <li>
      <p class="who">
        <FeedbackLink row={row} /> {row.id !== row.name && <span class="muted">{row.id}</span>}
      </p>
      <p>
        It ran in <code>{row.folder}</code>
      </p>
      {row.levels.map(
        ({ output }, level) =>
          output && (
            <details>
              <summary>Output on {levels[level]?.name}</summary>
              <pre>{output}</pre>
            </details>
          ),
      )}
    </li>
  );
}

render(<Dashboard page={pageData()} />, emptiedMain());
