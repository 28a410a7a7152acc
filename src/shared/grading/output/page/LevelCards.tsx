import type { ComponentChildren } from "preact";
import { sumOf } from "../../../engine/lists.js";
import { figure, plural } from "../../../engine/text/words.js";
import { Badge, Button } from "../../../reports/pages/controls.js";
import type { ClassCell, ClassPage, LevelSummary } from "./ClassPage.js";
import { duration, filterName } from "./ClassTable.js";

/** Each order, with the sign by which it compares how many solved a level. */
const ORDERS: Readonly<Record<string, number>> = { "As assigned": 0, "Hardest first": 1, "Easiest first": -1 };

/** A label, how many it stands for, and the status whose colour it has. */
type Bar = readonly [label: ComponentChildren, count: number, status?: string];

interface CardsProps {
  readonly page: ClassPage;
  readonly order: string;
  onOrder(order: string): void;
  /** Called with the name of the filter for an outcome that is clicked. */
  onOutcome(filter: string): void;
}

/** A card for each level, in the order that is chosen. */
export function LevelCards({ page, order, onOrder, onOutcome }: CardsProps) {
  const solved = ({ outcomes }: LevelSummary) =>
    sumOf(outcomes, ({ status, count }) => (status === "solved" ? count : 0));
  const sorted = page.levels.toSorted((a, b) => (ORDERS[order] ?? 0) * (solved(a) - solved(b)));
  return (
    <>
      <div class="filters">
        <h2>Levels</h2>
        {sorted.length > 1 && (
          <select aria-label="Order of the levels" onChange={({ currentTarget }) => onOrder(currentTarget.value)}>
            {Object.keys(ORDERS).map((name) => (
              <option selected={name === order}>{name}</option>
            ))}
          </select>
        )}
      </div>
      <div class="levels">{sorted.map((level) => levelCard(page, level, onOutcome))}</div>
    </>
  );
}

function levelCard({ levels, students, unit }: ClassPage, level: LevelSummary, onOutcome: CardsProps["onOutcome"]) {
  const { name, par, isHidden, solvedShare, outcomes, lengths } = level;
  const bars = outcomes
    .filter(({ count }) => count > 0)
    .map(
      (outcome): Bar => [
        <Button class="link" onPress={() => onOutcome(filterName(name, outcome))}>
          {outcome.words}
        </Button>,
        outcome.count,
        outcome.status,
      ],
    );
  const index = levels.indexOf(level);
  const times = students.flatMap((student) => {
    const { outcome, seconds } = student.levels[index] as ClassCell;
    return !student.isExcused && outcomes[outcome]?.status === "solved" ? (seconds ?? []) : [];
  });
  const [fastest, middle, slowest] = [Math.min(...times), median(times), Math.max(...times)].map(duration);
  const base = par ?? lengths[0]?.[0] ?? 0;
  return (
    <section key={name} class="card">
      <h3>
        <span>{name}</span>
        {isHidden && <Badge status="hidden" />}
        <span class="score">{solvedShare} solved</span>
      </h3>
      {chart(bars, "outcomes")}
      {lengths.length > 0 && [
        <h4>{`Solutions against ${par === null ? "the shortest" : "par"}, ${plural(base, unit)}`}</h4>,
        chart(bands(level, base), "lengths"),
      ]}
      {times.length > 0 && [
        <h4>CPU time of the programs that solved it</h4>,
        <p class="times">{`fastest ${fastest}, median ${middle}, slowest ${slowest}`}</p>,
      ]}
    </section>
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

/** Horizontal bars, each as a share of their sum. */
function chart(bars: readonly Bar[], name: string) {
  const whole = sumOf(bars, ([, count]) => count);
  return (
    <ul class={`rows ${name}`}>
      {bars.map(([label, count, status]) => (
        <li class={status && `is-${status}`}>
          <span>{label}</span>
          <span class="track">{count > 0 && <span class="bar" style={`width: ${(100 * count) / whole}%`} />}</span>
          <span class="count">{figure(count)}</span>
        </li>
      ))}
    </ul>
  );
}

/** The middle of some values, or NaN if there are none. */
export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}
