import { groupedBy, occurrences } from "../../engine/lists.js";
import { stemOf } from "../../engine/text/names.js";
import { byText, figure } from "../../engine/text/words.js";
import type { Assignment } from "../assignment/Assignment.js";
import type { Skipped } from "../intake/Student.js";
import type { Mark, Marks, Override, Question } from "../marking/Marks.js";

/** Everyone's marks, and what belongs to nobody. */
export interface ClassMarks {
  readonly assignment: Assignment;
  /** How the download was read, as `--layout` takes it. Null for one student. */
  readonly layout: string | null;
  readonly students: readonly Marks[];
  readonly strays: readonly string[];
  readonly skipped: readonly Skipped[];
  /** The questions that are about no one student. */
  readonly questions: readonly Question[];
  /** Every row of the instructor's decisions, as it was read. */
  readonly rows: readonly Override[];
}

/** A question, and whom it is about. */
export interface Posed {
  readonly student: Marks | undefined;
  readonly question: Question;
}

/** Every question, open or decided. */
export function allQuestions({ students, questions }: ClassMarks): Posed[] {
  return [
    ...questions.map((question) => ({ student: undefined, question })),
    ...students.flatMap((student) => student.questions.map((question) => ({ student, question }))),
  ];
}

/** The questions that need a person. */
export function openQuestions(marks: ClassMarks): Posed[] {
  return allQuestions(marks).filter(({ question }) => question.isOpen);
}

/** Questions by their causes in words, the commonest first. */
export function byCause(questions: readonly Posed[]): [cause: string, questions: Posed[]][] {
  const causeOf = ({ question: { holds } }: Posed) =>
    [...new Set(holds.map(({ topic, code }) => topic ?? code))].join("; ");
  return [...groupedBy(questions, causeOf)].sort((a, b) => b[1].length - a[1].length);
}

/** The lines that would each settle many holds, such as "41 holds are for README.md: add it to ignore". */
export function shortcuts(marks: ClassMarks): string[] {
  const names = openQuestions(marks).map(({ question }) => question.holds.flatMap(({ ignorable = [] }) => ignorable));
  const isLog = (name: string) => stemOf(name, marks.assignment.puzzle.extensions) !== undefined;
  const byName = commonestFirst(names.flat()).filter(([, count]) => count > 2);
  // Reports may each have their author's name, and only their kind in common.
  const rest = names.map((some) => some.filter((name) => !isLog(name) && !byName.some(([common]) => common === name)));
  const byKind = commonestFirst(rest.flatMap((some) => [...new Set(some.map((name) => name.replace(/^.*\./, "*.")))]));
  const common = [...byName, ...byKind.filter(([, count]) => count > 2)].slice(0, 3);
  return common.map(([name, count]) => `${figure(count)} holds are for ${name}: add it to ignore`);
}

/** Every file that matched nothing. The members of a group share theirs. */
export function unmatchedFiles({ students, strays }: ClassMarks): string[] {
  return [...new Set([...strays, ...students.flatMap(({ unmatched }) => unmatched)])].sort(byText);
}

/** Those who count in the figures: everyone who is not excused. */
export function countedIn({ students }: ClassMarks): Marks[] {
  return students.filter(({ isExcused }) => !isExcused);
}

/** Each case of a suite that anybody failed and how many did, commonest first. */
export function failedCases(marks: ClassMarks): { part: string; name: string; count: number }[] {
  const students = countedIn(marks);
  const counts = marks.assignment.levels.flatMap(({ name: part }, index) => {
    const names = students.flatMap(({ levels }) => levels[index]?.failedCases ?? []);
    return commonestFirst(names).map(([name, count]) => ({ part, name, count }));
  });
  return counts.sort((a, b) => b.count - a.count);
}

/** Students whose solutions to a level have the same moves. */
interface Identical {
  readonly level: string;
  readonly ids: readonly string[];
  readonly length: number;
}

/** The solutions longer than par that are the same as another. Those at par are alike by nature. */
export function identicalLogs({ assignment, students }: ClassMarks): Identical[] {
  return assignment.levels.flatMap(({ name, par }, index) => {
    const groups = new Map<string | null, { ids: string[]; files: Set<string | null>; length: number }>();
    for (const { id, levels } of students) {
      const { length, fingerprint, file } = levels[index] as Mark;
      if (par === null || length === null || length <= par) continue;
      const group = groups.get(fingerprint) ?? { ids: [], files: new Set(), length };
      groups.set(fingerprint, group);
      group.ids.push(id);
      group.files.add(file);
    }
    // The members of a group share one file. Programs have none, and rightly agree if they search in the same way.
    return [...groups.values()]
      .filter(({ files }) => files.size > 1)
      .map(({ ids, length }) => ({ level: name, ids, length }));
  });
}

/** Each value and how often it occurs, commonest first. */
export function commonestFirst<T extends string | number>(values: readonly T[]): [T, number][] {
  return [...occurrences(values)].sort((a, b) => b[1] - a[1] || byText(String(a[0]), String(b[0])));
}
