import { sumOf } from "../../core/lists.js";
import { plural } from "../../text/words.js";
import { button, html } from "../dom.js";
import type { ClassCell, ClassPage, LevelSummary } from "./ClassPage.js";
import { type Bar, rowChart } from "./charts.js";
import { duration, median } from "./figures.js";

/** How the class did on one level. A click on an outcome calls `onOutcome` with its index. */
export function levelCard(page: ClassPage, index: number, onOutcome: (outcome: number) => void): HTMLElement {
  const level = page.levels[index] as LevelSummary;
  const { name, par, solvedShare, outcomes, lengths } = level;
  const bars = outcomes.map(
    ({ words, count, status }, outcome): Bar => [
      button(words, () => onOutcome(outcome), { class: "link", title: "List these students" }),
      count,
      status,
    ],
  );
  const times = page.students.flatMap(({ isExcused, levels }) => {
    const { outcome, seconds } = levels[index] as ClassCell;
    return !isExcused && outcomes[outcome]?.status === "solved" ? (seconds ?? []) : [];
  });
  const base = par ?? lengths[0]?.[0] ?? 0;
  return html(
    "section",
    { class: "card" },
    html("h3", {}, html("span", {}, name), html("span", { class: "score" }, `${solvedShare} solved`)),
    rowChart(
      bars.filter(([, count]) => count > 0),
      "outcomes",
    ),
    lengths.length > 0 && [
      html("h4", {}, `Solutions against ${par === null ? "the shortest" : "par"}, ${plural(base, page.unit)}`),
      rowChart(bands(level, base), "lengths"),
    ],
    times.length > 0 && [
      html("h4", {}, "CPU time of the programs that solved it"),
      html(
        "p",
        { class: "times" },
        `fastest ${duration(Math.min(...times))}, median ${duration(median(times))}, slowest ${duration(Math.max(...times))}`,
      ),
    ],
  );
}

function bands({ par, lengths }: LevelSummary, base: number): Bar[] {
  const upTo = (most: number) => sumOf(lengths, ([length, count]) => (length <= most ? count : 0));
  return [
    [par === null ? "The shortest" : "Par or better", upTo(base)],
    ["Up to 25% over", upTo(1.25 * base) - upTo(base)],
    ["Up to 50% over", upTo(1.5 * base) - upTo(1.25 * base)],
    ["Longer still", upTo(Number.POSITIVE_INFINITY) - upTo(1.5 * base)],
  ];
}
