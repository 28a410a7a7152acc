import { UsageError } from "../../../engine/GameError.js";
import { asCellText } from "../../../engine/text/printable.js";
import { listed, quoted } from "../../../engine/text/words.js";
import { type Item, topOf } from "../../../system/archives/Item.js";
import { numberText, put, textAt, textsOf, textsUnder } from "../../../system/Table.js";
import { exactly, hasPenalty } from "../../assignment/Assignment.js";
import { ARCHIVE, isMachineMade, isWork } from "../fileKinds.js";
import { Roll } from "../Roll.js";
import { hold, type Student } from "../Student.js";
import { unnumbered } from "../uploads.js";
import { type CanvasName, isNameOf, narrowSplits, splitsOf } from "./canvasNames.js";
import type { Course, GradebookFormat, RosterRow, Site } from "./Site.js";
import { badGradebook, columnNamed, columnsNamed, hasCommas, markIn, scaleFor } from "./Site.js";

/** The importer finds the first column of marks by counting these, which say who a student is. */
const WHO = /^(student|(last|first)name|id|sis (user|login) id|integration id|root account|section)$/;

/** Canvas's export, which begins `Student,ID` or `LastName,FirstName,ID`. */
const canvasGradebook: GradebookFormat = {
  source: "Canvas's gradebook",
  isHeader: (names) => names.includes("id") && (names.includes("student") || names.includes("lastname")),

  read(table, request) {
    const { path, title, maxScore, outOf, column: wanted = title } = request;
    const points = table.body.find((row) => [0, 1].some((column) => /^points possible$/i.test(textAt(row, column))));
    const withCommas = hasCommas(textsOf(points));
    // Canvas adds the assignment's number: `Lab 3 (4711)`.
    const found = columnNamed(table, wanted, path, / \(\d+\)$/);
    const column = found ?? table.names.length;
    const notices: string[] = [];
    if (found === undefined) {
      for (const row of table.body) put(row, column, row === points ? numberText(outOf ?? maxScore, withCommas) : "");
      put(table.header, column, asCellText(wanted));
      notices.push(
        `${path} has no column ${quoted(wanted)}, so one was added, which Canvas will import as a new assignment; to fill an existing one, name it with --column`,
      );
    }
    const possible = points ? textAt(points, column) : "";
    if (/read only/i.test(possible))
      throw badGradebook(path, `has ${quoted(wanted)} as a read-only column`, "name the column for the marks");

    const scale = scaleFor(wanted, found === undefined ? maxScore : markIn(possible), request);
    const roster = table.body.flatMap((row): RosterRow | [] => {
      const [id = "", ...others] = textsUnder(table, row, "id", "sis user id", "sis login id");
      const name = textsUnder(table, row, "student", "lastname", "firstname").filter(Boolean).join(", ");
      return id ? { ids: [id, ...others], name: name || id, row, scale } : [];
    });
    const needed = { neededColumns: columnsNamed(table, WHO), neededRows: points ? [points] : [] };
    return { roster, column, ...needed, hasCommas: withCommas, notices };
  },
};

/** Canvas: one flat zip of files named `NAME_[LATE_]USER_ATTACHMENT_file`. */
export const canvas: Site = {
  title: "Canvas",
  claims: (name, isFolder) => !isFolder && splitsOf(name).length > 0,
  read,
  mayBeChance,
  gradebook: canvasGradebook,
  returns: { how: "on the assignment's page in Canvas, with Re-Upload Submissions" },
};

/** The kinds of file that Canvas shows in a viewer of their own. */
const DOCUMENT = /\.(docx?|rtf|pdf|odt|pages|xlsx?|ods|numbers|png|jpe?g|gif|webp|heic|bmp)$/i;

/** The flag says that work is late, and not by how much. */
const LATE = { least: 1, most: Number.POSITIVE_INFINITY };

function read(items: readonly Item[], { assignment, gradebook }: Course): Roll {
  const roll = new Roll();
  const roster = new Map(gradebook?.roster.map((row) => [row.ids[0], row]));
  const tops = [...new Set(items.map(topOf))];
  const narrowed = narrowSplits(tops.map(splitsOf), new Set(roster.keys()));
  const splitsAt = new Map(tops.map((top, index) => [top, narrowed[index] as CanvasName[]]));
  const sure = narrowed.flatMap((splits) => (splits.length === 1 ? splits : []));
  if (gradebook && sure.some(({ isAnonymous }) => isAnonymous)) {
    throw new UsageError(
      "this download is from anonymous marking, and its ids fit no row of a gradebook",
      "grade without --gradebook and enter the marks in SpeedGrader, or download again once names are shown",
    );
  }

  const enrol = roll.enroller(sure);
  for (const item of items) {
    const splits = splitsAt.get(topOf(item)) as CanvasName[];
    const last = splits.at(-1);
    if (!last) roll.keepUnclaimed(item, "is not named as Canvas names its files");
    else if (splits.length === 1) give(roll, enrol(last), item, last);
    else {
      const ids = splits.map(({ id }) => id);
      const reason = `${item.path} may be from user ${listed(ids, 8, "or")}`;
      const next = gradebook ? "look it up in SpeedGrader" : "add --gradebook, whose roster may settle it";
      const unclear = hold("unclear-student", reason, `${next}; then give scores, or accept the mark`, [item.path]);
      const enrolled = splits.filter(({ id }) => roster.has(id));
      // If we cannot tell who it is, the id is made of the name and the number, so that no two students merge.
      const owners =
        enrolled.length > 0 ? enrolled : [{ ...last, id: `${last.name}_${last.id}`, attachment: undefined }];
      for (const owner of owners) give(roll, roll.enrol(owner.id, owner.name, unclear), item, owner);
    }
  }

  holdGroupMembers(roll, sure, roster);
  if (hasPenalty(assignment.deadline) && sure.some(({ isLate }) => isLate))
    roll.notices.push("late work loses marks here, so a late policy in Canvas's gradebook would deduct again");
  return roll;
}

function give(roll: Roll, student: Student, item: Item, split: CanvasName): void {
  const { name, id, isAnonymous, isLate, attachment, file } = split;
  roll.give(student, item, {
    name: file,
    attempt: "by-name",
    daysLate: isLate ? LATE : exactly(0),
    serial: Number(attachment ?? 0),
    isTyped: /^(text|link)\.html$/.test(file) && attachment === undefined,
  });
  // Canvas takes the first two numbers in a returned name for USER and ATTACHMENT, so `team_3` goes back as `team3`.
  const label = isAnonymous ? "anon" : name.replace(/_(?=\d+(_|$))/g, "").replace(/^(?=\d+(_|$))/, "group");
  // Canvas shows feedback under the name of the attachment that it answers, so it must open as that kind of file.
  const extension = /\.zip$/i.test(file)
    ? "zip"
    : ARCHIVE.test(file) || DOCUMENT.test(file) || isMachineMade(file)
      ? undefined
      : "txt";
  if (!attachment || !extension || (extension === "zip" && student.returnAs?.endsWith(".txt"))) return;
  student.returnAs = `${label}_${id}_${attachment}_feedback.${extension}`;
}

/** Canvas lists a group's work once, as in `team3_3104_90003_level1.txt`, so its other members look absent. */
function holdGroupMembers(roll: Roll, names: readonly CanvasName[], roster: ReadonlyMap<string, RosterRow>): void {
  const group = names.find(({ id, name }) => roll.students.has(id) && !isNameOf(name, roster.get(id)?.name ?? name));
  if (!group) return;
  const reason = `has no file, but may be in a group: the download says ${group.name} where the roster has a student's name, and Canvas exports a group's work under one member only`;
  const help = `give them their group's scores, here or in Canvas; if they did hand in nothing, accept the mark`;
  for (const [id, { name }] of roster)
    if (!roll.students.has(id)) roll.enrol(id, name, hold("maybe-group", reason, help));
}

/** `cs_101_1001_ada.zip` and `cs_101_1002_bo.zip` read as two uploads of user 101, though each is a student's. */
function mayBeChance(roll: Roll, { assignment, gradebook }: Course): boolean {
  const students = [...roll.students.values()];
  if (gradebook?.roster.some(({ ids }) => roll.students.has(ids[0]))) return false;
  const uploads = students.flatMap((student) => student.uploads);
  const standsAlone = (name: string) =>
    (assignment.program ? ARCHIVE.test(name) : isWork(assignment, name)) &&
    assignment.matcher.mentioned(name).length === 0;
  if (!uploads.every(({ name }) => standsAlone(name))) return false;

  // Canvas never gives one id two names.
  if (students.every(({ holds }) => holds.length > 0)) return true;
  const several = students.filter(({ uploads }) => uploads.filter(({ name }) => unnumbered(name)[1] === 0).length > 1);
  // If every file has the same NAME, that is the course's name and not a student's.
  if (students.every(({ name }) => name === students[0]?.name)) return several.length > 0;
  // `secA_1_1001_ada.zip`, `secB_2_1003_cy.zip`, ...: everyone has several, and no two are named alike.
  return several.length === students.length && new Set(uploads.map(({ name }) => name)).size === uploads.length;
}
