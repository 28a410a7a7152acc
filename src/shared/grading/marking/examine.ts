import { internalError } from "../../engine/GameError.js";
import type { Assignment } from "../assignment/Assignment.js";
import { hold } from "../intake/Hold.js";
import type { Student } from "../intake/Student.js";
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
