import { preferring } from "../../../core/lists.js";
import { listed } from "../../../text/words.js";
import type { AssignedLevel } from "../../assignment/Assignment.js";
import { latestOf, unnumbered } from "../../submissions/attempts.js";
import { isHarmless, saysNewer } from "../../submissions/fileKinds.js";
import { type LogFile, liesAt } from "../../submissions/fileSorter.js";
import { comparableName, isClassName, isProjectName } from "../../submissions/folderNames.js";
import { type Doubt, rivalsInWords } from "../Doubt.js";
import type { FileJudge, Trial } from "./FileJudge.js";

/** The file that counts for a level, if one does, and why that may be wrong. */
interface Choice {
  readonly file?: LogFile;
  readonly doubt?: Doubt;
}

/** Chooses among the files that may be a level's. Where they differ and nothing says which counts, it chooses none. */
export async function chooseFile(level: AssignedLevel, files: readonly LogFile[], judge: FileJudge): Promise<Choice> {
  const mayBeCopy = ({ item }: LogFile) => level.solution !== undefined && liesAt(item.path, level.solution.path);
  if (files.length < 2 && !files.some(mayBeCopy)) return { file: files[0] };

  const trials = await judge.trials(level, files);
  const isCopy = ({ file, answer }: Trial<LogFile>) =>
    mayBeCopy(file) && answer.fingerprint === level.solution?.fingerprint;
  const own = contenders(trials.filter((trial) => !isCopy(trial)));
  const [first] = own.toSorted((a, b) => (a.file.daysLate?.least ?? 0) - (b.file.daysLate?.least ?? 0));
  const doubt = (code: Doubt["code"], among: readonly Trial[], problem: (rivals: string) => string): Doubt => {
    const rivals = among.map((trial) => judge.rival(level, trial));
    const words = problem(rivalsInWords(rivals));
    return { code, level, rivals, files: rivals.map(({ file }) => [file, words]) };
  };

  if (own.some(({ contentKey }) => contentKey !== first?.contentKey))
    return { doubt: doubt("rival-files", own, (rivals) => `${level.name} is ambiguous: ${rivals} differ`) };

  const copy = trials.find(isCopy);
  if (copy && first?.answer.status !== "solved") {
    const problem = `${copy.file.item.path} has the path and the moves of the assignment's own solution`;
    return { file: (first ?? copy).file, doubt: doubt("possible-copy", first ? [copy, first] : [copy], () => problem) };
  }
  const owners = ownersOf(own, judge);
  if (owners.length < 2) return { file: first?.file };
  const problem = `${listed(owners, 3)} each hold the same level, so this may be one student or several`;
  return { file: first?.file, doubt: doubt("several-students", own, () => problem) };
}

/** Leaves out the files that the student plainly did not mean: notes, earlier attempts, and spare copies. */
function contenders(trials: readonly Trial<LogFile>[]): Trial<LogFile>[] {
  const isExact = ({ file }: Trial<LogFile>) => file.match?.isExact === true;
  // `level1_notes.txt` is no log, where `level1.txt` is one however badly it is typed.
  const logs = preferring(trials, (trial) => isExact(trial) || trial.answer.status !== "malformed");
  const meant = preferring(logs, ({ file }) => !isHarmless(file.name));
  const latest = new Set(latestOf(meant.map(({ file }) => file)));
  const current = meant.filter(({ file }) => latest.has(file));

  // Beside `level1.txt`, a name with a suffix is a rival if it scores more, or if it scores less but says that it is newer.
  const plain = current.find(isExact);
  if (!plain) return current;
  const lead = ({ answer }: Trial) => (answer.earned ?? Number.POSITIVE_INFINITY) - (plain.answer.earned ?? 0);
  return current.filter(
    (trial) => isExact(trial) || lead(trial) > 0 || (lead(trial) < 0 && saysNewer(trial.file.name)),
  );
}

/** The folders or zips at which the files' paths part, if their names may be students': `ada/` and `bo.zip`. */
function ownersOf(trials: readonly Trial[], { assignment }: FileJudge): string[] {
  const paths = trials.map(({ file }) => file.folders);
  const nameOf = (folder = "") => comparableName(unnumbered(folder)[0]);
  const depth = paths[0]?.findIndex((folder, depth) => paths.some((path) => nameOf(path[depth]) !== nameOf(folder)));
  const folders = new Set(paths.flatMap((path) => path[depth ?? -1] ?? []));
  return [...folders].filter((folder) => !isProjectName(assignment, folder) && !isClassName(folder));
}
