import { GameError } from "../../core/GameError.js";
import { rounded } from "../../core/rounded.js";
import { readSource } from "../../files/readFile.js";
import { lineAt, tidied } from "../../text/lines.js";
import { listed, quoted } from "../../text/words.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { numberIn, readTable } from "../sites/Table.js";
import type { StudentFile } from "../submissions/openUploads.js";

/** An instructor's decision on one student's level. */
export interface Override {
  readonly level: AssignedLevel;
  /** The file that counts, or empty. */
  readonly file: string;
  /** The score, to which lateness does not apply. */
  readonly score: number | undefined;
  readonly reason: string;
  /** A `bad-config` error that points at its row. */
  fault(message: string, help: string): GameError;
}

const COLUMNS = ["id", "level", "file", "score", "reason"];

/**
 * Reads an overrides file, and gives its rows by student. Throws a GameError for a row that fits no student or level.
 */
export function readOverrides(path: string, { levels }: Assignment, ids: ReadonlySet<string>): Map<string, Override[]> {
  const source = readSource(path);
  const table = readTable(tidied(source.text), (names) => names.includes("id") && names.includes("level"));
  const header = `the columns are ${COLUMNS.join(",")}`;
  if (!("rows" in table))
    throw new GameError("bad-config", `cannot read ${path}: ${table.fault ?? "it has no header row"}`, {
      help: header,
    });
  const faultOn = (number: number) => (message: string, help: string) => {
    let line = lineAt(source.text, 0);
    for (let at = 1; at < number && line.end < source.text.length; at++) line = lineAt(source.text, line.end);
    return new GameError("bad-config", message, { place: source.place(line.start, line.text.length), help });
  };

  const unknown = table.names.find((name) => name && !COLUMNS.includes(name));
  // A column of the instructor's own is fine, unless it may be a misnamed one of ours.
  if (unknown && !COLUMNS.every((name) => table.names.includes(name)))
    throw faultOn(table.rows[table.header]?.line ?? 1)(`unknown column ${quoted(unknown)}`, header);

  const overrides = new Map<string, Override[]>();
  for (const { cells, line } of table.rows.slice(table.header + 1)) {
    const texts = cells.map(({ text }) => text.trim().normalize("NFC"));
    if (!texts.some(Boolean) || texts.every((text, index) => text.toLowerCase() === table.names[index])) continue;
    const [id = "", name = "", file = "", written = "", reason = ""] = COLUMNS.map(
      (column) => texts[table.names.indexOf(column)],
    );
    const fault = faultOn(line);
    if (texts.slice(table.names.length).some(Boolean))
      throw fault(
        "this row has more cells than the header",
        `put quotes around a cell that holds "${table.delimiter}"`,
      );
    if (!ids.has(id))
      throw fault(`no student has the id ${quoted(id)}`, "use an id from the first column of grades.csv");
    const level = levels.find((task) => task.name.toLowerCase() === name.toLowerCase());
    if (!level)
      throw fault(`there is no level ${quoted(name)}`, `the levels are ${listed(levels.map((task) => task.name))}`);
    if (!file && !written) throw fault("this row gives neither a file nor a score", header);
    const score = numberIn(written);
    if (written && !(score !== undefined && score <= level.points)) {
      throw fault(
        `the score ${quoted(written)} is not a number from 0 to ${level.points}`,
        "give the level's score in points",
      );
    }
    const earlier = overrides.get(id) ?? [];
    if (earlier.some((other) => other.level === level))
      throw fault(`an earlier row also overrides ${name} for ${id}`, "keep one of the two");
    overrides.set(id, [
      ...earlier,
      { level, file, score: score === undefined ? undefined : rounded(score), reason, fault },
    ]);
  }
  return overrides;
}

/**
 * The file that an override names: by its whole path, the end of it, or the student's own name for it. Throws a
 * GameError.
 */
export function chosenFile({ file, fault }: Override, files: readonly StudentFile[]): StudentFile | undefined {
  if (!file) return undefined;
  const wanted = file.replaceAll("\\", "/");
  const pathOf = ({ entry }: StudentFile) => entry.path.normalize("NFC");
  const whole = files.filter((other) => `/${wanted}`.endsWith(`/${pathOf(other)}`));
  const [chosen, twin] =
    whole.length > 0 ? whole : files.filter((other) => pathOf(other).endsWith(`/${wanted}`) || other.name === wanted);
  if (chosen && !twin) return chosen;
  const problem = chosen
    ? `${quoted(file)} fits several of this student's files`
    : `this student has no file ${quoted(file)}`;
  throw fault(
    problem,
    files.length > 0
      ? `give one of these paths: ${listed(files.map(pathOf), 8, "or")}`
      : "they handed in nothing: give a score instead",
  );
}
