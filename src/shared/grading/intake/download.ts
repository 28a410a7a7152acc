import { openSync, readSync } from "node:fs";
import { GameError, UsageError } from "../../engine/GameError.js";
import { type Item, isNested, isZip, topOf, withPlaceholders } from "../../system/archives/Item.js";
import { listFolder } from "../../system/archives/listFolder.js";
import { listInnerZip, listZip } from "../../system/archives/listZip.js";
import { reasonFor } from "../../system/files/errors.js";
import { noteInput, statOf } from "../../system/files/paths.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ARCHIVE, isClassName, isProjectName, isWork } from "./fileKinds.js";
import { looseLayout } from "./layouts.js";
import { SITES } from "./sites/sites.js";

/** Lists what is to be graded. For a program, even an empty folder matters. Throws a GameError. */
export async function listWork(path: string, { program }: Assignment): Promise<Item[]> {
  const items = await listSubmissions(path);
  return program ? withPlaceholders(items) : items;
}

/** Lists a folder or a zip. A zip stays open, for its entries to be read. Throws a GameError. */
export async function listSubmissions(path: string): Promise<Item[]> {
  const stats = statOf(path);
  if (stats?.isFile() && !isZip(path) && !startsLikeZip(path)) {
    throw new GameError("unreadable", `${path} is one file, not a folder or a zip`, {
      help: "name the folder that holds it",
    });
  }
  noteInput(stats);
  return stats?.isDirectory() ? listFolder(path) : await listZip(onDisk(path, stats?.size ?? 0), path, "", 0);
}

function startsLikeZip(path: string): boolean {
  const start = Buffer.alloc(2);
  onDisk(path, 2).read(start, 0);
  return start.toString() === "PK";
}

function onDisk(path: string, size: number) {
  try {
    const fd = openSync(path, "r");
    return { size, read: (into: Uint8Array, position: number) => readSync(fd, into, 0, into.length, position) };
  } catch (error) {
    throw new GameError("unreadable", `cannot read ${path}: ${reasonFor(error)}`, {
      help: "name the folder or the zip of submissions",
    });
  }
}

/** More wrappers than anyone makes by unzipping and zipping again. */
const MAX_WRAPPERS = 16;

/**
 * Looks through the folders and zips that wrap the whole class. Gives the download as it is, and then without each
 * wrapper in turn. A lone student's own folder is no wrapper.
 */
export async function unwrap(items: readonly Item[], assignment: Assignment, depth = 0): Promise<(readonly Item[])[]> {
  const tops = [...new Set(items.filter(mayBeStudent).map(topOf))];
  const [top = "", twin] = tops;
  const isLone = tops.length === 1 || (tops.length === 2 && twin === `${top}.zip`);
  if (!isLone || depth === MAX_WRAPPERS) return [items];
  const claimed = items.filter(isFromSite);
  if (claimed.some((item) => isNested(item) || item.path !== top)) return [items];

  const views = await unwrap(await contentsOf(top, items), assignment, depth + 1);
  const inside = views.at(-1) as readonly Item[];
  if (!inside.some(isFromSite) && (claimed.length > 0 || !containsClass(top, inside, assignment))) return [items];
  if (twin) throw new UsageError(`${top} and ${twin} may each be the whole class`, "name the one to grade");
  const beside = items.filter((item) => topOf(item) !== top);
  return [items, ...views.map((view) => [...view, ...beside])];
}

function mayBeStudent(item: Item): boolean {
  return (isNested(item) || ARCHIVE.test(item.path)) && !item.path.startsWith(".");
}

function isFromSite(item: Item): boolean {
  return SITES.some((site) => site.claims(topOf(item), isNested(item)));
}

/**
 * What a folder or a zip at the top holds. A zip that cannot be opened holds nothing, and is reported as a student's.
 */
async function contentsOf(top: string, items: readonly Item[]): Promise<Item[]> {
  const zip = items.find(({ path, isFolder }) => path === top && !isFolder);
  try {
    // A wrapper counts toward neither the size nor the depth that a student's own zip may have.
    if (zip?.realPath && isZip(top)) return await listSubmissions(zip.realPath);
    const inner = zip ? await listInnerZip({ ...zip, depth: 0 }) : items;
    return inner
      .filter(({ path }) => path.startsWith(`${top}/`))
      .map((item) => ({ ...item, path: item.path.slice(top.length + 1) }));
  } catch (error) {
    if (error instanceof GameError) return [];
    throw error;
  }
}

/** Whether what lies `inside` the folder or zip `top` is a class, and not one student's work. */
function containsClass(top: string, inside: readonly Item[], assignment: Assignment): boolean {
  const count = (items: readonly Item[]) => new Set(items.map(topOf)).size;
  const isWorkFile = ({ path, isFolder }: Item) => !isFolder && isWork(assignment, path);
  const people = inside.filter((item) => mayBeStudent(item) && !isProjectName(assignment, topOf(item)));
  const ownWork = inside.filter((item) => !mayBeStudent(item) && isWorkFile(item));
  // `main.c`, `core/`, `util/`: a program has folders of its own, with any names.
  if (assignment.program && ownWork.length > 0) return false;
  // `ada/level1.txt`, `bo/level1.txt`
  if (count(people.filter(isWorkFile)) > 1) return true;
  // `level1_ada.txt`, `level1_bo.txt`: more files than one student needs.
  if (ownWork.length > 0)
    return ownWork.length > assignment.levels.length && looseLayout(ownWork, assignment) !== undefined;
  // With a name such as `submissions`, one student is enough, and so is `level1/ada.txt`.
  if (!isClassName(top)) return count(people) > 1;
  return count(people) > 0 || inside.some((item) => isNested(item) && assignment.matcher.matchStem(topOf(item)));
}
