import { fileNameOf, type Item, isZip } from "../submissions/Item.js";
import { METADATA } from "./gradescopeMetadata.js";
import { readSiteName } from "./siteNames.js";

/** What people call a folder that holds a class, and the folders of one student's project. */
const CLASS_FOLDER = /submissions|download|export|class|students|assignment|homework|^(lab|hw|week)[\W_]*\d/i;
const PROJECT_FOLDER =
  /^(\..*|src|docs?|tests?|lib|bin|out|build|work|old|backup|final|moves|levels|solutions?|(part|task)[\W_]*\d+)$/i;

/**
 * Looks through the folders that wrap the whole class, as unzipping leaves them. A lone student's own folder is no
 * wrapper. `isLevel` says whether a file of that name would stand for a level.
 */
export function unwrap(entries: readonly Item[], isLevel: (name: string) => boolean): readonly Item[] {
  const tops = new Set(
    entries
      .filter((entry) => isNested(entry) || isZip(entry.path) || isFromSite(entry))
      .map(topOf)
      .filter((top) => !top.startsWith(".")),
  );
  const [top] = tops;
  if (top === undefined || tops.size > 1 || entries.some(isFromSite)) return entries;

  const prefix = `${top}/`;
  const within = entries
    .filter(({ path }) => path.startsWith(prefix))
    .map((entry) => ({ ...entry, path: entry.path.slice(prefix.length) }));
  const inside = unwrap(within, isLevel);
  const isOwner = (name: string) => !PROJECT_FOLDER.test(name) && !isLevel(`${name.replace(/\.zip$/i, "")}.txt`);
  const work = inside.filter((entry) => (isNested(entry) || isZip(entry.path)) && isOwner(topOf(entry)));
  const owners = new Set(work.map(topOf)).size;
  const ownersOfLogs = new Set(work.filter(({ path }) => isZip(path) || isLevel(fileNameOf(path))).map(topOf)).size;
  const hasOwnLog = inside.some((entry) => !isNested(entry) && isLevel(entry.path));
  const isWrapper =
    inside.some(isFromSite) || ownersOfLogs > 1 || (!hasOwnLog && owners > (CLASS_FOLDER.test(top) ? 0 : 1));
  return isWrapper ? [...inside, ...entries.filter((entry) => topOf(entry) !== top)] : entries;
}

/** The first part of an entry's path. */
export function topOf({ path }: Item): string {
  return path.split("/", 1)[0] as string;
}

/** Whether an entry is, or lies in, a folder at the top. */
export function isNested({ path, isFolder }: Item): boolean {
  return isFolder || path.includes("/");
}

function isFromSite(entry: Item): boolean {
  return entry.path === METADATA || readSiteName(topOf(entry), isNested(entry)) !== undefined;
}
