import type { Diagnostic } from "../../shared/engine/Diagnostic.js";
import { MENTIONS_LOG } from "../../shared/engine/reading/labels.js";
import type { Title } from "../../shared/engine/reading/titles.js";
import type { Source } from "../../shared/engine/Source.js";
import { figure, plural } from "../../shared/engine/text/words.js";
import type { Counts } from "../Game.js";

/** `Solution 230/97`, perhaps with more figures after it, or `230/97` alone; but not a date. */
const PAIR = /(?:^|(?:solution|savegame|snapshot)\b.*?[\s(:])(\d+) ?\/ ?(\d+)(?!\d|\/\d+(?![\d/]))/i;
/** `moves 4`, `pushes=3`, `4 moves`, `1,200 steps`; but not `moves 1-20` */
const NAMED =
  /\b(moves|steps|pushes) ?[:=]? ?(?!\d+-\d)(\d+(?:,\d{3})*)|(\d+(?:,\d{3})*) (moves?|steps?|push(?:es)?)\b/gi;
/** `Lost in 9 moves` names no log, and `Solution (9 moves)` and `9 moves, 2 pushes` do. */
const ONLY_COUNTS = /^(?:[\W\d]|moves?|steps?|push(?:es)?)+$/i;

/** The warning for a solution whose title states other counts than it has. */
export function statedCounts(source: Source, { text, offset }: Title, { steps, pushes }: Counts): Diagnostic[] {
  const stated = countsIn(text.slice(0, 200));
  if (!stated || ((stated.steps ?? steps) === steps && (stated.pushes ?? pushes) === pushes)) return [];
  const actual = `${plural(steps, "step")}, of which ${figure(pushes)} push`;
  return [
    {
      code: "stated-counts",
      message: `the title says ${stated.words}, but the log takes ${actual}`,
      help: stated.words.includes("/") ? `write ${steps}/${pushes} in the title` : "correct the title",
      place: source.place(offset, text.length),
    },
  ];
}

function countsIn(title: string): { steps?: number; pushes?: number; words: string } | undefined {
  const [, steps, pushes] = PAIR.exec(title) ?? [];
  if (steps !== undefined) return { steps: Number(steps), pushes: Number(pushes), words: `${steps}/${pushes}` };
  const named = [...title.matchAll(NAMED)];
  if (named.length === 0 || !(MENTIONS_LOG.test(title.replace(NAMED, "")) || ONLY_COUNTS.test(title))) return undefined;
  const counts = named.map(([, before, after, digits = after, noun = before]) => [
    /^push/i.test(noun as string) ? "pushes" : "steps",
    Number(digits?.replaceAll(",", "")),
  ]);
  // The first counts: in `moves 4, pushes 3, steps 1`, those steps are something else.
  return { ...Object.fromEntries(counts.reverse()), words: named.map(([words]) => words).join(" and ") };
}
