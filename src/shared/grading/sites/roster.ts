import { UsageError } from "../../core/UsageError.js";
import { byText, listed, plural } from "../../text/words.js";
import type { Marks } from "../marking/Marks.js";
import type { Student } from "../submissions/Student.js";
import type { Gradebook } from "./Gradebook.js";

/** The class with those on the roster who handed in nothing. Whoever is not on it needs review. */
export function withRoster(students: readonly Student[], { roster }: Gradebook): Student[] {
  const names = new Map(roster.map(({ id, name }) => [id, name]));
  if (!students.some(({ id }) => names.has(id))) {
    const ids = (people: readonly { id: string }[]) =>
      listed(
        people.map(({ id }) => id),
        3,
      ) || "none";
    const help = `the submissions have the ids ${ids(students)}, and the gradebook ${ids(roster)}; both must come from the same course and site`;
    throw new UsageError(`none of the ${plural(students.length, "student")} who handed in is in the gradebook`, help);
  }
  const all = new Map(roster.map(({ id, name }): [string, Student] => [id, { id, name, uploads: [], doubts: [] }]));
  for (const student of students) {
    const doubts = names.has(student.id)
      ? student.doubts
      : [...student.doubts, "is not in the gradebook, so gradebook.csv lacks their mark"];
    all.set(student.id, { ...student, doubts });
  }
  return [...all.values()].sort((a, b) => byText(a.id, b.id));
}

/**
 * The scores to put in the gradebook. What it already holds for a student who handed in nothing, such as an excusal or
 * a mark entered by hand, is `kept` rather than turned into 0, unless an override says otherwise.
 */
export function scoresToEnter(marked: readonly Marks[], present: readonly Student[], gradebook: Gradebook | undefined) {
  const handedIn = new Set(present.map(({ id }) => id));
  const overridden = new Set(
    marked.filter(({ levels }) => levels.some(({ override }) => override !== null)).map(({ id }) => id),
  );
  const kept = (gradebook?.roster ?? [])
    .filter(({ id, entered }) => /[^-0.,]/.test(entered) && !handedIn.has(id) && !overridden.has(id))
    .map(({ id }) => id);
  const scores = new Map(marked.map(({ id, score }) => [id, score]));
  for (const id of kept) scores.delete(id);
  return { scores, kept };
}
