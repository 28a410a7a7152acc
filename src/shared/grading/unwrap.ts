import { type Entry, isZip, nameOf } from "./Entry.js";
import { METADATA } from "./gradescopeMetadata.js";
import { readSiteName } from "./siteNames.js";

/**
 * Looks through a folder that wraps the whole class, as unzipping leaves one. A lone student's own folder is no wrapper.
 * `isLevel` says whether a file of that name would stand for a level.
 */
export function unwrap(entries: readonly Entry[], isLevel: (name: string) => boolean): readonly Entry[] {
  const tops = new Set(
    entries
      .filter(({ path, isFolder }) => isFolder || path.includes("/") || isZip(path) || readSiteName(path, false))
      .map(topOf),
  );
  const [top] = tops;
  if (top === undefined || tops.size > 1 || readSiteName(top, true) || entries.some(({ path }) => path === METADATA))
    return entries;

  const prefix = `${top}/`;
  const inside = entries
    .filter(({ path }) => path.startsWith(prefix))
    .map((entry) => ({ ...entry, path: entry.path.slice(prefix.length) }));
  const isNested = ({ path, isFolder }: Entry) => isFolder || path.includes("/");
  const isFromSite = inside.some((entry) => entry.path === METADATA || readSiteName(topOf(entry), isNested(entry)));
  const work = inside.filter(
    (entry) =>
      (isNested(entry) || isZip(entry.path)) &&
      !/^\./.test(entry.path) &&
      !isLevel(`${topOf(entry).replace(/\.zip$/i, "")}.txt`),
  );
  const owners = new Set(work.map(topOf));
  const hasOwnLog = inside.some((entry) => !isNested(entry) && isLevel(entry.path));
  // Two folders that hold the same level are two students; `src` and `docs` are not.
  const logs = work.filter(({ path }) => isZip(path) || isLevel(nameOf(path)));
  const isNamedLikeOne = /submissions|download|export|class|students/i.test(top);
  const isWrapper =
    isFromSite ||
    new Set(logs.map(topOf)).size > 1 ||
    (!hasOwnLog && (owners.size > 1 || (owners.size > 0 && isNamedLikeOne)));
  return isWrapper ? [...inside, ...entries.filter((entry) => topOf(entry) !== top)] : entries;
}

/** The first part of an entry's path. */
export function topOf({ path }: Entry): string {
  return path.split("/", 1)[0] as string;
}
