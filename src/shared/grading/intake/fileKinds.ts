// What a file is, going by its name.

import picomatch from "picomatch";
import { stemOf } from "../../engine/text/names.js";
import type { Assignment } from "../assignment/Assignment.js";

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
