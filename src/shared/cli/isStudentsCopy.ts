import { existsSync } from "node:fs";
import { join } from "node:path";
import { STUDENTS_MARK } from "../grading/assignment/packLayout.js";

/** Whether this is the tool in a students' pack, which solves nothing for them. */
export function isStudentsCopy(): boolean {
  return existsSync(join(__dirname, STUDENTS_MARK));
}
