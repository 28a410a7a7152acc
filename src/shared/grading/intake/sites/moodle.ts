import { groupedBy, occurrences } from "../../../engine/lists.js";
import { keyOf } from "../../../engine/text/names.js";
import { quoted } from "../../../engine/text/words.js";
import { type Item, topOf } from "../../../system/archives/Item.js";
import { textAt, textsOf, textsUnder } from "../../../system/Table.js";
import { hasPenalty } from "../../assignment/Assignment.js";
import { isGroupName } from "../fileKinds.js";
import { Roll } from "../Roll.js";
import type { Student } from "../Student.js";
import { hold } from "../Student.js";
import { groupColumn, hasPassedAlready, readStatus, statusColumn, usualState, worksheet } from "./moodleWorksheet.js";
import type { Course, Gradebook, RosterRow, Site } from "./Site.js";

/** Moodle: a folder for each student or group, or flat files that start with the same name. */
export const moodle: Site = {
  title: "Moodle",
  claims: (name) => NAME.test(name),
  read,
  gradebook: worksheet,
  returns: { how: "in Moodle, with Upload multiple feedback files in a zip" },
};

/**
 * `Jane Doe_4821_assignsubmission_file_`, perhaps with the student's own name for a file after it. The default group
 * has no id.
 */
const NAME = /^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$/s;

/** Whose a folder says that it is. In a group assignment that is a group, whose id may equal some student's. */
interface Owner {
  readonly name: string;
  readonly id: string;
}

function read(items: readonly Item[], course: Course): Roll {
  const roll = new Roll();
  const named = items.flatMap((item) => {
    const [, name = "", id = "", plugin, file] = NAME.exec(topOf(item)) ?? [];
    if (!plugin) roll.keepUnclaimed(item, "is not named as Moodle names its folders");
    return plugin ? { item, name: name.normalize("NFC"), id, file, isTyped: plugin === "onlinetext" } : [];
  });
  const { gradebook } = course;
  const studentsOf = gradebook ? rosterFinder(roll, gradebook, named) : nameFinder(roll, named);
  for (const { item, file, isTyped, ...owner } of named) {
    for (const student of studentsOf(owner)) roll.give(student, item, { name: file, isTyped });
  }
  if (gradebook) readStatuses(roll, gradebook, course);
  else
    roll.noLateness = { why: "a Moodle download does not say", cure: "give Moodle's grading worksheet as --gradebook" };
  return roll;
}

/**
 * Moodle reads the id from between the first two `_`, and a `/` would start a folder. For a group it is the group's id.
 */
function returnTo(student: Student, { name, id }: Owner = student): Student {
  if (id) student.returnAs = `${name.replace(/[_/\\\p{Cc}]|^[.~]/gu, " ")}_${id}_assignsubmission_file_/feedback.html`;
  return student;
}

/** The folder of the students who are in no group has no id, and only the worksheet says who they are. */
function defaultGroup(roll: Roll, name: string): Student {
  const reason = `${name} is the work of whoever is in no group, and the download does not say who that is`;
  return roll.enrol(
    name,
    name,
    hold("unclear-student", reason, "give the grading worksheet, with its Group column, as --gradebook"),
  );
}

/** With no worksheet, a folder's id is taken for a student's. */
function nameFinder(roll: Roll, owners: readonly Owner[]): (owner: Owner) => Student[] {
  const enrol = roll.enroller(owners);
  const hasGroups = owners.some(({ name }) => isGroupName(name));
  roll.notices.push(
    hasGroups
      ? "these look like groups, and the download does not say who is in each: give the grading worksheet as --gradebook"
      : "only Moodle's grading worksheet, given as --gradebook, says which work is a draft or a group's",
  );
  return (owner) => {
    if (!owner.id) return [defaultGroup(roll, owner.name)];
    const student = enrol(owner);
    return [student.id !== owner.id ? student : returnTo(student)];
  };
}

/** With the worksheet, a folder belongs to the members of the group with its name, or else to the row with its id. */
function rosterFinder(roll: Roll, { roster, table }: Gradebook, owners: readonly Owner[]): (owner: Owner) => Student[] {
  const column = groupColumn(table, new Set(owners.map(({ name }) => name)));
  const rows = new Map(roster.map((row) => [row.ids[0], row]));
  const groupOf = ({ row }: RosterRow) => asInFolder(textAt(row, column));
  const folders = groupedBy(new Map(owners.map((owner) => [owner.id, owner])).values(), ({ name }) => asInFolder(name));
  const groups = groupedBy(roster.filter(groupOf), groupOf);
  const enrol = ({ ids, name }: RosterRow) => returnTo(roll.enrol(ids[0], name));

  return ({ name, id }) => {
    const row = rows.get(id);
    const members = groups.get(asInFolder(name));
    const isShared =
      folders.get(asInFolder(name))?.length !== 1 || new Set(members?.map(({ row }) => textAt(row, column))).size > 1;
    const shared = hold(
      "unclear-student",
      `more than one group has a name like ${quoted(name)}`,
      "rename one, and download again; or give scores",
    );
    const inTeam = (member: RosterRow) =>
      Object.assign(roll.enrol(member.ids[0], member.name, isShared ? shared : undefined), { team: name });
    if (members) return members.map((member) => returnTo(inTeam(member), { name, id }));
    if (!id) return [defaultGroup(roll, name)];
    if (!row) return [roll.enrol(id, name)];
    if (row.name === id || shareAName(name, row.name)) return [enrol(row)];
    const reason = `the download calls ${id} ${quoted(name)}, but the worksheet calls them ${quoted(row.name)}`;
    const help = "export the worksheet of this very assignment; for groups, it needs its Group column";
    const unclear = hold("unclear-student", reason, help);
    roll.enrol(id, row.name, unclear);
    return [roll.enrol(`${name}_${id}`, name, unclear)];
  };
}

/**
 * A group's name as its folder has it. Moodle escapes the name for HTML, and then drops what a file's name cannot hold. So
 * the folder of `Ann & Bob` is `Ann amp; Bob`.
 */
function asInFolder(name: string): string {
  return name
    .replace(/&?(amp|lt|gt|quot|#0?39);|[&<>"`|':\\/?*]/g, "")
    .replace(/[_\s]+/g, " ")
    .trim()
    .toLowerCase();
}

/** Whether two spellings may be one person's, as `Zoe Doe`, `Doe, Zoë` and `Team 1-Zoë Doe` may. */
function shareAName(a: string, b: string): boolean {
  const wordsOf = (name: string): string[] =>
    name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  return keyOf(a) === keyOf(b) || wordsOf(a).some((word) => wordsOf(b).includes(word));
}

/** Takes lateness from the worksheet's `Status`, and holds whoever it and the download disagree on. */
function readStatuses(
  roll: Roll,
  { roster, table, column: marks }: Gradebook,
  { assignment: { deadline } }: Course,
): void {
  const column = statusColumn(table);
  if (column < 0) {
    roll.noLateness = { why: "the worksheet has no Status column", cure: "export it again" };
    return;
  }
  const uploadsOf = ({ ids }: RosterRow) => roll.students.get(ids[0])?.uploads ?? [];
  const usual = usualState(roster.filter((row) => uploadsOf(row).length > 0).map(({ row }) => textAt(row, column)));
  // An override of one student's deadline adds no text to their status. It only keeps "overdue" out of it.
  const hasDeadline =
    deadline.due !== undefined || roster.some(({ row }) => /overdue|\blate\b/i.test(textAt(row, column)));
  // Where anybody has an override, each student's dates follow the status.
  const datesOf = ({ row }: RosterRow) =>
    textsOf(row)
      .slice(column + 1, marks)
      .filter((text) => /\b20\d\d\b.*\d\d/.test(text))
      .join();
  const usualDates = [...occurrences(roster.map(datesOf))].sort((a, b) => b[1] - a[1])[0]?.[0];
  let isTranslated = false;
  for (const person of roster) {
    const text = textAt(person.row, column);
    if (!text) continue;
    const { state, daysLate, isOverdue, extension, isEnglish } = readStatus(text, usual, deadline);
    const uploads = uploadsOf(person);
    isTranslated ||= !isEnglish;
    uploads.forEach((upload, index) => {
      uploads[index] = { ...upload, daysLate };
    });

    const due = extension ?? (textsUnder(table, person.row, "due date")[0] || undefined);
    const mayComeYet =
      isOverdue === undefined
        ? due
          ? !hasPassedAlready(due, deadline)
          : datesOf(person) !== usualDates
        : !isOverdue && (hasDeadline || due !== undefined);
    const says = `the worksheet says ${quoted(text)}`;
    const holdFor = (...cause: Parameters<typeof hold>) => roll.enrol(person.ids[0], person.name, hold(...cause));
    const again = "download the submissions again later; or, for a mark of 0, accept the mark";
    if (uploads.length > 0) {
      if (state !== "submitted")
        holdFor(
          "draft",
          `the files may not have been handed in: ${says}`,
          "to mark the files as they are, accept the mark",
        );
    } else if (state !== "nothing")
      holdFor("not-in-download", `the download has no file of theirs, but ${says}`, again);
    else if (mayComeYet)
      holdFor(
        "not-in-download",
        `has no file, but their deadline${due ? `, ${due},` : ""} may be still to come: ${says}`,
        again,
      );
  }
  if (hasPenalty(deadline) && roster.some((person) => uploadsOf(person)[0]?.daysLate?.least))
    roll.notices.push("late work loses marks here, so a late penalty in Moodle's own settings would deduct again");
  if (isTranslated && hasPenalty(deadline)) {
    roll.notices.push(
      "the worksheet's Status is not in English, so lateness cannot be read from it, and whoever may be late is held; switch Moodle to English and export it again",
    );
  }
}
