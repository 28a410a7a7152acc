import { UsageError } from "../../../engine/GameError.js";
import { listed, plural } from "../../../engine/text/words.js";
import { textAt } from "../../../system/Table.js";
import type { Reading } from "../findStudents.js";
import type { GradebookCell } from "../Student.js";
import { hold } from "../Student.js";
import type { Gradebook, RosterRow } from "./Site.js";
import { isExcusal } from "./Site.js";

/** A gradebook, with the student that each row is for. */
export interface Roster {
  readonly gradebook: Gradebook;
  readonly idOf: ReadonlyMap<RosterRow, string>;
}

const SHARED_ID = hold(
  "unclear-student",
  "the download has their id under more than one name, so their work may be in another row",
  `find their work in this list, and give them its scores; or, for a mark of 0, accept the mark`,
);

/** Adds those in the gradebook who handed in nothing, and holds those who are not in it. Throws a UsageError. */
export function applyRoster({ roll, site }: Reading, gradebook: Gradebook): Roster {
  const { roster } = gradebook;
  const { students } = roll;
  const idOf = matchRows(roster, [...students.keys()], site === gradebook.site);
  const enrolled = new Set(idOf.values());
  const absent = [...enrolled].filter((id) => !students.has(id));
  const help = [
    // A site's own ids cannot be mistyped, but a folder's name can.
    site !== gradebook.site && absent.length > 0
      ? `no work was found for ${listed(absent)}; if it is theirs, rename it to their id, or they will get 0`
      : [],
    "export the gradebook again if they have joined since",
    `for a mark outside it, accept the mark`,
  ]
    .flat()
    .join("; ");
  for (const { id, holds } of students.values()) {
    if (!enrolled.has(id) && holds.length === 0) holds.push(hold("not-on-roster", "is not in the gradebook", help));
  }
  for (const [person, id] of idOf) {
    const { ids, name } = person;
    const mayHaveWork = !students.has(id) && ids.some((own) => roll.sharedIds.has(own));
    const student = roll.enrol(id, name, mayHaveWork ? SHARED_ID : undefined);
    student.rosterName = name;
    student.cell = cellOf(gradebook, person);
    student.isExcused = isExcusal(student.cell.mark);
  }
  return { gradebook, idOf };
}

/** A student's cell in the column for the marks. */
export function cellOf({ column }: Gradebook, { row, scale, isLocked = false }: RosterRow): GradebookCell {
  // Blackboard writes `Needs Grading` where others leave a blank or a dash.
  return { mark: textAt(row, column).replace(/^(-|needs (grading|marking).*|in progress.*)$/i, ""), scale, isLocked };
}

/**
 * The id of each row's student. A download from elsewhere may go by any kind of id that the gradebook has, in any case,
 * and is matched on the kind that fits most.
 */
function matchRows(roster: readonly RosterRow[], ids: readonly string[], isSameSite: boolean): Map<RosterRow, string> {
  const [exact, anyCase] = [new Set(ids), new Map(ids.map((id) => [id.toLowerCase(), id]))];
  const find = (id = "") => (exact.has(id) ? id : anyCase.get(id.toLowerCase()));
  const matches = (kind: number) => new Set(roster.flatMap(({ ids }) => find(ids[kind]) ?? [])).size;
  const kinds = (isSameSite ? [""] : (roster[0]?.ids ?? [])).map((_, kind) => kind);
  const [kind = 0] = kinds.sort((a, b) => matches(b) - matches(a));
  if (matches(kind) === 0) throw noMatch(roster, ids);
  // Two kinds of number may be equal by chance, but an email address is one person's.
  const byEmail = ({ ids }: RosterRow) =>
    ids
      .filter((id) => id.includes("@"))
      .map(find)
      .find(Boolean);
  return new Map(roster.map((row) => [row, find(row.ids[kind]) ?? byEmail(row) ?? (row.ids[kind] || row.ids[0])]));
}

function noMatch(roster: readonly RosterRow[], ids: readonly string[]): UsageError {
  const [some = ""] = ids;
  // The gradebook's `jdoe` in the folder `lab3-jdoe` suggests the layout `lab3-{id}`.
  const inner = roster.flatMap((row) => row.ids).find((id) => id && some.split(/[\s_.-]+/).includes(id));
  const rosterIds = roster.map((row) => row.ids[0]);
  const theirs = listed(rosterIds, 3) || "none";
  const next = inner ? `try --layout '${some.replace(inner, "{id}")}'` : "both must come from the same course and site";
  return new UsageError(
    `none of the ${plural(ids.length, "student")} who handed in is in the gradebook`,
    `the submissions have the ids ${listed(ids, 3)}, and the gradebook ${theirs}; ${next}`,
  );
}
