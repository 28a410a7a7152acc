import { occurrences } from "../../engine/lists.js";
import type { Item } from "../../system/archives/Item.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ARCHIVE, isWork } from "./fileKinds.js";
import { comparableName, isClassName, isProjectName, isSectionName } from "./folderNames.js";
import { PLAIN_LAYOUT, readByPattern } from "./readByPattern.js";
import type { Upload } from "./Student.js";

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
