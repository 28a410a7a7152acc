import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { statOf } from "../files/paths.js";
import type { Assignment } from "./assignment/Assignment.js";
import { fileExaminer } from "./marking/files/examineFiles.js";
import type { Graded } from "./marking/Marks.js";
import { markStudent } from "./marking/markStudent.js";
import { autograderLateness } from "./sites/gradescope.js";
import { listSubmissions } from "./submissions/listSubmissions.js";
import type { Upload } from "./submissions/Student.js";

/** One student's work to grade. */
export interface SingleRequest {
  /** A folder or a zip. */
  readonly folder: string;
  /** Whether Gradescope's autograder is asking, which keeps the time of the submission beside its folder. */
  readonly isAutograder: boolean;
}

/** Grades one student, and says where on disk the files that counted are. Throws a GameError. */
export async function gradeSingle(
  assignment: Assignment,
  { folder, isAutograder }: SingleRequest,
): Promise<Graded & { readonly counted: string[] }> {
  const metadata = join(dirname(resolve(folder)), "submission_metadata.json");
  const daysLate = isAutograder && statOf(metadata) ? autograderLateness(metadata, assignment.deadline) : undefined;
  const prefix = shownAs(folder);
  const uploads = (await listSubmissions(folder))
    .filter(({ isFolder, error }) => !isFolder || error)
    .map((item): Upload => {
      const folders = item.path.split("/");
      const name = folders.pop() as string;
      return { item: { ...item, path: posix.join(prefix, item.path) }, name, folders, attempt: 0, daysLate };
    });
  const student = { id: basename(resolve(folder)), name: "", uploads, holds: [] };
  const graded = await markStudent(assignment, fileExaminer(assignment), student, []);
  const counted = graded.marks.levels.flatMap(({ file }) => (file === null ? [] : resolve(prefix ? "" : folder, file)));
  return { ...graded, counted };
}

/** What goes before the paths of a student's files. CI needs them from the working folder, to annotate them. */
function shownAs(folder: string): string {
  const way = relative(".", folder);
  return way.startsWith("..") || isAbsolute(way) ? "" : way.replaceAll(sep, "/");
}
