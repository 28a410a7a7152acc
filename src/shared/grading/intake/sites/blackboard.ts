import { GameError } from "../../../engine/GameError.js";
import { occurrences } from "../../../engine/lists.js";
import { keyOf } from "../../../engine/text/names.js";
import { quoted } from "../../../engine/text/words.js";
import { type Item, topOf } from "../../../system/archives/Item.js";
import { textsUnder } from "../../../system/Table.js";
import { daysLateAt, readTime } from "../../assignment/Assignment.js";
import { noDue, Roll } from "../Roll.js";
import { hold } from "../Student.js";
import { readContent } from "../uploads.js";
import type { Course, GradebookFormat, RosterRow, Site } from "./Site.js";
import { badGradebook, columnNamed, columnsNamed, markIn, noColumn, scaleFor } from "./Site.js";

/** `Lab 3_jdoe_attempt_2026-03-01-10-15-00_level1.txt`, or with `.txt` after the stamp, that attempt's receipt. */
const NAME = /^(.+?_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt)$/s;
/** What the Grade Center adds to a column's name: ` [Total Pts: 30 Score] |123456`. */
const COLUMN_SUFFIX = / *\[total pts: *(?:up to )?([\d.,]+) *(.*)\] *\|\d+$/;

/** The Grade Center's download. Its importer knows a student by the user name alone. */
const gradeCenter: GradebookFormat = {
  source: "Blackboard's Grade Center",
  isHeader: (names) => names.includes("username") && names.includes("last name"),
  read(table, request) {
    const { path, title, column: wanted = title } = request;
    const column = columnNamed(table, wanted, path, COLUMN_SUFFIX);
    if (column === undefined) throw noColumn(table, wanted, path);
    const [, possible = "", type = ""] = COLUMN_SUFFIX.exec(table.names[column] as string) ?? [];
    if (type && type.trim() !== "score") {
      const help = "set the column's primary display to Score, and download it again";
      throw badGradebook(path, `shows ${quoted(wanted)} as ${quoted(type)}, and we can only fill in points`, help);
    }
    const scale = scaleFor(wanted, markIn(possible), request);
    const roster = table.body.flatMap((row): RosterRow | [] => {
      const [id = "", number = ""] = textsUnder(table, row, "username", "student id");
      const name = textsUnder(table, row, "first name", "last name").join(" ").trim();
      return id ? { ids: [id, number], name, row, scale } : [];
    });
    const neededColumns = columnsNamed(table, /^username$/);
    return { roster, column, neededColumns, neededRows: [], hasCommas: false, notices: [] };
  },
};

/** Blackboard: one flat zip with every attempt, and a receipt for each. */
export const blackboard: Site = {
  title: "Blackboard",
  claims: (name, isFolder) => !isFolder && NAME.test(name),
  read,
  gradebook: gradeCenter,
};

/** What a receipt says. */
interface Receipt {
  readonly name: string | undefined;
  readonly user: string | undefined;
  readonly hasTypedText: boolean;
  /** How many files it lists. */
  readonly fileCount: number;
}

async function read(items: readonly Item[], course: Course): Promise<Roll> {
  const roll = new Roll();
  const named = items.flatMap((item) => {
    const [, stem, date, time = "", file] = NAME.exec(topOf(item)) ?? [];
    if (!stem) roll.keepUnclaimed(item, "is not named as Blackboard names its files");
    return stem ? { item, stem, stamp: `${date} ${time.replaceAll("-", ":")}`, file } : [];
  });
  const receipts = new Map<Item, Receipt>();
  const receiptOf = new Map<string, Receipt>();
  for (const { item, stem } of named.filter(({ file }) => !file)) {
    const receipt = await readReceipt(item);
    receipts.set(item, receipt);
    if (stem.endsWith(`_${receipt.user}`)) receiptOf.set(stem, receipt);
  }

  const userOf = userFinder(roll, [...new Set(named.map(({ stem }) => stem))], receiptOf, course);
  const { due, timezone } = course.assignment.deadline;
  const fileCounts = occurrences(named.flatMap(({ stem, stamp, file }) => (file ? stem + stamp : [])));
  for (const { item, stem, stamp, file } of named) {
    const isShort = (receipts.get(item)?.fileCount ?? 0) > (fileCounts.get(stem + stamp) ?? 0);
    const help = `download the submissions again; or, to mark what is here, accept the mark`;
    const lacking = isShort
      ? hold("not-in-download", `${item.path} lists a file that the download lacks`, help, [item.path])
      : undefined;
    const student = roll.enrol(userOf(stem), receiptOf.get(stem)?.name ?? "", lacking);
    const attempt = Number(stamp.replace(/\D/g, ""));
    const daysLate = due && daysLateAt(due, readTime(stamp, timezone));
    const isTyped = receipts.get(item)?.hasTypedText;
    if (file || isTyped) roll.give(student, item, { name: file, attempt, daysLate, isTyped });
    else roll.skip(item);
  }
  if (!due) roll.noLateness = noDue("Blackboard");
  return roll;
}

async function readReceipt(item: Item): Promise<Receipt> {
  const { source } = await readContent(item);
  const text = source instanceof GameError ? "" : source.text;
  const [, name, user] = /^Name:\s*(.*?) \((\S+)\)\s*$/m.exec(text.slice(0, 500)) ?? [];
  const fileCount = text.match(/^\s+Filename:/gm)?.length ?? 0;
  return { name, user, fileCount, hasTypedText: /^Submission Field:\s+(?!There is no|Comments:|Files:)\S/m.test(text) };
}

/**
 * Makes the function that takes the user name from `Title_username`. Either half may hold `_`, so the title is found
 * by a receipt, by the roster, by the assignment's own title, or else from what all the names have in common.
 */
function userFinder(
  roll: Roll,
  stems: readonly string[],
  receipts: ReadonlyMap<string, Receipt>,
  { assignment, gradebook }: Course,
): (stem: string) => string {
  const [some = ""] = stems;
  const titles = [...some.matchAll(/_/g)]
    .map(({ index }) => some.slice(0, index + 1))
    .filter((title) => stems.every((stem) => stem.startsWith(title) && stem !== title));
  const users = new Set([...receipts.values()].map(({ user }) => user));
  for (const { ids } of gradebook?.roster ?? []) users.add(ids[0]);
  const known =
    titles.find((title) => stems.some((stem) => users.has(stem.slice(title.length)))) ??
    titles.find((title) => keyOf(title) === keyOf(assignment.title));
  const title = known ?? titles.at(-1) ?? "";
  if (!known && titles.length > 1)
    roll.notices.push(`with no receipts and no gradebook, what follows ${title} was taken for each user name`);
  return (stem) => receipts.get(stem)?.user ?? stem.slice(title ? title.length : stem.indexOf("_") + 1);
}
