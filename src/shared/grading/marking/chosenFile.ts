import { listed, quoted } from "../../text/words.js";
import type { StudentFile } from "../submissions/openUploads.js";
import type { Override } from "./Marks.js";

/**
 * The file that an override names: by its whole path, the end of it, or the student's own name for it. Throws a
 * GameError.
 */
export function chosenFile({ file = "", fault }: Override, files: readonly StudentFile[]): StudentFile {
  const wanted = file.replaceAll("\\", "/");
  const pathOf = ({ item }: StudentFile) => item.path.normalize("NFC");
  const whole = files.filter((other) => `/${wanted}`.endsWith(`/${pathOf(other)}`));
  const [chosen, twin] =
    whole.length > 0 ? whole : files.filter((other) => pathOf(other).endsWith(`/${wanted}`) || other.name === wanted);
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
