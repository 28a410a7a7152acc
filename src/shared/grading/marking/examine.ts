import { internalError } from "../../engine/GameError.js";
import { plural } from "../../engine/text/words.js";
import type { Assignment } from "../assignment/Assignment.js";
import { type Hold, hold, type Student, type StudentFile } from "../intake/Student.js";
import { SITES } from "../intake/sites/sites.js";
import { errorAnswer } from "./answers.js";
import type { ExaminedWork } from "./Marks.js";

/** Judges a student's files, or runs their program. */
export type Examiner = (student: Student) => Promise<ExaminedWork>;

/** Examines a student. A fault of ours costs that student's row, and never the class's run. */
export async function examine({ levels }: Assignment, examiner: Examiner, student: Student): Promise<ExaminedWork> {
  try {
    return await examiner(student);
  } catch (fault) {
    const error = internalError(fault);
    const holds = [hold("internal", error.message, "please report it, and give a score meanwhile")];
    const work = { answer: errorAnswer("error", error), files: [], holds };
    return {
      levels: levels.map(() => work),
      holds: [],
      allFiles: [],
      files: [],
      folder: null,
      unmatched: [],
      skipped: [],
    };
  }
}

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
