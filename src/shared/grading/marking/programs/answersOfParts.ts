import { sumOf } from "../../../engine/lists.js";
import { rounded } from "../../../engine/rounded.js";
import { checkRun, hasAnswered } from "../../../harness/suite/checkRun.js";
import { failureText, partMarks, REFUSES_ALL } from "../../../harness/suite/suiteReport.js";
import type { Assignment } from "../../assignment/Assignment.js";
import { blankAnswer } from "../answers.js";
import type { Answer } from "../Marks.js";
import type { KeptRun } from "./RunStore.js";

/**
 * What a program's runs come to on each part of a suite. Where it answered no case of a part, `failureOf` says how the
 * first of them failed.
 */
export function answersOfParts(
  { puzzle, levels }: Assignment,
  runs: readonly (readonly KeptRun[])[],
  failureOf: (part: number, run: KeptRun) => Answer,
): Answer[] {
  const parts = levels.map(({ name, points, cases = [] }, part) => ({
    name,
    weight: points,
    cases: cases.map((test, index) => {
      const run = runs[part]?.[index] as KeptRun;
      const message = run.isBuild ? "it did not build" : checkRun(puzzle.referee, test, run, run.limits);
      return { ...test, run, message };
    }),
  }));
  const { marks, refusesAll } = partMarks(parts, true);

  return parts.map(({ cases }, part) => {
    // Whether a program refuses everything depends on all of its runs.
    const starved = (refusesAll ? runs.flat() : runs[part])?.find(({ ending }) => ending.kind === "starved");
    if (starved) return failureOf(part, starved);
    const first = runs[part]?.[0] as KeptRun;
    if (first.isBuild) return failureOf(part, first);
    const failed = cases.filter(({ message }) => message !== null);
    const passed = cases.length - failed.length;
    const outcome = `${passed} of ${cases.length} cases passed${refusesAll && passed > 0 ? `. ${REFUSES_ALL}` : ""}`;
    const answer = cases.every((test) => !hasAnswered(test, test.run))
      ? failureOf(part, first)
      : blankAnswer(failed.length > 0 || refusesAll ? "unfinished" : "solved", outcome);
    const total = (key: "seconds" | "wallSeconds") => rounded(sumOf(cases, ({ run }) => run[key]));
    const output = failed.map(({ name, message }) => `FAIL ${name}\n${failureText(message)}`).join("\n\n");
    return {
      ...answer,
      earned: marks[part]?.score ?? 0,
      seconds: total("seconds"),
      wallSeconds: total("wallSeconds"),
      failedCases: failed.map(({ name }) => name),
      evidence: { output: output || undefined },
    };
  });
}
