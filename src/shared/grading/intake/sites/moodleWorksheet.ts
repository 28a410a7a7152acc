import { DateTime } from "luxon";
import { numberIn, put, type Row, type Table, textAt, textsOf } from "../../../system/Table.js";
import { type DaysLate, type Deadline, daysLateBy, exactly } from "../../assignment/Assignment.js";
import type { GradebookFormat, RosterRow } from "./Site.js";
import { badGradebook, columnNamed, hasCommas, markIn, noColumn, scaleTo } from "./Site.js";

// Moodle translates the headers, so a column is known by its place and by what it holds.

/** `Participant 41`, `Teilnehmer/in41`. */
const PARTICIPANT = /^\p{L}[^\d@]{2,}(\d+)$/u;
const STATUS = /^(status|statut|estado|estat|stato|stan|stav|tila|durum|статус|状态|ステータス)$/;
const GROUP = /^(group|groupe|groep|gruppe|gruppo|grupp?|grupo|grupa|skupina|ryhmä|группа|小组|グループ)$/;

/** Moodle's grading worksheet. Its marks are scaled to each row's maximum. */
export const worksheet: GradebookFormat = {
  source:
    "Moodle's grading worksheet (on the assignment's page of submissions, once offline worksheets are switched on)",
  isHeader: (names, below) =>
    names.includes("maximum grade") ||
    (names[0] === "identifier" && names.includes("grade")) ||
    // In another language: a row of words, above one that starts like `Teilnehmer/in41`.
    (names.length > 3 && !names.includes("username") && !/\d/.test(names.join()) && PARTICIPANT.test(below[0] ?? "")),

  read(table, request) {
    const { path, column: wanted } = request;
    const idColumn = Math.max(0, table.names.indexOf("identifier"));
    const rows = table.body.filter((row) => /\d/.test(textAt(row, idColumn)));
    const maximum = maximumColumn(table, rows);
    const column = wanted === undefined ? maximum - 1 : columnNamed(table, wanted, path);
    if (column === undefined) throw noColumn(table, wanted ?? "", path);

    // Under blind marking there are no names, and the status stands second.
    const nameColumn = [statusColumn(table), maximum - 1].includes(idColumn + 1) ? -1 : idColumn + 1;
    const roster = rows.map((row): RosterRow => {
      const id = /\d+/.exec(textAt(row, idColumn))?.[0] as string;
      const outOf = request.outOf ?? markIn(textAt(row, maximum));
      if (outOf === undefined) {
        const help = "grade the Moodle assignment by points, and export it again";
        throw badGradebook(path, `has no number for the maximum grade of ${id}`, help);
      }
      const others = textsOf(row).slice(idColumn + 2, maximum - 1);
      return {
        ids: [id, ...others],
        name: textAt(row, nameColumn) || id,
        row,
        scale: scaleTo(outOf, request),
        isLocked: /^no$/i.test(textAt(row, table.names.indexOf("grade can be changed"))),
      };
    });
    return {
      roster,
      column,
      neededColumns: [idColumn, ...modifiedColumns(table, rows, maximum)],
      neededRows: [],
      hasCommas: hasCommas(rows.map((row) => textAt(row, maximum))),
      notices: ["Moodle skips a student whose grade has changed since the export"],
    };
  },
};

/**
 * Moodle refuses a worksheet without `Last modified (grade)`, so that column is added if it has been deleted. In another
 * language, it is one of the columns of times that follow the maximum.
 */
function modifiedColumns(table: Table, rows: readonly Row[], maximum: number): number[] {
  const { names, header } = table;
  if (names.includes("last modified (grade)")) return [names.indexOf("last modified (grade)")];
  if (!names.includes("maximum grade")) {
    const holdsTimes = (column: number) => rows.every((row) => /^-$|\d[:.h]\d\d/.test(textAt(row, column)));
    return [...names.keys()].filter((column) => column > maximum && holdsTimes(column));
  }
  put(header, names.length, "Last modified (grade)");
  for (const row of rows) put(row, names.length, "-");
  return [names.length];
}

/** The maximum is the last column with one number all the way down, and the grade stands just before it. */
function maximumColumn({ names }: Table, rows: readonly Row[]): number {
  if (names.includes("maximum grade")) return names.indexOf("maximum grade");
  return names.findLastIndex((_, column) => {
    const [text = "", another] = new Set(rows.map((row) => textAt(row, column)));
    return column > 1 && another === undefined && Number(numberIn(text)) > 0;
  });
}

/** The index of the column that says who has handed in, and how late, or -1. */
export function statusColumn({ names, body }: Table): number {
  const named = names.findIndex((name) => STATUS.test(name));
  const hasParts = (column: number) =>
    column > 0 && body.every((row) => !textAt(row, 0) || textAt(row, column).includes(" -"));
  return named >= 0 ? named : names.findIndex((_, column) => hasParts(column));
}

/** The index of the column that gives each student's group, or -1. `folders` are the names in the download. */
export function groupColumn({ names, body }: Table, folders: ReadonlySet<string>): number {
  const named = names.findIndex((name) => GROUP.test(name));
  const namesFolders = (column: number) => column > 1 && body.some((row) => folders.has(textAt(row, column)));
  return named >= 0 ? named : names.findIndex((_, column) => namesFolders(column));
}

/** What the worksheet's `Status` says of one student. */
interface WorksheetStatus {
  readonly state: "submitted" | "draft" | "nothing";
  readonly daysLate: DaysLate;
  /**
   * Whether it says that their deadline has passed without their work. Moodle cannot say so, and this is undefined, once
   * they have a grade or where marking workflow is on.
   */
  readonly isOverdue: boolean | undefined;
  /** The end of their extension, as it is written, if they have one. */
  readonly extension: string | undefined;
  /** False if it is in a language that we cannot read, and is known only by its shape. */
  readonly isEnglish: boolean;
}

const ENGLISH = /^(submitted|no submission|no attempt|draft|reopened|new)\b/i;
const HIDES_OVERDUE = /^(graded|not marked|in marking|marking completed|in review|ready for release|released)/i;
/** From the largest down. */
const UNITS = { year: 365 * 86_400, day: 86_400, hour: 3600, min: 60, sec: 1 };

/**
 * Reads a status such as `Submitted for grading - 3 hours 5 mins late`. `usual` is the first part that
 * those with files have, which in any language means that they handed in.
 */
export function readStatus(text: string, usual: string | undefined, deadline: Deadline): WorksheetStatus {
  const [first = "", ...rest] = partsOf(text);
  if (!ENGLISH.test(first)) {
    // A number may be a lateness, and one that is a year is the date of an extension.
    const daysLate = /\d/.test(text) ? { least: 0, most: Number.POSITIVE_INFINITY } : exactly(0);
    const extension = /\b20\d\d\b/.test(text) ? text : undefined;
    return {
      state: first === usual ? "submitted" : "nothing",
      daysLate,
      isOverdue: undefined,
      extension,
      isEnglish: false,
    };
  }
  const extension = rest.find((part) => /^extension/i.test(part))?.replace(/^[^:]*: */, "");
  const late = rest.find((part) => /\blate$/i.test(part));
  // Moodle counts from the student's own deadline, so after an extension we cannot place a change of the clocks.
  const daysLate = late ? lateness(late, extension ? undefined : deadline.due) : exactly(0);
  const isOverdue = rest.some((part) => HIDES_OVERDUE.test(part)) ? undefined : /overdue/i.test(text);
  const state = /^submitted/i.test(first) ? "submitted" : /^(draft|reopened)/i.test(first) ? "draft" : "nothing";
  return { state, daysLate, isOverdue, extension, isEnglish: true };
}

/** Whether a time as Moodle writes it, such as `Friday, 10 April 2026, 11:59 PM`, has surely passed. */
export function hasPassedAlready(written: string, { timezone = "UTC-12" }: Deadline): boolean {
  const time = DateTime.fromFormat(written.replace(/^\w+, /, ""), "d MMMM yyyy, h:mm a", {
    zone: timezone,
    locale: "en",
  });
  return time.toMillis() < Date.now();
}

/**
 * The first part that these statuses share, if they do. A draft's is left out, as it has brackets in most languages:
 * `Entwurf (nicht abgegeben)`.
 */
export function usualState(statuses: readonly string[]): string | undefined {
  const [usual, another] = new Set(
    statuses.map((status) => partsOf(status)[0] ?? "").filter((first) => !/[(（]/.test(first)),
  );
  return another === undefined ? usual : undefined;
}

function partsOf(status: string): string[] {
  return status.split(/ -(?: |$)/).map((part) => part.trim());
}

/**
 * Moodle gives the two largest units and drops the rest, so `1 day late` is anything from 24 hours to just under 25.
 */
function lateness(part: string, due: Deadline["due"]): DaysLate {
  const sizes = Object.values(UNITS);
  const counts = Object.keys(UNITS).map((unit) => Number(new RegExp(`(\\d+) *${unit}`, "i").exec(part)?.[1] ?? 0));
  const largest = counts.findIndex((count) => count > 0);
  if (largest < 0) return { least: 1, most: Number.POSITIVE_INFINITY };
  const seconds = counts.reduce((sum, count, index) => sum + count * (sizes[index] as number), 0);
  const finest = Math.max(
    largest + 1,
    counts.findLastIndex((count) => count > 0),
  );
  return daysLateBy(due, seconds, seconds + (sizes[finest] ?? 1));
}
