import { keyOf, uncopied } from "../../engine/text/names.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ARCHIVE } from "./fileKinds.js";

// What a folder or a zip is for, going by its name alone. A name never gives a mark: it says when to ask.

/** The folders of one student's project, such as `src`, `old`, `try2` and `v1`. */
const PROJECT =
  /^(src|source|code|main|java|include|docs?|tests?|lib|bin|out|output|build|dist|target|debug|release|tool|play|data|inputs?|work|old|new|backup|drafts?|final|moves|logs?|levels|boards|puzzles|answers?|results?|solvers?|solutions?|submit|submission|handin|sokoban|ricochet(robots)?|project|files|archive|v|version|try|attempt|part|task|q)\d*$/;
/** `submissions`, `Lab 3`, `CS101`. */
const CLASS = /submissions|download|export|class|students|assignment|homework|^(lab|hw|week|cs|comp)\d/;
/** `secA`, `Section 2`, `tut-03`. */
const SECTION = /^(sec(tion)?|tut(orial)?|period|cohort|stream|class)[\W_]*([a-z]|[a-z]?\d+[a-z]?)$/i;

/** A folder's or a zip's name, the same for its copies: `Ada (1).zip` and `ada` are alike. */
export function comparableName(name: string): string {
  return uncopied(name.replace(ARCHIVE, "")).normalize("NFC").toLowerCase();
}

/** Whether this is a usual name for a folder that holds a whole class, such as `submissions`. */
export function isClassName(name: string): boolean {
  return CLASS.test(keyOf(comparableName(name)));
}

/** Whether this is a usual name for a folder that holds one section of a class. */
export function isSectionName(name: string): boolean {
  return SECTION.test(name.replace(ARCHIVE, ""));
}

/** Whether a name is a group's and not a person's: `Team 3`, `gruppea`, `4`. */
export function isGroupName(name: string): boolean {
  return /(?<![a-z])(group|groep|grupp[eo]|grupo|team|équipe|equipo)|^\d+$/i.test(name);
}

/** Whether a name is for a part of somebody's work, such as `src` or `level1`, and not for a student. */
export function isProjectName({ matcher, title }: Assignment, name: string): boolean {
  const stem = comparableName(name);
  const key = keyOf(stem);
  const level = matcher.matchStem(stem)?.level;
  return stem.startsWith(".") || PROJECT.test(key) || [title, level?.name ?? title].map(keyOf).includes(key);
}
