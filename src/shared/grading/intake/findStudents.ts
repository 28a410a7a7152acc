import { GameError, UsageError } from "../../engine/GameError.js";
import { groupedBy } from "../../engine/lists.js";
import { byText, listed, plural } from "../../engine/text/words.js";
import { fileNameOf, type Item, isNested, isZip, topOf } from "../../system/archives/Item.js";
import { listInnerZip } from "../../system/archives/listZip.js";
import { isWithin } from "../../system/files/paths.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ownPathTest } from "../assignment/assignmentFiles.js";
import { unwrap } from "./download.js";
import { ARCHIVE, ignorer, isHidden, isMachineMade, isProjectName, isWork } from "./fileKinds.js";
import { otherLayouts, PLAIN_LAYOUT, readByPattern } from "./layouts.js";
import type { Roll } from "./Roll.js";
import { type Hold, hold, type Student } from "./Student.js";
import type { Course, Site } from "./sites/Site.js";
import { SITES } from "./sites/sites.js";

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

/** With one of these holds, a student may be no student: `late/ada/level1.txt` is not the work of `late`. */
const NOBODY_KNOWN = ["not-on-roster", "unclear-student"];
const HELP = `give it a name or a folder like the rest of its owner's work, or put it in the assignment's "ignore"`;

/**
 * Rule 6. Gives the hold for the files of the download that belong to nobody. Whoever's id is in the path of one is held
 * too, as is an absent student whose id is in that of work under another name, or whose deadline is still to come. The
 * instructor's `given` files, such as the gradebook, may lie in the download.
 */
export function holdStrays({ strays, students }: Roll, assignment: Assignment, given: readonly string[]): Hold[] {
  const isIgnored = ignorer(assignment);
  const isLeftover = ({ path, realPath }: Item) =>
    isIgnored(path) ||
    isHidden(path.split("/")) ||
    isMachineMade(fileNameOf(path)) ||
    (realPath !== undefined && given.some((file) => isWithin(file, realPath)));
  const loose = new Set(strays.filter((item) => !isLeftover(item)).map(({ path }) => path));
  const strangers = [...students.values()].filter(({ holds }) => holds.some(({ code }) => NOBODY_KNOWN.includes(code)));
  const misfiled = strangers.flatMap(({ uploads }) => uploads.flatMap(({ item, serial }) => (serial ? [] : item.path)));

  const namedIn = idSpotter([...students.values()]);
  for (const path of [...loose, ...misfiled]) {
    for (const { holds, uploads } of namedIn(path)) {
      const reason = `${path} may be theirs, but is not laid out as the rest of the download is`;
      if (holds.length === 0 && (loose.has(path) || uploads.length === 0))
        holds.push(hold("no-owner", reason, `${HELP}; or accept the mark`, [path]));
    }
  }
  const { due } = assignment.deadline;
  for (const { holds, uploads } of due && due.toMillis() > Date.now() ? students.values() : []) {
    if (uploads.length + holds.length === 0)
      holds.push(
        hold(
          "not-in-download",
          "has no file, but the assignment is not due yet",
          "grade again after the deadline; or, for a mark of 0, accept the mark",
        ),
      );
  }
  if (loose.size === 0) return [];
  const reason = `nothing says whose ${listed([...loose], 3)} ${loose.size === 1 ? "is" : "are"}`;
  return [
    {
      ...hold("no-owner", reason, `${HELP}; if it is nobody's, accept that`, [...loose]),
      topic: "files that belong to nobody",
    },
  ];
}

/** Makes the function that finds whose ids stand in a path as whole words: `jo.lee` in `late/Jo_Lee-level1.txt`. */
function idSpotter(students: readonly Student[]): (path: string) => Student[] {
  const wordsOf = (text: string) =>
    text
      .normalize("NFC")
      .toLowerCase()
      .split(/[\s/_.&+,-]+/);
  const byId = groupedBy(students, ({ id }) => wordsOf(id).join(" "));
  const lengths = new Set(students.map(({ id }) => wordsOf(id).length));
  return (path) => {
    const words = wordsOf(path);
    const runs = [...lengths].flatMap((length) => words.map((_, from) => words.slice(from, from + length).join(" ")));
    return runs.flatMap((run) => byId.get(run) ?? []);
  };
}
