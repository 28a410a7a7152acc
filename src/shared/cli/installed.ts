// The files that lie beside the command's bundle.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Puzzle } from "../engine/Puzzle.js";
import { STUDENTS_MARK } from "../grading/assignment/assignmentFiles.js";
import type { PageData } from "../reports/pages/PageData.js";
import { type PageCode, pageHtml } from "../reports/pages/pageHtml.js";

/** A file that the build put beside this command's bundle. */
export function installedFile(name: string): string {
  return readFileSync(join(__dirname, name), "utf8");
}

/** Whether this is the tool in a students' pack, which solves nothing for them. */
export function isStudentsCopy(): boolean {
  return existsSync(join(__dirname, STUDENTS_MARK));
}

let code: Record<PageData["kind"], PageCode> | undefined;

/** One self-contained page, with the code for its kind and no other. */
export function writePage(puzzle: Puzzle, page: PageData): string {
  code ??= JSON.parse(installedFile(`${puzzle.command}.pages.json`)) as Record<PageData["kind"], PageCode>;
  return pageHtml(puzzle, page, code[page.kind]);
}
