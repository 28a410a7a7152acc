import { numberIn, put, type Row, type Table, textAt, textsOf } from "../../../../system/Table.js";
import { badGradebook, columnNamed, hasCommas, markIn, noColumn, scaleTo } from "../columns.js";
import type { GradebookFormat, RosterRow } from "../Site.js";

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
