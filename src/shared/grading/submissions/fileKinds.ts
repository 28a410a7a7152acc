import picomatch from "picomatch";
import { stemOf } from "../../names/names.js";
import type { Assignment } from "../assignment/Assignment.js";
import { fileNameOf } from "./Item.js";

// What a file is, going by its name.

/** Only a zip can be opened, but any archive may be a student's work. */
export const ARCHIVE = /\.(zip|zipx|rar|7z|tgz|tbz2?|txz|tar(\.\w+)?|gz|bz2|xz)$/i;

/** `README.md`, `LICENSE.txt`, and what systems and editors leave behind, such as `Thumbs.db` and `~$report.docx`. */
const PAPERWORK =
  /^(read[ _-]?me|licen[cs]es?|copying|notice|authors|contributing|changelog)(?![a-z])|^(notes\.\w+|thumbs\.db|desktop\.ini)$|^~\$/i;
const BUILD_FILE =
  /^((gnu)?makefile|dockerfile|cmakelists\.txt|requirements.*\.txt|gradlew|mvnw|a\.out|go\.(mod|sum)|manifest\.mf)$/i;
const SOURCE = `c h cc cpp cxx hpp cs java kt scala py js mjs cjs ts rs go rb php swift hs ml lisp scm rkt clj pl lua r
  m jl dart sh`.split(/\s+/);
/** What lies beside source: its settings, what is built from it, and pages such as our own replays. */
const BESIDE_SOURCE =
  `csproj sln gradle kts iml properties cmake mk bat cmd ps1 ipynb jsx tsx class jar pyc o obj so dll exe
  html css xml json yaml yml toml ini cfg lock`.split(/\s+/);

/** What a system or an editor leaves behind, and what a compiler makes. */
const MACHINE_MADE =
  /^(thumbs\.db|desktop\.ini|a\.out)$|^~\$|\.(class|jar|pyc|o|obj|a|lib|so|dylib|dll|exe|pdb|wasm|rlib|swp|lnk)$/i;
/** How a compiled program starts on Linux and on macOS, where it has no extension. */
const EXECUTABLE = /^(\x7fELF|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe)/;

/** Whether a file, which has these first bytes, was made by a system or a compiler and so is nobody's work. */
export function isMachineMade(name: string, start: string): boolean {
  return MACHINE_MADE.test(name) || EXECUTABLE.test(start);
}

/** Whether a file is a document, a spreadsheet, an image or an archive. Work may be in it, but we cannot read it. */
export function isDocument(name: string): boolean {
  return ARCHIVE.test(name) || KINDS.some(([pattern]) => pattern.test(extensionOf(name)));
}

/** Whether a file lies in a hidden folder, or is hidden itself. */
export function isHidden(parts: readonly string[]): boolean {
  return parts.some((part) => /^\.[^.]/.test(part));
}

/** Whether a file is a README, a licence or the like. */
export function isPaperwork(name: string): boolean {
  return PAPERWORK.test(name);
}

/** Whether a file is source code. */
export function isCode(name: string): boolean {
  return SOURCE.includes(extensionOf(name));
}

/** Whether a file is a program's source code, or says how to build it. */
export function isSource(name: string): boolean {
  return BUILD_FILE.test(fileNameOf(name)) || isCode(name);
}

/** Whether a file is paperwork or part of a program. A log in one counts only if there is no other. */
export function isHarmless(name: string): boolean {
  return isPaperwork(name) || isSource(name) || BESIDE_SOURCE.includes(extensionOf(name));
}

/** Whether a name says that the file has been replaced: `level1_old.txt`, `backup/solver.py`. */
export function saysOlder(name: string): boolean {
  return /(?<![a-z])(old|bak|backups?|drafts?|wrong|tests?|starter|template)(?![a-z])/i.test(name);
}

/** Whether a name says that the file replaces another: `level1-final.txt`, `solver_v2.py`. */
export function saysNewer(name: string): boolean {
  return /(?<![a-z])(final|new|latest|fixed|correct(ed)?|updated|revised|v[2-9])(?![a-z])/i.test(name);
}

/** Whether a file at this path looks like a student's work, and must have an owner. */
export function isWork({ puzzle, matcher, program }: Assignment, path: string): boolean {
  const parts = path.split("/");
  const name = parts.at(-1) as string;
  if (isHidden(parts)) return false;
  if (program) return ARCHIVE.test(name) || isSource(name);
  if (isHarmless(name)) return false;
  if (ARCHIVE.test(name) || matcher.mentioned(name).length > 0) return true;
  return stemOf(name, puzzle.extensions) !== undefined && (matcher.onlyLevel !== undefined || parts.length > 1);
}

/** Makes the test of whether a path, from any folder down, fits a glob in the assignment's `ignore`. */
export function ignorer({ ignore }: Assignment): (path: string) => boolean {
  const globs = ignore
    .map((glob) => glob.replace(/^\.?\/|\/$/g, ""))
    .flatMap((glob) => [`**/${glob}`, `**/${glob}/**`]);
  return globs.length > 0 ? picomatch(globs, { dot: true, nocase: true }) : () => false;
}

const KINDS: readonly (readonly [extensions: RegExp, kind: string])[] = [
  [/^docx?$/, "a Word document"],
  [/^rtf$/, "a document in rtf format"],
  [/^pdf$/, "a document in pdf format"],
  [/^(odt|pages)$/, "a word processor's document"],
  [/^(xlsx?|ods|numbers)$/, "a spreadsheet"],
  [/^(png|jpe?g|gif|webp|heic|bmp)$/, "an image"],
];

/** Says what a file is that cannot be read as a log, such as "a Word document". */
export function kindOf(name: string): string {
  const archive = ARCHIVE.exec(name)?.[1];
  if (archive) return `a ${archive.toLowerCase()} archive, and only a zip can be opened`;
  const extension = extensionOf(name);
  const kind = KINDS.find(([pattern]) => pattern.test(extension))?.[1] ?? `a .${extension} file`;
  return `${kind}, which is not read`;
}

function extensionOf(name: string): string {
  return /\.([^.]+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
}

/** How our reports start: as a page, JUnit, TAP, GitHub's commands or JSON. */
const REPORT =
  /^(?:<!doctype html>[\s\S]{0,200}default-src 'none'|<\?xml.*\n<testsuites |TAP version 13\n|::error |\{\n {2}"(?:version": 1,|output_format"))/;

/** Whether a text is a report of ours, perhaps on the assignment with this title. */
export function isReport(text: string, title: string): boolean {
  return REPORT.test(text) || (text.startsWith(title) && /(?:\n\nTotal: .*| of \d+ passed)\n$/.test(text.slice(-99)));
}
