import { plural } from "../../text/words.js";
import { SITES } from "../sites/sites.js";
import { ACCEPT, type Hold, hold } from "../submissions/Hold.js";
import type { StudentFile } from "../submissions/openUploads.js";

/** A hold if what was taken for one student's work has several students' names in it, as a site writes them. */
export function downloadInside(files: readonly StudentFile[]): Hold[] {
  const owners = new Set(
    files.flatMap(({ folders, name, item }) => {
      const inner = item.path.includes("/") ? [...folders, name] : [];
      const claimed = inner.find((part, index) => SITES.some((site) => site.claims(part, index < folders.length)));
      // What comes before the file's own name, or before a stamp, says whose it is.
      return claimed?.match(/^.*?(?=_attempt_)|^\D*\d+/s)?.[0].replace(/^level.*/i, "") ?? [];
    }),
  );
  if (owners.size < 2) return [];
  const help = `grade that download on its own; if it is all one student's, ${ACCEPT}`;
  return [hold("several-students", `this looks like a download of ${plural(owners.size, "student")}, not one`, help)];
}
