import { occurrences } from "../../core/lists.js";
import { byText } from "../../text/words.js";
import type { Assignment } from "../assignment/Assignment.js";
import type { Mark, Marks, Override } from "../marking/Marks.js";
import type { Hold, HoldCode } from "../submissions/Hold.js";
import type { Skipped } from "../submissions/Student.js";

/** Everyone's marks, and what belongs to nobody. */
export interface ClassMarks {
  readonly assignment: Assignment;
  /** How the download was read, as `--layout` takes it. Null for one student. */
  readonly layout: string | null;
  readonly students: readonly Marks[];
  readonly strays: readonly string[];
  readonly skipped: readonly Skipped[];
  /** What a person must look at that is about no one student, with any decision on it and the digest of its work. */
  readonly unowned?: {
    readonly holds: readonly Hold[];
    readonly ledger: readonly Override[];
    readonly digests: ReadonlyMap<HoldCode, string>;
  };
}

/** One cause for review, and whose it is. */
interface Review extends Hold {
  readonly id: string | null;
  readonly name: string | null;
}

/** All that needs a person. */
export function reviewList({ students, unowned }: ClassMarks): Review[] {
  return [
    ...(unowned?.holds ?? []).map((hold) => ({ id: null, name: null, ...hold })),
    ...students.flatMap((student) =>
      ownHolds(student).map((hold) => ({ id: student.id, name: student.name, ...hold })),
    ),
  ];
}

/** A student's holds, without one that is asked once for the whole class. */
export function ownHolds({ holds }: Marks): Hold[] {
  return holds.filter(({ isForClass }) => !isForClass);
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
