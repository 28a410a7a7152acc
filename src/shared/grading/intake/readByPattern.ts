import { groupedBy } from "../../engine/lists.js";
import { stemOf } from "../../engine/text/names.js";
import { quoted } from "../../engine/text/words.js";
import { UsageError } from "../../engine/UsageError.js";
import type { Item } from "../../system/archives/Item.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ARCHIVE, isWork } from "./fileKinds.js";
import { comparableName } from "./folderNames.js";
import { hold } from "./Hold.js";
import { Roll } from "./Roll.js";
import type { Student } from "./Student.js";

/** The layout of a folder or a zip for each student. */
export const PLAIN_LAYOUT = "{id}";

/** What an instructor calls a folder of work that came some other way. */
const PILE = /^(late|lates|extensions?|resubmissions?|regrades?|emailed|misc|extra|other|(un)?graded)$/i;
const PILE_HELP = `move each student's folder up beside the others; or, if it is one student's, accept the mark`;

/**
 * Reads a download that came from no site. The pattern is for the start of a path, and has `{id}` and `*`, neither of
 * which crosses a `/`. `takesFiles` lets a loose `ada.txt` be a student's, as a folder or an archive always is.
 */
export function readByPattern(
  items: readonly Item[],
  pattern: string,
  assignment: Assignment,
  takesFiles = true,
): Roll {
  const roll = new Roll();
  const ownerOf = ownerFinder(pattern, assignment, takesFiles);
  const depth = pattern.slice(0, pattern.indexOf("{id}")).split("/").length - 1;
  for (const item of items) {
    const id = ownerOf(item, depth);
    if (id === undefined) {
      if (!item.isFolder) roll.strays.push(item);
      continue;
    }
    const student = roll.enrol(
      id,
      id,
      PILE.test(id) ? hold("unclear-student", `${id} is no student's name`, PILE_HELP) : undefined,
    );
    if (item.isFolder && !item.error) continue;
    const parts = item.path.split("/");
    const written = parts.pop() as string;
    // In `level1_2.txt`, the 2 may be the student.
    const bare = parts.length === depth ? withoutLast(written, id) : written;
    const name = assignment.matcher.match(bare) ? bare : written;
    student.uploads.push({ item, name, folders: parts.toSpliced(depth, 1), attempt: 0 });
  }
  holdNamesakes([...roll.students.values()]);
  roll.noLateness = { why: "folders and zips do not say when they were handed in" };
  return roll;
}

/** A name with `_` in place of the last `part` in it: `level1_ada.txt` without `ada` is `level1__.txt`. */
function withoutLast(text: string, part: string): string {
  const at = text.lastIndexOf(part);
  return at < 0 ? text : `${text.slice(0, at)}_${text.slice(at + part.length)}`;
}

function ownerFinder(pattern: string, assignment: Assignment, takesFiles: boolean) {
  const [before = "", after, more] = pattern
    .replaceAll("\\", "/")
    .replace(/^\.?\/|\/$/g, "")
    .split("{id}");
  if (after === undefined || more !== undefined) {
    throw new UsageError(
      `--layout ${quoted(pattern)} is neither a site nor a pattern with one {id}`,
      "give canvas, moodle, blackboard or gradescope, or a pattern such as '*/{id}' or 'level*_{id}.txt'",
    );
  }
  const source = (glob: string) => glob.replace(/[$()+.?[\]^{|}]/g, "\\$&").replace(/\*+/g, "[^/]*?");
  const readers = ["[^/]+", "[^/]+?"].map(
    (id) => new RegExp(`^${source(before)}(${id})${source(after || "")}${after ? "" : "(?=/|$)"}`, "i"),
  );
  const namesLevel = (id: string) => assignment.matcher.mentioned(id).some(({ name }) => /\D/.test(name));

  return ({ path, isFolder }: Item, depth: number): string | undefined => {
    const parts = path.split("/");
    // The longest id, unless it takes in a level's name, as that of `{id}_*` would in `ada_level1_final.txt`.
    const [longest, shortest] = readers.map((reader) => reader.exec(path)?.[1]);
    const id = longest !== undefined && namesLevel(longest) ? shortest : longest;
    if (id === undefined || parts.slice(0, depth + 1).some((part) => part.startsWith("."))) return undefined;
    if (isFolder || parts.length > depth + 1 || after) return id;
    if (ARCHIVE.test(id)) return id.replace(ARCHIVE, "");
    const stem = stemOf(id, assignment.puzzle.extensions) ?? id.replace(/\.\w+$/, "");
    return takesFiles && isWork(assignment, path) && !namesLevel(stem) ? stem : undefined;
  };
}

/** `Ada`, `ada` and `ada (1)` may be one student who handed in twice, or several. */
function holdNamesakes(students: readonly Student[]): void {
  const help = `if so, remove the one that does not count from the download; if not, accept the mark`;
  for (const namesakes of groupedBy(students, ({ id }) => comparableName(id)).values()) {
    for (const student of namesakes) {
      const other = namesakes.find((namesake) => namesake !== student);
      if (other && student.holds.length === 0)
        student.holds.push(hold("unclear-student", `may be the same student as ${other.id}`, help));
    }
  }
}
