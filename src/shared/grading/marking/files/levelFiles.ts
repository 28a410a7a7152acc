// Which of a student's files are named for each level, and which of those counts.

import { posix } from "node:path";
import { groupedBy, preferring } from "../../../engine/lists.js";
import { keyOf, stemOf } from "../../../engine/text/names.js";
import { listed } from "../../../engine/text/words.js";
import type { AssignedLevel, Assignment } from "../../assignment/Assignment.js";
import { comparableName, isClassName, isProjectName } from "../../intake/fileKinds.js";
import type { Hold } from "../../intake/Student.js";
import { hold } from "../../intake/Student.js";
import { lastAttempt, unnumbered } from "../../intake/uploads.js";
import type { Judgement } from "../answers.js";
import type { WorkFile } from "./readWork.js";
import { liesAt } from "./readWork.js";

/** A file that is named for a level, with what it comes to there. */
export interface Candidate extends Judgement {
  readonly file: WorkFile;
  /** Whether we could read a log in it. If not, it could earn full marks. */
  readonly isRead: boolean;
}

/** The files for one level. */
export interface LevelFiles {
  readonly level: AssignedLevel;
  readonly candidates: readonly Candidate[];
  /** Undefined if there is none, or if nothing says which of several counts. */
  readonly counted: Candidate | undefined;
  /** The files among which nothing says which counts, if they earn different marks. */
  readonly tied: readonly Candidate[];
  /** The doubts about whose these files are, and which level they are for. */
  readonly holds: readonly Hold[];
}

/** Sorts a student's files by level. */
export function filesByLevel(
  assignment: Assignment,
  files: readonly WorkFile[],
  judge: (file: WorkFile, level: AssignedLevel) => Candidate,
): LevelFiles[] {
  const { matcher, puzzle } = assignment;
  const plainlyNamed = new Set(files.flatMap(({ match, serial }) => (serial && match?.otherwise ? [] : match?.level)));

  /** Canvas's `maze-2.txt` has two levels if it may be `maze2`, or `maze` sent again. */
  const levelsOf = (file: WorkFile): AssignedLevel[] => {
    const { match, serial, folders, name } = file;
    if (!match) {
      const named = folders.map((folder) => matcher.matchStem(comparableName(folder))?.level).findLast(Boolean);
      return file.mayCount && stemOf(name, puzzle.extensions) !== undefined
        ? [named ?? matcher.onlyLevel ?? []].flat()
        : [];
    }
    if (!serial || !match.otherwise) return [match.level];
    const both = [match.level, match.otherwise.level];
    const solved = both.filter((level) => judge(file, level).answer.status === "solved");
    const lacking = both.filter((level) => !plainlyNamed.has(level));
    return [solved, lacking].find(({ length }) => length === 1) ?? both;
  };

  const named = files.flatMap((file) => levelsOf(file).map((level, _, levels) => ({ file, level, levels })));
  const byLevel = groupedBy(named, ({ level }) => level);
  return assignment.levels.map((level) => {
    const own = byLevel.get(level) ?? [];
    const judged = own.flatMap(({ file, levels }) => (levels.length === 1 ? judge(file, level) : []));
    // `notes.txt` is for a level only by lying in its folder, so it gives way to any log.
    const candidates = preferring(judged, ({ file, isRead }) => isRead || file.match !== undefined);
    const unclear = own
      .filter(({ levels }) => levels.length > 1)
      .map(({ file: { item }, levels: [one, other] }) => ({
        ...hold(
          "unclear-level",
          `${item.path} may be for ${one?.name}, or be ${other?.name} sent again`,
          "choose the file for each of the two levels",
          [item.path],
        ),
        advice: "hand it in again under its level's own name",
      }));
    const chosen = choose(assignment, level, candidates);
    return { level, candidates, ...chosen, holds: [...unclear, ...chosen.holds] };
  });
}

/** The file with the level's own name counts. Where there is none, or there are several, they must all earn the same. */
function choose(
  assignment: Assignment,
  level: AssignedLevel,
  candidates: readonly Candidate[],
): Pick<LevelFiles, "counted" | "tied" | "holds"> {
  const logs = candidates.filter(({ file }) => file.mayCount);
  const copy = logs.find(
    ({ file, answer }) =>
      level.solution?.fingerprint === answer.fingerprint && liesAt(file.item.path, level.solution.path),
  );
  const own = logs.filter((log) => log !== copy);
  const last = lastAttempt(own.flatMap(({ file }) => (file.serial ? [] : file)));
  const hasOwnName = ({ file: { name, serial } }: Candidate) =>
    [name, serial ? unnumbered(name)[0] : name].some((name) =>
      [name, posix.parse(name).name].map(keyOf).includes(keyOf(level.name)),
    );
  const contenders = [
    ({ file }: Candidate) => file.attempt >= last,
    hasOwnName,
    (log: Candidate) => hasOwnName(log) && stemOf(log.file.name, assignment.puzzle.extensions) !== undefined,
    ({ file }: Candidate) => file.name === level.name + assignment.puzzle.extensions[0],
    ({ isRead }: Candidate) => isRead,
  ].reduce(preferring, own);
  if (new Set(contenders.map(({ answer }) => answer.earned)).size > 1)
    return { counted: undefined, tied: contenders, holds: [] };

  const [first] = contenders.toSorted((a, b) => (a.file.daysLate?.least ?? 0) - (b.file.daysLate?.least ?? 0));
  const holds: Hold[] = [];
  const owners = ownersOf(
    assignment,
    contenders.map(({ file }) => file.folders),
  );
  if (copy && first?.answer.status !== "solved") {
    const { path } = copy.file.item;
    const help = 'if it came with a clone of the assignment, give a score, or put its folder in "ignore"';
    holds.push({
      ...hold("possible-copy", `${path} has the path and the moves of the assignment's own solution`, help, [path]),
      advice: `save your own solution outside the folder of ${path}`,
    });
  } else if (owners.length > 1) {
    const reason = `${listed(owners, 3)} each hold the same level, so this may be one student or several`;
    holds.push({
      ...hold("several-students", reason, "if they are several, give --layout"),
      advice: `keep only one of ${listed(owners, 3)}`,
    });
  }
  return { counted: first ?? copy, tied: [], holds };
}

/** The folders or zips at which some paths part, if their names may be students': `ada/` and `bo.zip`. */
function ownersOf(assignment: Assignment, paths: readonly (readonly string[])[]): string[] {
  const nameOf = (folder = "") => comparableName(unnumbered(folder)[0]);
  const depth = paths[0]?.findIndex((folder, depth) => paths.some((path) => nameOf(path[depth]) !== nameOf(folder)));
  const folders = new Set(paths.flatMap((path) => path[depth ?? -1] ?? []));
  return [...folders].filter((folder) => !isProjectName(assignment, folder) && !isClassName(folder));
}
