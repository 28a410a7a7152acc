import { UsageError } from "../../engine/GameError.js";
import { groupedBy, occurrences } from "../../engine/lists.js";
import { stemOf } from "../../engine/text/names.js";
import { quoted } from "../../engine/text/words.js";
import type { Item } from "../../system/archives/Item.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ARCHIVE, comparableName, isClassName, isProjectName, isSectionName, isWork } from "./fileKinds.js";
import { Roll } from "./Roll.js";
import { hold, type Student, type Upload } from "./Student.js";

/** The layout of a folder or a zip for each student. */
export const PLAIN_LAYOUT = "{id}";

/** What an instructor calls a folder of work that came some other way. */
const PILE = /^(late|lates|extensions?|resubmissions?|regrades?|emailed|misc|extra|other|(un)?graded)$/i;
const PILE_HELP = `move each student's folder up beside the others; or, if it is one student's, accept the mark`;

/**
 * Reads a download that came from no site. The pattern is for the start of a path, and has `{id}` and `*`, neither of
 * which crosses a `/`. `takesFiles` lets a loose `ada.txt` be a student's, as a folder or an archive always is.
 */
export function readByPattern(
  items: readonly Item[],
  pattern: string,
  assignment: Assignment,
  takesFiles = true,
): Roll {
  const roll = new Roll();
  const ownerOf = ownerFinder(pattern, assignment, takesFiles);
  const depth = pattern.slice(0, pattern.indexOf("{id}")).split("/").length - 1;
  for (const item of items) {
    const id = ownerOf(item, depth);
    if (id === undefined) {
      if (!item.isFolder) roll.strays.push(item);
      continue;
    }
    const student = roll.enrol(
      id,
      id,
      PILE.test(id) ? hold("unclear-student", `${id} is no student's name`, PILE_HELP) : undefined,
    );
    if (item.isFolder && !item.error) continue;
    const parts = item.path.split("/");
    const written = parts.pop() as string;
    // In `level1_2.txt`, the 2 may be the student.
    const bare = parts.length === depth ? withoutLast(written, id) : written;
    const name = assignment.matcher.match(bare) ? bare : written;
    student.uploads.push({ item, name, folders: parts.toSpliced(depth, 1), attempt: 0 });
  }
  holdNamesakes([...roll.students.values()]);
  roll.noLateness = { why: "folders and zips do not say when they were handed in" };
  return roll;
}

/** A name with `_` in place of the last `part` in it: `level1_ada.txt` without `ada` is `level1__.txt`. */
function withoutLast(text: string, part: string): string {
  const at = text.lastIndexOf(part);
  return at < 0 ? text : `${text.slice(0, at)}_${text.slice(at + part.length)}`;
}

function ownerFinder(pattern: string, assignment: Assignment, takesFiles: boolean) {
  const [before = "", after, more] = pattern
    .replaceAll("\\", "/")
    .replace(/^\.?\/|\/$/g, "")
    .split("{id}");
  if (after === undefined || more !== undefined) {
    throw new UsageError(
      `--layout ${quoted(pattern)} is neither a site nor a pattern with one {id}`,
      "give canvas, moodle, blackboard or gradescope, or a pattern such as '*/{id}' or 'level*_{id}.txt'",
    );
  }
  const source = (glob: string) => glob.replace(/[$()+.?[\]^{|}]/g, "\\$&").replace(/\*+/g, "[^/]*?");
  const readers = ["[^/]+", "[^/]+?"].map(
    (id) => new RegExp(`^${source(before)}(${id})${source(after || "")}${after ? "" : "(?=/|$)"}`, "i"),
  );
  const namesLevel = (id: string) => assignment.matcher.mentioned(id).some(({ name }) => /\D/.test(name));

  return ({ path, isFolder }: Item, depth: number): string | undefined => {
    const parts = path.split("/");
    // The longest id, unless it takes in a level's name, as that of `{id}_*` would in `ada_level1_final.txt`.
    const [longest, shortest] = readers.map((reader) => reader.exec(path)?.[1]);
    const id = longest !== undefined && namesLevel(longest) ? shortest : longest;
    if (id === undefined || parts.slice(0, depth + 1).some((part) => part.startsWith("."))) return undefined;
    if (isFolder || parts.length > depth + 1 || after) return id;
    if (ARCHIVE.test(id)) return id.replace(ARCHIVE, "");
    const stem = stemOf(id, assignment.puzzle.extensions) ?? id.replace(/\.\w+$/, "");
    return takesFiles && isWork(assignment, path) && !namesLevel(stem) ? stem : undefined;
  };
}

/** `Ada`, `ada` and `ada (1)` may be one student who handed in twice, or several. */
function holdNamesakes(students: readonly Student[]): void {
  const help = `if so, remove the one that does not count from the download; if not, accept the mark`;
  for (const namesakes of groupedBy(students, ({ id }) => comparableName(id)).values()) {
    for (const student of namesakes) {
      const other = namesakes.find((namesake) => namesake !== student);
      if (other && student.holds.length === 0)
        student.holds.push(hold("unclear-student", `may be the same student as ${other.id}`, help));
    }
  }
}

// Signs that a download is not simply a folder for each student. None is sure enough to act on, so each leads to a
// question.

/** The layouts, besides a folder or a zip for each student, that these files may be in. */
export function otherLayouts(items: readonly Item[], assignment: Assignment): string[] {
  const work = workIn(items, assignment);
  const layouts: string[] = [];
  for (let depth = 1; containsStudents(work, depth, assignment); depth++) layouts.push(`${"*/".repeat(depth)}{id}`);
  const isLoose = work.every((parts) => parts.length === 1 && !ARCHIVE.test(parts[0] as string));
  return isLoose ? [looseLayout(items, assignment) ?? []].flat() : layouts;
}

/** The parts of the path of each file that looks like work. */
function workIn(items: readonly Item[], assignment: Assignment): string[][] {
  return items.filter(({ path, isFolder }) => !isFolder && isWork(assignment, path)).map(({ path }) => path.split("/"));
}

/** Whether the folders at this depth, from 1, seem to hold students: `secA/ada/level1.txt`, or `level1/ada.txt`. */
function containsStudents(work: readonly string[][], depth: number, assignment: Assignment): boolean {
  const nested = work.filter((parts) => parts.length > depth);
  if (nested.length === 0 || work.some((parts) => parts.length === depth && ARCHIVE.test(parts.join()))) return false;
  const nameAt = (parts: string[], index: number) => parts[index] as string;
  const isLevelFolder = (name: string) =>
    assignment.matcher.matchStem(name)?.isExact && isProjectName(assignment, name);
  if (nested.every((parts) => isLevelFolder(nameAt(parts, depth - 1)))) return true;

  const children = new Map<string, Set<string>>();
  for (const parts of nested) {
    const child = nameAt(parts, depth);
    const isFile = parts.length === depth + 1 && !ARCHIVE.test(child);
    // If this folder held students, work that lies directly in it would belong to none of them.
    if (isFile && (assignment.program || assignment.matcher.match(child))) return false;
    const folder = parts.slice(0, depth).join("/");
    const names = children.get(folder) ?? new Set<string>();
    children.set(folder, isFile && !isSectionName(nameAt(parts, depth - 1)) ? names : names.add(comparableName(child)));
  }
  // A name that most folders have, such as `easy`, is part of the task.
  const uses = occurrences([...children.values()].flatMap((names) => [...names]));
  const isCommon = (name: string) => (uses.get(name) ?? 0) > Math.max(1, children.size / 2);

  const sections = [...children].filter(([folder, names]) => {
    const [person, another] = [...names].filter((name) => !isProjectName(assignment, name) && !isCommon(name));
    if (person === undefined) return false;
    return another || isSectionName(folder.replace(/.*\//, "")) || (children.size === 1 && !isClassName(person));
  });
  return 2 * sections.length >= children.size;
}

/** The pattern that best parts loose files, such as `level1_ada.txt` and `level1_bo.txt`, among several students. */
export function looseLayout(items: readonly Item[], assignment: Assignment): string | undefined {
  const work = items.filter(({ path, isFolder }) => !isFolder && !path.includes("/") && isWork(assignment, path));
  const patterns = ["_", " - ", "-", " ", "."].flatMap((mark) => [
    `*${mark}{id}`,
    `*${mark}*${mark}{id}`,
    `{id}${mark}*`,
  ]);
  const fits = [PLAIN_LAYOUT, ...patterns].flatMap((pattern) => {
    const { students, strays } = readByPattern(work, pattern, assignment);
    // An id must leave the level's name whole, as `1_ada` does not in `level_1_ada.txt`.
    const takesLevel = ({ item, name }: Upload) => name === item.path && assignment.matcher.match(name);
    const namesLevel = [...students.values()].some(
      ({ id, uploads }) => isProjectName(assignment, id) || uploads.some(takesLevel),
    );
    return strays.length === 0 && students.size > 1 && !namesLevel ? { pattern, size: students.size } : [];
  });
  // With one level, every file is a student. With more, the right pattern brings each student's files together.
  return (assignment.levels.length > 1 ? fits.sort((a, b) => a.size - b.size) : fits)[0]?.pattern;
}
