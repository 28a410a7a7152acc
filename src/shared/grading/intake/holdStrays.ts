import { groupedBy } from "../../engine/lists.js";
import { listed } from "../../engine/text/words.js";
import type { Item } from "../../system/archives/Item.js";
import { fileNameOf } from "../../system/archives/Item.js";
import { isWithin } from "../../system/files/paths.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ignorer, isHidden, isMachineMade } from "./fileKinds.js";
import { type Hold, hold } from "./Hold.js";
import type { Roll } from "./Roll.js";
import type { Student } from "./Student.js";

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
