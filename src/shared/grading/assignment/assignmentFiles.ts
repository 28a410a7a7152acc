import { dirname, isAbsolute, join, sep } from "node:path";
import { realPath } from "../../system/files/paths.js";
import { type Assignment, sha256 } from "./Assignment.js";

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

/** A text with all that some file system forbids in a name turned into `_`. */
function safeName(text: string): string {
  const name = text.replace(/[^\p{L}\p{M}\p{N} @.,'()+_-]|^[. ]|[. ]$/gu, "_");
  // Windows keeps names such as `con` and `aux.txt` for devices.
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name) ? `_${name}` : name;
}

/** The name under which to hand in a level. It is never cut short, as it must still match the level's. */
export function handInName(levelName: string): string {
  return `${safeName(levelName)}.txt`;
}

/** Makes a function that gives each text a safe file name, which no other has in any letter case. */
export function fileNamer(): (text: string) => string {
  const taken = new Set<string>();
  return (text) => {
    // 56 characters of 4 bytes each leave room for the hash and an extension in a name of 255 bytes.
    const safe = [...safeName(text)].slice(0, 56).join("");
    const name = safe === text && !taken.has(safe.toLowerCase()) ? safe : `${safe}-${sha256(text).slice(0, 8)}`;
    taken.add(name.toLowerCase());
    return name;
  };
}

/** Where things are in a zip that `pack` writes. */
export function packLayout({ puzzle: { command }, levels }: Assignment) {
  const stems = levels.map(({ name }) => name).map(fileNamer());
  return {
    assignment: "assignment.yaml",
    suite: "suite.yaml",
    readme: "README.md",
    launchers: ["check", "check.cmd"],
    bundle: `tool/${command}.cjs`,
    pageScript: `tool/${command}.pages.json`,
    // With no extension, so that it is not taken for a student's only text file.
    licenses: "tool/LICENSES",
    studentsMark: `tool/${STUDENTS_MARK}`,
    boards: stems.map((stem) => `levels/${stem}.board.txt`),
    pages: stems.map((stem) => `play/${stem}.html`),
  } as const;
}
