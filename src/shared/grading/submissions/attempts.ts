import { occurrences } from "../../core/lists.js";
import type { Upload } from "./Student.js";

// Which of a student's files is the later. Blackboard stamps the time. Canvas numbers every file, and adds `-2` to a name
// that it has seen before.

/** A number that is higher for a later file. */
export function timeOf({ serial, attempt }: Upload & { readonly attempt: number }): number {
  return serial || attempt;
}

/** The attempt that each upload belongs to. `lab-3.zip` may be a first, so a number counts only beside a namesake. */
export function attemptsOf(uploads: readonly Upload[]): number[] {
  const counts = occurrences(uploads.flatMap(({ name }) => [...new Set([name, unnumbered(name)[0]])]));
  return uploads.map(({ name, attempt }) => {
    const [base, number] = unnumbered(name);
    if (attempt !== "by-name") return attempt;
    return counts.get(base) === 1 ? 0 : number;
  });
}

/** The highest attempt among some files, or -1 if there are none. */
export function lastAttempt(files: readonly { readonly attempt: number }[]): number {
  return files.reduce((last, { attempt }) => Math.max(last, attempt), -1);
}

/** Splits `work-2.zip` into `work.zip` and 2. */
export function unnumbered(name: string): [string, number] {
  const [, stem, number, extension] = /^(.*)-(\d{1,3})(\.\w+)$/.exec(name) ?? [];
  return number ? [`${stem}${extension}`, Number(number)] : [name, 0];
}
