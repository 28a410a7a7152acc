import { sumOf } from "../../engine/lists.js";
import { printable, printableLines } from "../../engine/text/printable.js";
import { rounded } from "../../engine/text/words.js";
import type { Case, Report } from "../../reports/Report.js";
import type { NamedCase, Part } from "./readSuite.js";

/** A part that has been run. `message` is why a case failed, or null. */
export interface RunPart extends Part {
  readonly cases: readonly (NamedCase & { readonly message: string | null })[];
}

/** Why a checker that fails every valid case gets 0 in every part. */
export const REFUSES_ALL = "The checker passed no valid case, so refusing the invalid ones earns nothing.";

/** Each part's weight times the share of its cases that passed, unless someone else's checker passed no valid case. */
export function partMarks(parts: readonly RunPart[], isOthersChecker: boolean) {
  const valid = parts.flatMap(({ cases }) => cases.filter(({ expect }) => expect !== undefined));
  const refusesAll = isOthersChecker && valid.length > 0 && valid.every(({ message }) => message !== null);
  const marks = parts.map(({ name, weight, cases }) => {
    const passed = cases.filter(({ message }) => message === null).length;
    const score = refusesAll ? 0 : (weight * passed) / cases.length;
    return { name, passed, cases: cases.length, score, maxScore: weight };
  });
  return { marks, refusesAll };
}

/** Why a case failed, to stand below its name. It is safe to print. */
export function failureText(message: string | null): string {
  return printableLines(message ?? "").replace(/^(?=.)/gm, "    ");
}

/** The report on a suite that has been run. */
export function suiteReport(file: string, title: string, parts: readonly RunPart[], isOthersChecker: boolean): Report {
  const all = parts.flatMap((part) => part.cases.map((test) => ({ ...test, part: part.name })));
  const { marks, refusesAll } = partMarks(parts, isOthersChecker);
  const total = (key: "score" | "maxScore") => rounded(sumOf(marks, (mark) => mark[key]));
  const failures = all.filter(({ message }) => message !== null);

  return {
    title,
    exitStatus: failures.length > 0 ? 1 : 0,
    text(paint) {
      const lines = failures.map(({ name, line, message }) => {
        return `${paint.bold(paint.red("FAIL"))} ${printable(`${name} (${file}:${line})`)}\n${failureText(message)}\n`;
      });
      lines.push(paint.bold(printable(title)));
      const width = Math.max(...marks.map(({ name }) => printable(name).length));
      for (const { name, passed, cases, score, maxScore } of marks) {
        const passes = (passed === cases ? paint.green : paint.red)(`${passed}/${cases} passed`.padStart(13));
        lines.push(
          `  ${printable(name).padEnd(width)} ${passes}  ${String(rounded(score)).padStart(6)} of ${maxScore}`,
        );
      }
      if (refusesAll && all.some(({ error }) => error)) lines.push(REFUSES_ALL);
      lines.push(
        paint.bold(
          `Mark: ${total("score")}/${total("maxScore")} (${all.length - failures.length} of ${all.length} cases passed)`,
        ),
      );
      return [{ to: "stdout", text: lines.join("\n") }];
    },
    json: () => ({
      version: 1,
      title,
      score: total("score"),
      maxScore: total("maxScore"),
      parts: marks.map((mark) => ({ ...mark, score: rounded(mark.score) })),
      cases: all.map(({ part, name, message }) => ({ part, name, passed: message === null, message })),
    }),
    cases: () =>
      all.map(({ part, name, line, message }): Case => {
        const [first = "", ...rest] = (message ?? "passed").split("\n");
        const status = message === null ? "passed" : "failed";
        return {
          group: part,
          name,
          status,
          message: first,
          details: printableLines(rest.join("\n")),
          place: { file, line, column: 1 },
        };
      }),
  };
}
