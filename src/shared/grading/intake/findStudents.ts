import { GameError } from "../../engine/GameError.js";
import { byText, listed, plural } from "../../engine/text/words.js";
import { UsageError } from "../../engine/UsageError.js";
import { type Item, isNested, isZip, topOf } from "../../system/archives/Item.js";
import { listInnerZip } from "../../system/archives/listZip.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ownPathTest } from "../assignment/assignmentFiles.js";
import { ARCHIVE, isWork } from "./fileKinds.js";
import { isProjectName } from "./folderNames.js";
import { otherLayouts } from "./otherLayouts.js";
import type { Roll } from "./Roll.js";
import { PLAIN_LAYOUT, readByPattern } from "./readByPattern.js";
import type { Course, Site } from "./sites/Site.js";
import { SITES } from "./sites/sites.js";
import { unwrap } from "./unwrap.js";

/** One way to read a download. */
export interface Reading {
  /** What `--layout` takes to read it so. */
  readonly layout: string;
  readonly site: Site | undefined;
  readonly roll: Roll;
}

/** With no more zips than this, each is looked into, as it may be a section. */
const MAX_SECTIONS = 40;

/**
 * Works out whose each file is: by `layout` if that is given, or else by the only reading that is plausible. Throws a
 * UsageError that shows the readings if there are several.
 */
export async function findStudents(download: readonly Item[], course: Course, layout?: string): Promise<Reading> {
  const { assignment } = course;
  const sorted = withoutOwnFiles(download, assignment).sort((a, b) => byText(a.path, b.path));
  const views = await unwrap(sorted, assignment);
  const items = (views.at(-1) as readonly Item[]).toSorted((a, b) => byText(a.path, b.path));
  const named = SITES.find(({ title }) => title.toLowerCase() === layout?.toLowerCase());
  if (named) return bySite(named, items, course);
  if (layout !== undefined) return byPattern(layout, views, assignment);

  const asked = (...layouts: string[]) => Promise.all(layouts.map((layout) => byPattern(layout, views, assignment)));
  const { site, isWhole } = likeliestSite(items, assignment);
  if (site) {
    const reading = await bySite(site, items, course);
    if (isWhole && !site.mayBeChance?.(reading.roll, course)) return reading;
    throw question([reading, ...(await asked(PLAIN_LAYOUT))]);
  }

  const plain = { layout: PLAIN_LAYOUT, site, roll: readByPattern(items, PLAIN_LAYOUT, assignment, false) };
  const isFew = plain.roll.students.size <= MAX_SECTIONS;
  const others = otherLayouts(isFew ? await withZipsOpened(items, 1) : items, assignment);
  if (others.length === 0) return plain;
  const hasStudents = plain.roll.students.size > 0 && !others.includes(PLAIN_LAYOUT);
  throw question([...(hasStudents ? [plain] : []), ...(await asked(...others))]);
}

/** The assignment may lie in the folder that is graded, and its `levels` and `solutions` are no students. */
function withoutOwnFiles(items: readonly Item[], assignment: Assignment): Item[] {
  const isOwn = ownPathTest(assignment);
  const ownTops = new Set(items.filter((item) => isOwn(item.realPath)).map(topOf));
  return items.filter((item) => !isOwn(item.realPath) && !(item.isFolder && ownTops.has(topOf(item))));
}

/** The site that claims at least half of the work, and whether it claims every folder and archive. */
function likeliestSite(items: readonly Item[], assignment: Assignment): { site?: Site; isWhole?: boolean } {
  const signed = SITES.find(({ signature }) => items.some(({ path }) => path === signature));
  if (signed) return { site: signed, isWhole: true };
  const tops = [...new Map(items.map((item) => [topOf(item), isNested(item)]))].filter(([top]) => !top.startsWith("."));
  const fits = SITES.flatMap((site) => {
    const rest = tops.filter(([top, isFolder]) => !site.claims(top, isFolder));
    if (rest.length === tops.length) return [];
    const unclaimed = rest.filter(([top, isFolder]) => isFolder || isWork(assignment, top));
    const isWhole = !unclaimed.some(([top, isFolder]) => isFolder || ARCHIVE.test(top));
    return { site, isWhole, claimed: tops.length - rest.length, unclaimed: unclaimed.length };
  });
  const [best] = fits.sort((a, b) => b.claimed - a.claimed);
  return best && best.claimed >= Math.max(1, best.unclaimed) ? best : {};
}

async function bySite(site: Site, items: readonly Item[], course: Course): Promise<Reading> {
  const { gradebook } = course;
  if (gradebook && gradebook.site !== site && site.gradebook) {
    const help = `one site's ids do not fit the other's; export ${site.gradebook.source}`;
    throw new UsageError(`the download is from ${site.title}, but the gradebook is from ${gradebook.site.title}`, help);
  }
  return { layout: site.title.toLowerCase(), site, roll: await site.read(items, course) };
}

/**
 * Reads a download by a `--layout` pattern, which the instructor may have written with or without the wrapping folders.
 * Each way is tried, and the one that finds the most students wins.
 */
async function byPattern(
  layout: string,
  views: readonly (readonly Item[])[],
  assignment: Assignment,
): Promise<Reading> {
  let best: { roll: Roll; merit: number } | undefined;
  for (const view of views.toReversed()) {
    const roll = readByPattern(
      await withZipsOpened(view, layout.replace(/\/$/, "").split("/").length - 1),
      layout,
      assignment,
    );
    const ids = [...roll.students.keys()];
    // Ids such as `src` or `level1` show that the pattern was laid one folder too deep.
    const merit = ids.length - 2 * ids.filter((id) => isProjectName(assignment, id)).length;
    if (!best || merit > best.merit) best = { roll, merit };
  }
  return { layout, site: undefined, roll: best?.roll as Roll };
}

/** The items, with the zips in the first `depth` parts of their paths turned into folders. */
async function withZipsOpened(items: readonly Item[], depth: number): Promise<Item[]> {
  const opened: Item[][] = [];
  for (const item of items) {
    const isOpened = !item.isFolder && isZip(item.path) && item.path.split("/").length <= depth;
    const inner = isOpened ? await listInnerZip({ ...item, depth: 0 }).catch(unlessGameError) : undefined;
    opened.push(inner ? await withZipsOpened(inner, depth) : [item]);
  }
  return opened.flat();
}

/** A zip that cannot be opened stays as it is, to be reported as somebody's. */
function unlessGameError(error: unknown): undefined {
  if (!(error instanceof GameError)) throw error;
}

function question(readings: readonly Reading[]): UsageError {
  const flags = readings.map(({ layout, site }) => `--layout ${site ? layout : `'${layout}'`}`);
  const width = Math.max(...flags.map(({ length }) => length));
  const lines = readings.map(({ roll: { students } }, index) => {
    const ids = [...students.keys()].sort(byText);
    return `  ${flags[index]?.padEnd(width)}  ${plural(ids.length, "student")}: ${listed(ids, 4)}`;
  });
  if (readings.length === 1) lines.push(`  ${"--single".padEnd(width)}  one student, in place of --out`);
  return new UsageError(
    "it is not clear whose each file is, so nothing was graded",
    ["add the one of these flags that finds the right students:", ...lines].join("\n"),
  );
}
