import { byText } from "../text/words.js";
import { blackboardUsers } from "./blackboard.js";
import { type Entry, isZip, nameOf } from "./Entry.js";
import { METADATA, readSubmitters } from "./gradescopeMetadata.js";
import type { Skipped, Student } from "./Student.js";
import { readSiteName } from "./siteNames.js";
import { topOf } from "./unwrap.js";

/** A download, sorted by whose each file is. */
export interface Roll {
  /** In order of id. */
  readonly students: readonly Student[];
  /** Files that belong to nobody. */
  readonly strays: readonly string[];
  readonly skipped: readonly Skipped[];
}

/** Works out whose each file is. Each name at the top is read on its own, so layouts may be mixed. Throws a GameError. */
export async function findStudents(entries: readonly Entry[], title: string): Promise<Roll> {
  const students = new Map<string, Student>();
  const strays: string[] = [];
  const skipped: Skipped[] = [];
  const enrol = (person: { id: string; name: string }): Student => {
    const id = person.id.normalize("NFC");
    const student = students.get(id) ?? { id, name: person.name.normalize("NFC") || id, uploads: [], doubts: [] };
    students.set(id, student);
    return student;
  };

  const metadata = entries.find(({ path }) => path === METADATA);
  const submitters = metadata && (await readSubmitters(metadata));
  for (const people of submitters?.values() ?? []) people.forEach(enrol);

  const named = entries.map((entry) => {
    const top = topOf(entry);
    const isNested = entry.isFolder || top !== entry.path;
    return { entry, top, isNested, site: readSiteName(top, isNested) };
  });
  const receipts = new Map<string, Entry | undefined>();
  for (const { entry, site } of named) {
    if (site?.site === "blackboard") receipts.set(site.id, site.file ? receipts.get(site.id) : entry);
  }
  const users = await blackboardUsers(receipts, title);

  for (const { entry, top, isNested, site } of named) {
    const folder = isNested ? top : top.replace(/\.zip$/i, "");
    const plain = (isNested || isZip(top)) && !top.startsWith(".") ? [{ id: folder, name: folder }] : [];
    const people = site
      ? [users.get(site.id) ?? { id: site.id, name: site.student }]
      : (submitters?.get(folder) ?? plain);
    const isReceipt = site?.site === "blackboard" && !site.file;
    if (entry === metadata || isReceipt) skipped.push({ file: entry.path, reason: "the course site's own file" });
    else if (people.length === 0 && !entry.isFolder) strays.push(entry.path);

    for (const student of people.map(enrol)) {
      const isUnclaimed = submitters ? people === plain : !site && /^submission_\d+$/.test(top);
      if (isUnclaimed && student.doubts.length === 0)
        student.doubts.push(`no ${METADATA} says whose the folder ${top} is`);
      if (isReceipt || (entry.isFolder && !entry.error)) continue;
      const name = site?.file && !isNested ? site.file : nameOf(entry.path);
      student.uploads.push({ entry, name, attempt: site?.attempt ?? 0, isLate: site?.isLate ?? false });
    }
  }
  return { students: [...students.values()].sort((a, b) => byText(a.id, b.id)), strays, skipped };
}
