import { occurrences } from "../../core/lists.js";
import { keyOf } from "../../names/names.js";
import type { Upload } from "./Student.js";

// Which of a student's files is the later. Blackboard stamps the time; Canvas adds `-2` to a name that it has seen
// before. Where that name is a level's, `LevelMatcher` finds the number, as only it can tell `level-1` from `level`
// sent again.

/** The attempt that each upload belongs to. `lab-3.zip` may be a first, so a number counts only beside a namesake. */
export function attemptsOf(uploads: readonly Upload[]): number[] {
  const counts = occurrences(uploads.flatMap(({ name }) => [...new Set([name, unnumbered(name)[0]])]));
  return uploads.map(({ name, attempt }) => {
    const [base, number] = unnumbered(name);
    if (attempt !== "by-name") return attempt;
    return counts.get(base) === 1 ? 0 : number;
  });
}

/**
 * The files that may be the latest: those of the last attempt, and any of another name that Canvas received after them.
 */
export function latestOf<File extends Upload & { readonly attempt: number }>(files: readonly File[]): File[] {
  if (files.length < 2) return [...files];
  const last = lastAttempt(files);
  const latest = files.filter(({ attempt }) => attempt === last);
  const nameOf = ({ name }: File) => keyOf(unnumbered(name)[0]);
  const names = new Set(latest.map(nameOf));
  const newest = latest.reduce((most, { serial = 0 }) => Math.max(most, serial), 0);
  const overtakes = (file: File) => (file.serial ?? 0) > newest && !names.has(nameOf(file));
  return [...latest, ...files.filter(overtakes)];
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
