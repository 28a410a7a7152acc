import { listed } from "../../text/words.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ignorer, isPaperwork, isWork } from "../submissions/fileKinds.js";
import { ACCEPT, type Hold, hold } from "../submissions/Hold.js";
import { fileNameOf } from "../submissions/Item.js";
import type { Roll } from "./Roll.js";

const HELP = `give it a name or a folder like the rest of its owner's work, or put it in the assignment's "ignore"`;

/**
 * Gives the hold for work that belongs to nobody. Whoever's id is in the path of such work is held too, as is an absent
 * student whose id is in that of any loose file, or of work that is under another name.
 */
export function holdStrays({ strays, students }: Roll, assignment: Assignment): Hold[] {
  const isIgnored = ignorer(assignment);
  const loose = strays.filter((path) => !isIgnored(path) && !isPaperwork(fileNameOf(path)));
  const work = new Set(loose.filter((path) => isWork(assignment, path)));
  const strangers = [...students.values()].filter(({ holds }) => holds.some(({ code }) => code === "not-on-roster"));
  const misfiled = strangers.flatMap(({ uploads }) => uploads.flatMap(({ item, serial }) => (serial ? [] : item.path)));

  const byId = new Map([...students.values()].map((student) => [student.id.toLowerCase(), student]));
  for (const path of [...loose, ...misfiled]) {
    for (const word of path.toLowerCase().split(/[\s/_.&+,-]+/)) {
      const { holds, uploads = [] } = byId.get(word) ?? {};
      const reason = `${path} may be theirs, but is not laid out as the rest of the download is`;
      if (holds?.length === 0 && (work.has(path) || uploads.length === 0))
        holds.push(hold("no-owner", reason, `${HELP}; or ${ACCEPT}`, [path]));
    }
  }
  if (work.size === 0) return [];
  const reason = `${listed([...work], 3)} ${work.size === 1 ? "looks" : "look"} like somebody's work, but nothing says whose`;
  return [hold("no-owner", reason, HELP, [...work])];
}
