// What a file is, going by its name.

import picomatch from "picomatch";
import { keyOf, stemOf, uncopied } from "../../engine/text/names.js";
import type { Assignment } from "../assignment/Assignment.js";
import { ownPathTest, packLayout } from "../assignment/assignmentFiles.js";
import type { StudentFile } from "./Student.js";

/** Only a zip or a jar can be opened, but any archive may be a student's work. */
export const ARCHIVE = /\.(zip|jar|zipx|rar|7z|tgz|tbz2?|txz|tar(\.\w+)?|gz|bz2|xz)$/i;

/** Source code, and the files that say how to build it. */
const SOURCE =
  /\.(c|h|cc|cpp|cxx|hpp|cs|java|kt|scala|py|[mc]?js|ts|rs|go|rb|php|swift|hs|ml|lisp|scm|rkt|clj|pl|lua|r|m|jl|dart|sh)$|(^|\/)((gnu)?makefile|cmakelists\.txt)$/i;

/** What a system or a compiler makes, and the files by which an editor locks a document. */
const MACHINE_MADE =
  /^(thumbs\.db|desktop\.ini|a\.out|manifest\.mf)$|^(~\$|\.~lock)|\.(class|pyc|o|obj|a|lib|so|dylib|dll|exe|pdb|wasm|rlib|iml)$/i;
/** How a compiled program starts on Linux and on macOS, where it has no extension. */
const EXECUTABLE = /^(\x7fELF|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe)/;
/** What editors add to a name: `a.txt~`, `#a.txt#`, `.a.txt.swp`, `a.txt.bak`, `a-checkpoint.txt`. */
const BACKUP = /^[.#](?=.*(?:#|\.sw[a-p])$)|(?:~|#|\.(?:sw[a-p]|bak|orig))$|-checkpoint(?=\.\w+$)/gi;

/** Whether a file, which may have these first bytes, was made by a system or a compiler and so is nobody's work. */
export function isMachineMade(name: string, start = ""): boolean {
  return MACHINE_MADE.test(name) || EXECUTABLE.test(start);
}

/** If a file is named as an editor's backup is, the name of its original. */
export function originalOf(name: string): string | undefined {
  const original = name.replace(BACKUP, "");
  return original === name ? undefined : original;
}

/** Whether a file lies in a hidden folder, or is hidden itself. */
export function isHidden(parts: readonly string[]): boolean {
  return parts.some((part) => /^\.[^.]/.test(part));
}

/** Whether a file is a program's source code, or says how to build it. */
export function isSource(path: string): boolean {
  return SOURCE.test(path);
}

/** Whether a file at this path is a sign of where a student's work lies. */
export function isWork({ puzzle, matcher, program }: Assignment, path: string): boolean {
  const parts = path.split("/");
  const name = parts.at(-1) as string;
  if (isHidden(parts) || /^(read[ _-]?me|licen[cs]e|notes)\b/i.test(name)) return false;
  if (ARCHIVE.test(name) || isSource(name)) return ARCHIVE.test(name) || program !== undefined;
  if (program) return false;
  const isLog = stemOf(name, puzzle.extensions) !== undefined;
  return matcher.mentioned(name).length > 0 || (isLog && (matcher.onlyLevel !== undefined || parts.length > 1));
}

/** Makes the test of whether a path, from any folder down, fits a glob in the assignment's `ignore`. */
export function ignorer({ ignore }: Assignment): (path: string) => boolean {
  const globs = ignore
    .map((glob) => glob.replace(/^\.?\/|\/$/g, ""))
    .flatMap((glob) => [`**/${glob}`, `**/${glob}/**`]);
  return globs.length > 0 ? picomatch(globs, { dot: true, nocase: true }) : () => false;
}

/** How our reports start: as a page, JUnit, TAP, GitHub's commands or JSON. */
const REPORT =
  /^(?:<!doctype html>[\s\S]{0,200}default-src 'none'|<\?xml.*\n<testsuites |TAP version 13\n|::error |\{\n {2}"(?:version": 1,|output_format"))/;

/** Whether a text is a report of ours, perhaps on the assignment with this title. */
export function isReport(text: string, title: string): boolean {
  return REPORT.test(text) || (text.startsWith(title) && /(?:\n\nTotal: .*| of \d+ passed)\n$/.test(text.slice(-99)));
}

/** Why a file plays no part in a mark. */
export const NO_WORK = {
  own: "it is the assignment's own",
  ignored: 'the assignment\'s "ignore" names it',
  board: "it holds a board and no moves",
} as const;

/** Makes the function that says why a file is no work, if it is the assignment's own, its pack's, or ignored. */
export function fileSkipper(assignment: Assignment): (file: StudentFile) => string | undefined {
  const isOwnPath = ownPathTest(assignment);
  const isIgnored = ignorer(assignment);
  // A student may write their moves into the pack's README or below one of its boards, so those are known by content.
  const { readme, boards, suite, ...others } = packLayout(assignment);
  const packed = new Set(
    [Object.values(others), assignment.suiteFile ? suite : [], assignment.program ? boards : []].flat(2),
  );
  return ({ item, name, folders }) => {
    if (isOwnPath(item.realPath) || packed.has(name) || packed.has(`${folders.at(-1)}/${name}`)) return NO_WORK.own;
    return isIgnored([...folders, name].join("/")) ? NO_WORK.ignored : undefined;
  };
}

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
