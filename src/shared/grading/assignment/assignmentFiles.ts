import { dirname, isAbsolute, join, sep } from "node:path";
import { realPath } from "../../system/files/paths.js";
import type { Assignment } from "./Assignment.js";

/** Where a file that the assignment names is. A path typed on Windows works everywhere. */
export function besideAssignment(assignmentFile: string, named: string): string {
  return isAbsolute(named) ? named : join(dirname(assignmentFile), named.replaceAll("\\", "/"));
}

/** The assignment's own file, and every file or folder that it names. */
export function assignmentFiles({ file, namedFiles }: Assignment): string[] {
  return [file, ...namedFiles.map((named) => besideAssignment(file, named))];
}

/** Makes the test of whether a place on disk, with its links resolved, is one of those or lies in one. */
export function ownPathTest(assignment: Assignment): (path: string | undefined) => boolean {
  const own = [...new Set(assignmentFiles(assignment))].map((path) => realPath(path) + sep);
  return (path) => path !== undefined && own.some((prefix) => (path + sep).startsWith(prefix));
}

/** The file beside the tool by which it knows that it is in a students' pack. */
export const STUDENTS_MARK = "FOR-STUDENTS";
