import { internalError } from "../../core/GameError.js";
import type { Puzzle } from "../../core/Puzzle.js";
import { rounded } from "../../core/rounded.js";
import { listed } from "../../text/words.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { stemOf } from "../assignment/matchLevel.js";
import { lastAttempt, latestOf } from "../submissions/attempts.js";
import { openUploads, type StudentFile, type UnopenedFile } from "../submissions/openUploads.js";
import type { Skipped, Student } from "../submissions/Student.js";
import { type Candidate, fileSorter, type Sorted } from "../submissions/sortFiles.js";
import { doubtAbout, doubtAboutOwner } from "./doubts.js";
import type { Evidence, Graded, Mark } from "./Marks.js";
import { markFile, refusedMark, unplayedMark } from "./markLevel.js";
import { chosenFile, type Override } from "./overrides.js";

/**
 * Grades one student, from their own files and overrides alone. Throws only for an override that names no file of
 * theirs.
 */
export type Grader = (student: Student, overrides: readonly Override[]) => Promise<Graded>;

/** Makes the grader for an assignment. */
export function grader(puzzle: Puzzle, assignment: Assignment): Grader {
  const sortFiles = fileSorter(puzzle, assignment);
  const isLog = (name: string) => stemOf(name, puzzle.extensions) !== undefined;

  /** Marks the latest attempt at a level, unless something stands in the way of knowing which that is. */
  const markLatest = async (
    task: AssignedLevel,
    sorted: Sorted,
    sealed: readonly UnopenedFile[],
  ): Promise<[Mark, Evidence?]> => {
    const candidates = sorted.candidates.get(task) ?? [];

    const hider = sealed.find(({ attempt }) => attempt > lastAttempt(candidates));
    if (hider) return [refusedMark(task, "error", hider, hider.error)];
    const rivals = latestOf(candidates);
    const file = rivals.find(({ isLate }) => !isLate) ?? rivals[0];
    if (!file)
      return [
        unplayedMark(task, "missing", `no file is named after it, as ${task.name}${puzzle.extensions[0]} would be`),
      ];
    if (rivals.some(({ fingerprint }) => fingerprint !== file.fingerprint)) {
      return [
        unplayedMark(
          task,
          "ambiguous",
          `${listed(rivals.map(({ entry }) => entry.path))} differ, and nothing says which counts`,
        ),
      ];
    }
    return markOne(task, sorted, file);
  };

  const markOne = async (
    task: AssignedLevel,
    sorted: Sorted,
    file: StudentFile | Candidate,
  ): Promise<[Mark, Evidence?]> => {
    const [mark, evidence] = markFile(puzzle.referee, assignment, task, file, await sorted.read(file));
    return [{ ...mark, fingerprint: "fingerprint" in file ? file.fingerprint : null }, evidence];
  };

  const grade: Grader = async (student, overrides) => {
    const { files, sealed } = await openUploads(student.uploads);
    const sorted = await sortFiles(files);
    const levels: Mark[] = [];
    const evidence: (Evidence | undefined)[] = [];
    for (const task of assignment.levels) {
      const override = overrides.find(({ level }) => level === task);
      const chosen = override && chosenFile(override, files);
      const [mark, log] = await (chosen ? markOne(task, sorted, chosen) : markLatest(task, sorted, sealed));
      levels.push(override ? { ...mark, score: override.score ?? mark.score, override: override.reason } : mark);
      evidence.push(log);
    }

    const counted = new Set(levels.map(({ file }) => file));
    const unmatched = sorted.unmatched.filter(({ entry }) => !counted.has(entry.path));
    const passedOver = assignment.levels.flatMap((task, index) =>
      passedOverFor(levels[index] as Mark, sorted.candidates.get(task) ?? []),
    );
    const unopened = sealed.map(({ entry, error }) => ({ file: entry.path, reason: error.message }));
    const skipped = [...sorted.skipped, ...passedOver, ...unopened].filter(({ file }) => !counted.has(file));
    const review = assignment.levels.flatMap(
      (task, index) => doubtAbout(levels[index] as Mark, task, { ...sorted, unmatched }, sealed, isLog) ?? [],
    );
    const doubts = [...student.doubts, doubtAboutOwner(files, sorted) ?? [], ...new Set(review)].flat();
    return {
      marks: total(student, levels, { unmatched: unmatched.map(({ entry }) => entry.path), skipped, review: doubts }),
      evidence,
    };
  };

  return (student, overrides) =>
    grade(student, overrides).catch((fault) => {
      if (overrides.length > 0 && fault?.code === "bad-config") throw fault;
      const { message, diagnostic } = internalError(fault);
      const levels = assignment.levels.map((task) => ({ ...unplayedMark(task, "error", message), error: diagnostic }));
      return { marks: total(student, levels, { unmatched: [], skipped: [], review: [message] }), evidence: [] };
    });
}

function total(
  student: Student,
  levels: readonly Mark[],
  rest: Pick<Graded["marks"], "unmatched" | "skipped" | "review">,
): Graded["marks"] {
  const isWhole = levels.every(({ score }) => score !== null);
  const counted = levels.filter(({ file }) => file !== null);
  return {
    id: student.id,
    name: student.name,
    late: counted.length > 0 ? counted.some(({ late }) => late) : student.uploads.some(({ isLate }) => isLate),
    score: isWhole ? rounded(levels.reduce((sum, { score }) => sum + (score ?? 0), 0)) : null,
    levels,
    ...rest,
  };
}

function passedOverFor({ name, status }: Mark, candidates: readonly Candidate[]): Skipped[] {
  const reason = status === "ambiguous" ? `it is one of several files for ${name}` : `another file counts for ${name}`;
  return candidates.map(({ entry }) => ({ file: entry.path, reason }));
}
