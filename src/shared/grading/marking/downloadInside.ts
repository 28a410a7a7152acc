import { plural } from "../../engine/text/words.js";
import { type Hold, hold } from "../intake/Hold.js";
import type { StudentFile } from "../intake/Student.js";
import { SITES } from "../intake/sites/sites.js";

/** The part of a site's file name that says whose it is: `Lab 3_jdoe` before a stamp, or `doejane_3143`. */
const OWNER = /^.*?(?=_attempt_)|^\D*\d+/s;

/** A hold if what was taken for one student's work has several students' names in it, as a site writes them. */
export function downloadInside(files: readonly StudentFile[]): Hold[] {
  const owners = new Set(
    files.flatMap(({ folders, name, item }) => {
      const inner = item.path.includes("/") ? [...folders, name] : [];
      const claimed = inner.find((part, index) => SITES.some((site) => site.claims(part, index < folders.length)));
      const owner = claimed?.match(OWNER)?.[0];
      // `level1_2_3_final.txt` has the shape of Canvas's names, and is nobody's.
      return owner && !/^level/i.test(owner) ? owner : [];
    }),
  );
  if (owners.size < 2) return [];
  const help = `grade that download on its own; if it is all one student's, accept the mark`;
  return [hold("several-students", `this looks like a download of ${plural(owners.size, "student")}, not one`, help)];
}
