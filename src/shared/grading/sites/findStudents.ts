import { byText } from "../../text/words.js";
import { fileNameOf, type Item } from "../submissions/Item.js";
import type { Person, Skipped, Student } from "../submissions/Student.js";
import { blackboardUsers } from "./blackboard.js";
import { METADATA, readSubmitters } from "./gradescopeMetadata.js";
import { readSiteName, type SiteName } from "./siteNames.js";
import { isNested, topOf } from "./unwrap.js";

/** A download, sorted by whose each file is. */
export interface Roll {
  /** In order of id. */
  readonly students: readonly Student[];
  /** Files that belong to nobody. */
  readonly strays: readonly string[];
  readonly skipped: readonly Skipped[];
}

/** Only a zip can be opened, but any archive at the top is a student's, who must get a row. */
const ARCHIVE = /\.(zip|rar|7z|tgz|tar(\.\w+)?)$/i;

/** Makes the function that says who a site's name stands for. Two names with one id are kept apart, for review. */
function sitePeople(sites: readonly SiteName[]): (site: SiteName) => Person {
  const names = new Map<string, Set<string>>();
  for (const { id, student } of sites) names.set(id, (names.get(id) ?? new Set<string>()).add(student.toLowerCase()));
  return ({ id, student }) =>
    names.get(id)?.size === 1
      ? { id, name: student }
      : {
          id: `${student}_${id}`,
          name: student,
          doubt: `files with other names also have the id ${id}, so this may be one student or several`,
        };
}

/**
 * Works out whose each file is. Each name at the top is read on its own, so layouts may be mixed. Throws a GameError.
 */
export async function findStudents(entries: readonly Item[], title: string): Promise<Roll> {
  const students = new Map<string, Student>();
  const strays: string[] = [];
  const skipped: Skipped[] = [];
  const enrol = (person: Person): Student => {
    const id = person.id.normalize("NFC");
    const student = students.get(id) ?? { id, name: person.name.normalize("NFC") || id, uploads: [], doubts: [] };
    students.set(id, student);
    if (person.doubt && !student.doubts.includes(person.doubt)) student.doubts.push(person.doubt);
    return student;
  };

  const metadata = entries.find(({ path }) => path === METADATA);
  const submitters = metadata && (await readSubmitters(metadata));
  for (const people of submitters?.values() ?? []) people.forEach(enrol);

  const named = entries
    .toSorted((a, b) => byText(a.path, b.path))
    .map((entry) => {
      const top = topOf(entry);
      return { entry, top, site: readSiteName(top, isNested(entry)) };
    });
  const receipts = new Map<string, Item | undefined>();
  for (const { entry, site } of named) {
    if (site?.site === "blackboard") receipts.set(site.id, site.file ? receipts.get(site.id) : entry);
  }
  const users = await blackboardUsers(receipts, title);
  const personOf = sitePeople(named.flatMap(({ site }) => site ?? []));

  for (const { entry, top, site } of named) {
    const folder = isNested(entry) ? top : top.replace(ARCHIVE, "");
    const isUnclaimed = submitters !== undefined || /^submission_\d+$/.test(top);
    const doubt = isUnclaimed ? `no ${METADATA} says whose ${top} is` : undefined;
    const plain =
      (isNested(entry) || folder !== top) && !top.startsWith(".") ? [{ id: folder, name: folder, doubt }] : [];
    const people = site ? [users.get(site.id) ?? personOf(site)] : (submitters?.get(folder) ?? plain);
    const isReceipt = site?.site === "blackboard" && !site.file;
    if (entry === metadata || isReceipt) skipped.push({ file: entry.path, reason: "the course site's own file" });
    else if (people.length === 0 && !entry.isFolder) strays.push(entry.path);

    for (const student of people.map(enrol)) {
      if (isReceipt || (entry.isFolder && !entry.error)) continue;
      const name = site?.file && !isNested(entry) ? site.file : fileNameOf(entry.path);
      student.uploads.push({
        entry,
        name,
        attempt: site?.attempt ?? 0,
        isLate: site?.isLate ?? false,
        serial: site?.serial,
      });
    }
  }
  return { students: [...students.values()].sort((a, b) => byText(a.id, b.id)), strays, skipped };
}
