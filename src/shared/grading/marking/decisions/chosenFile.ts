import { listed, quoted } from "../../../engine/text/words.js";
import type { KnownFile, Override } from "../Marks.js";

/**
 * The file that an override names: by its whole path, the end of it, or the student's own name for it. Throws a
 * GameError.
 */
export function chosenFile<File extends KnownFile>({ file = "", fault }: Override, files: readonly File[]): File {
  const wanted = file.replaceAll("\\", "/").normalize("NFC");
  const pathOf = ({ item }: File) => item.path.normalize("NFC");
  const unnumbered = (path: string) => path.replace(/-\d{1,3}(?=\.\w+(\/|$))/g, "");
  const tests = [
    (other: File) => `/${wanted}`.endsWith(`/${pathOf(other)}`),
    (other: File) => pathOf(other).endsWith(`/${wanted}`) || other.name === wanted,
    // When a file is handed in again, Canvas gives it other numbers.
    ({ serial, folders, name }: File) =>
      serial && unnumbered(`_${wanted}`).endsWith(unnumbered(`_${[...folders, name].join("/")}`)),
  ];
  const [chosen, twin] = tests.map((test) => files.filter(test)).find(({ length }) => length > 0) ?? [];
  if (chosen && !twin) return chosen;
  const problem = chosen
    ? `${quoted(file)} fits several of this student's files`
    : `this student has no file ${quoted(file)}`;
  throw fault(
    problem,
    files.length > 0
      ? `give one of these paths: ${listed(files.map(pathOf), 8, "or")}`
      : "they handed in nothing: give a score instead",
  );
}
