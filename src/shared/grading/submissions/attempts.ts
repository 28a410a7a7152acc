import { keyOf } from "../assignment/matchLevel.js";
import type { Upload } from "./Student.js";

// Which of a student's files is the later. Blackboard stamps the time; Canvas adds `-2` to a name that it has seen
// before. Where that name is a level's, `matchLevel` finds the number, as only it can tell `level-1` from `level` sent
// again.

/** The attempt that an upload belongs to. `lab-3.zip` may be a first, so a number counts only beside a namesake. */
export function attemptOf(upload: Upload, uploads: readonly Upload[]): number {
  if (upload.attempt !== "by-name") return upload.attempt;
  const [base, number] = unnumbered(upload.name);
  const hasNamesake = uploads.some(
    (other) => other !== upload && (other.name === base || unnumbered(other.name)[0] === base),
  );
  return hasNamesake ? number : 0;
}

/**
 * The files that may be the latest: those of the last attempt, and any of another name that Canvas received after them.
 */
export function latestOf<File extends Upload & { readonly attempt: number }>(files: readonly File[]): File[] {
  const last = lastAttempt(files);
  const latest = files.filter(({ attempt }) => attempt === last);
  const overtakes = (file: File, other: File) =>
    keyOf(unnumbered(file.name)[0]) !== keyOf(unnumbered(other.name)[0]) && (file.serial ?? 0) > (other.serial ?? 0);
  return [...latest, ...files.filter((file) => file.attempt < last && latest.every((other) => overtakes(file, other)))];
}

/** The highest attempt among some files, or -1 if there are none. */
export function lastAttempt(files: readonly { readonly attempt: number }[]): number {
  return files.reduce((last, { attempt }) => Math.max(last, attempt), -1);
}

/** Splits `work-2.zip` into `work.zip` and 2. */
function unnumbered(name: string): [string, number] {
  const [, stem, number, extension] = /^(.*)-(\d{1,3})(\.\w+)$/.exec(name) ?? [];
  return number ? [`${stem}${extension}`, Number(number)] : [name, 0];
}
