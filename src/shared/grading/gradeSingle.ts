import { readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { UsageError } from "../engine/GameError.js";
import { LostBudget } from "../engine/LostBudget.js";
import { listed, quoted } from "../engine/text/words.js";
import { namedFile } from "../system/archives/listFolder.js";
import { quietly } from "../system/files/errors.js";
import { realPath, statOf } from "../system/files/paths.js";
import type { AssignedLevel, Assignment } from "./assignment/Assignment.js";
import { listWork } from "./intake/download.js";
import { isReport } from "./intake/fileKinds.js";
import { type Upload, uploadsOf } from "./intake/Student.js";
import { autograderLateness } from "./intake/sites/gradescope.js";
import { decide } from "./marking/decisions/decide.js";
import { examine } from "./marking/examine.js";
import { fileExaminer } from "./marking/files/fileExaminer.js";
import type { Graded } from "./marking/Marks.js";
import type { RunOptions } from "./marking/programs/ProgramRunner.js";
import { programExaminer } from "./marking/programs/programExaminer.js";

/** One student's work to grade. */
export interface SingleRequest extends Pick<RunOptions, "sandbox" | "jobs" | "showProgress"> {
  /** A folder or a zip. */
  readonly folder: string;
  /** Levels, or files that are named after them, to grade alone. With none, all are graded. */
  readonly only: readonly string[];
  /** Where the report will be saved. */
  readonly output: string | undefined;
  /** Whether Gradescope's autograder is asking, which keeps the time of the submission beside its folder. */
  readonly isAutograder: boolean;
}

/** One student, graded. */
interface GradedSingle extends Graded {
  /** With the levels that were asked for. */
  readonly assignment: Assignment;
}

/** Grades one student. Throws a GameError or a UsageError. */
export async function gradeSingle(whole: Assignment, request: SingleRequest): Promise<GradedSingle> {
  const { folder, only, isAutograder } = request;
  const metadata = join(dirname(resolve(folder)), "submission_metadata.json");
  const daysLate = isAutograder && statOf(metadata) ? autograderLateness(metadata, whole.deadline) : undefined;
  const asked = new Set(only.map((name) => levelFor(whole, name)));
  const assignment = { ...whole, levels: whole.levels.filter((level) => asked.size === 0 || asked.has(level)) };

  const hasFiles = !whole.program && only.some((name) => !levelNamed(whole, name));
  const prefix = shownAs(folder);
  const shown = (upload: Upload) => ({
    ...upload,
    item: { ...upload.item, path: posix.join(prefix, upload.item.path) },
  });
  const lastReport = lastReportAt(request.output, whole);
  const all = hasFiles ? [] : await listWork(folder, assignment);
  const items = all.filter((item) => !lastReport || item.realPath !== lastReport);
  const uploads = hasFiles ? only.map(namedUpload) : uploadsOf(items).map(shown);
  const student = {
    id: basename(resolve(folder)),
    name: "",
    uploads: uploads.map((upload) => ({ ...upload, daysLate })),
    holds: [],
  };

  const budget = LostBudget.forGames();
  const options = { ...request, hidden: [folder], unprivileged: isAutograder };
  // In a suite, a part's score depends on whether any valid case passes, in whichever part.
  const examined = whole.suiteFile ? whole : assignment;
  const examiner = assignment.program
    ? await programExaminer(examined, budget, [student], undefined, options)
    : fileExaminer(whole, budget);
  const work = await examine(assignment.program ? examined : whole, examiner, student);
  const levels =
    work.levels.length === assignment.levels.length
      ? work.levels
      : work.levels.filter((_, at) => asked.has(whole.levels[at] as AssignedLevel));
  const graded = decide(assignment, student, { ...work, levels }, { rows: [], classHolds: [], isReviewed: false });
  return { ...graded, assignment };
}

/** The real path of `output`, if an earlier run saved its report there. That is no work, and so may be replaced. */
function lastReportAt(output: string | undefined, { title }: Assignment): string | undefined {
  const text = output && statOf(output)?.isFile() ? quietly(() => readFileSync(output, "utf8")) : undefined;
  return output && text && isReport(text, title) ? realPath(output) : undefined;
}

function levelNamed({ levels }: Assignment, name: string): AssignedLevel | undefined {
  return levels.find((level) => level.name.toLowerCase() === name.toLowerCase());
}

function levelFor(assignment: Assignment, name: string): AssignedLevel {
  const { levels, matcher, program } = assignment;
  const level = levelNamed(assignment, name) ?? matcher.match(basename(name))?.level;
  if (level) return level;
  if (matcher.onlyLevel && !program) return matcher.onlyLevel;
  const names = listed(levels.map((level) => level.name));
  throw new UsageError(
    `${quoted(name)} is neither a level nor a file that is named after one`,
    `the levels are ${names}`,
  );
}

function namedUpload(path: string): Upload {
  return { item: namedFile(path), name: basename(path), folders: [], attempt: 0 };
}

/** What goes before the paths of a student's files. CI needs them from the working folder, to annotate them. */
function shownAs(folder: string): string {
  const way = relative(".", folder);
  return way.startsWith("..") || isAbsolute(way) ? "" : way.replaceAll(sep, "/");
}
