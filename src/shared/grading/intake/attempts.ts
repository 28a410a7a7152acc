import { occurrences } from "../../engine/lists.js";
import { keyOf } from "../../engine/text/names.js";
import { isZip } from "../../system/archives/Item.js";
import type { Assignment } from "../assignment/Assignment.js";
import type { StudentFile, Upload } from "./Student.js";

// Which of a student's files is the later. Blackboard stamps the time. Canvas numbers every file, and adds `-2` to a name
// that it has seen before.

/**
 * The name that the student gave to an upload, if Canvas has numbered it. A number is not Canvas's if it belongs to a
 * level's name, as in `maze-2.txt`, or to the assignment's title, as in `lab-3.zip`.
 */
export function nameBeforeNumbering(
  { serial, folders, name }: StudentFile,
  { matcher, title }: Assignment,
): string | undefined {
  const written = folders[0] ?? name;
  const [original, number] = unnumbered(written);
  if (!serial || number === 0) return undefined;
  const stem = written.replace(/\.\w+$/, "");
  return matcher.matchStem(stem)?.isExact || keyOf(title).includes(keyOf(stem)) ? undefined : original;
}

/** Makes the test of whether the site says that one of these files was replaced by a later one of the same name. */
export function replacedTest(files: readonly StudentFile[], assignment: Assignment): (file: StudentFile) => boolean {
  const timeOf = ({ serial, attempt }: StudentFile) => serial || attempt;
  // Canvas does not say that one zip replaces another of another name.
  const nameOf = (file: StudentFile) => {
    const parts = [...file.folders.filter((folder) => file.serial || !isZip(folder)), file.name];
    return parts
      .with(0, nameBeforeNumbering(file, assignment) ?? (parts[0] as string))
      .join("/")
      .toLowerCase();
  };
  const latest = new Map<string, number>();
  for (const file of files) latest.set(nameOf(file), Math.max(timeOf(file), latest.get(nameOf(file)) ?? 0));
  return (file) => timeOf(file) < (latest.get(nameOf(file)) ?? 0);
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
