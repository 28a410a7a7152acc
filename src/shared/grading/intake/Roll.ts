import { byText } from "../../engine/text/words.js";
import { type Item, isNested, topOf } from "../../system/archives/Item.js";
import { ARCHIVE } from "./fileKinds.js";
import type { Skipped, Student, Upload } from "./Student.js";
import { type Hold, hold } from "./Student.js";

/** Why a download cannot tell who was late, and what the instructor can do so that it does. */
interface NoLateness {
  readonly why: string;
  readonly cure?: string;
}

/** Why a site that records when work came cannot tell who was late. */
export function noDue(site: string): NoLateness {
  return { why: `${site} says only when work came`, cure: 'add "due" and "timezone" to the assignment' };
}

/** A download, sorted by whose each file is. */
export class Roll {
  readonly students = new Map<string, Student>();
  /** Files that belong to nobody. */
  readonly strays: Item[] = [];
  readonly skipped: Skipped[] = [];
  /** Ids that the download gives to more than one person, each of whom is therefore listed under another. */
  readonly sharedIds = new Set<string>();
  /** What the instructor should know, though it holds nobody. */
  readonly notices: string[] = [];
  noLateness: NoLateness | undefined;

  /** The student with this id, who is added if they are new. A hold is put on them once. */
  enrol(id: string, name: string, hold?: Hold): Student {
    const key = id.normalize("NFC");
    const student = this.students.get(key) ?? { id: key, name: name.normalize("NFC") || key, uploads: [], holds: [] };
    this.students.set(key, student);
    if (hold && !student.holds.some(({ code }) => code === hold.code)) student.holds.push(hold);
    return student;
  }

  /** The students, in order of id. */
  inOrder(): Student[] {
    return [...this.students.values()].sort((a, b) => byText(a.id, b.id));
  }

  /** Gives a student an item. The first part of its path is the site's, and `name` is for a file that has no other. */
  give(student: Student, item: Item, facts: Partial<Omit<Upload, "item">> = {}): void {
    if (item.isFolder && !item.error) return;
    const [top = "", ...folders] = item.path.split("/");
    const name = folders.pop() ?? (facts.name || top);
    student.uploads.push({ item, folders, attempt: 0, ...facts, name });
  }

  /**
   * Keeps an item whose name is not one that the site writes. A folder or an archive may be a student's, so it is never
   * dropped.
   */
  keepUnclaimed(item: Item, why: string): void {
    const top = topOf(item);
    if (top.startsWith(".") || !(isNested(item) || ARCHIVE.test(top))) {
      if (!item.isFolder) this.strays.push(item);
      return;
    }
    const id = isNested(item) ? top : top.replace(ARCHIVE, "");
    const help = `if it is one student's work, accept the mark`;
    this.give(this.enrol(id, id, hold("unclear-student", `${top} ${why}`, help, [top])), item);
  }

  /** Notes a file that the site itself wrote. */
  skip({ path }: Item): void {
    this.skipped.push({ file: path, reason: "the course site's own file" });
  }

  /**
   * Makes the function that enrols someone by a site's id. Two names with one id are kept apart, and held.
   * `people` is everyone that it will be given.
   */
  enroller(people: readonly { id: string; name: string }[]): (person: { id: string; name: string }) => Student {
    const names = new Map<string, Set<string>>();
    for (const { id, name } of people) names.set(id, (names.get(id) ?? new Set<string>()).add(name.toLowerCase()));
    return ({ id, name }) => {
      if (names.get(id)?.size === 1) return this.enrol(id, name);
      this.sharedIds.add(id);
      const reason = `files with another name also have the id ${id}, so this may be one student or several`;
      const help = `if the download was misread, give --layout; if this is one student's work, accept the mark`;
      return this.enrol(`${name}_${id}`, name, hold("unclear-student", reason, help));
    };
  }
}
