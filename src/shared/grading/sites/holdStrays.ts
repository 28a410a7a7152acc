import { listed } from "../../text/words.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ignorer, isWork } from "../submissions/fileKinds.js";
import { ACCEPT, type Hold, hold } from "../submissions/Hold.js";
import type { Roll } from "./Roll.js";

const HELP = `give it a name or a folder like the rest of its owner's work, or put it in the assignment's "ignore"`;

/** Gives the hold for work that belongs to nobody, and holds each student whose id is in the name of such a file. */
export function holdStrays({ strays, students }: Roll, assignment: Assignment): Hold[] {
  const isIgnored = ignorer(assignment);
  const work = strays.filter((path) => isWork(assignment, path) && !isIgnored(path));
  if (work.length === 0) return [];

  const byId = new Map([...students.values()].map((student) => [student.id.toLowerCase(), student]));
  for (const path of work) {
    for (const word of path.toLowerCase().split(/[\s/_.-]+/)) {
      const holds = byId.get(word)?.holds;
      const reason = `${path} may be theirs, but is not laid out as the rest of the download is`;
      if (holds?.length === 0) holds.push(hold("no-owner", reason, `${HELP}; or ${ACCEPT}`, [path]));
    }
  }
  const looks = work.length === 1 ? "looks" : "look";
  return [hold("no-owner", `${listed(work, 3)} ${looks} like somebody's work, but nothing says whose`, HELP, work)];
}
