import { posix } from "node:path";
import { preferring } from "../../../engine/lists.js";
import { commonFolder, foldersOf } from "../../../engine/text/names.js";
import { isZip } from "../../../system/archives/Item.js";
import type { Program } from "../../assignment/Assignment.js";
import { isHidden, isSource } from "../../intake/fileKinds.js";
import type { StudentFile } from "../../intake/Student.js";
import { lastAttempt } from "../../intake/uploads.js";

/** A file, and its path with the site's additions and the student's zips left out. */
export interface PlacedFile {
  readonly file: StudentFile;
  readonly path: string;
  /** Of two files with one path, the higher is the later. */
  readonly version: number;
}

/** Where a student's files go, and where among them the commands run. */
export interface ProgramLayout {
  readonly placed: readonly PlacedFile[];
  /** Each is empty, or ends in `/`. There is none if no folder has the required files, and several if several do. */
  readonly roots: readonly string[];
}

/** What Canvas adds to a name that it has seen before: `solver-1.py`, `solver-1-1.py`, or after many, a UUID. */
const RESUBMITTED = /^(.+?)((?:-\d{1,3})+|-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(\.[^.]+)?$/;

/** Lays a student's files out for the commands. `chosen` is the file that the instructor says is the program. */
export function layOut(files: readonly StudentFile[], program: Program, chosen?: StudentFile): ProgramLayout {
  const { build = "", run, requires } = program;
  const words =
    `${build} ${run} ${requires?.join(" ")}`.match(/[\p{L}\d_.*/+-]+/gu)?.map((word) => word.replace(/^\.\//, "")) ??
    [];
  // A zip with source in it is a whole program, and replaces all before it. A loose file replaces only its namesake.
  const whole = lastAttempt(files.filter((file) => !file.serial && file.folders.some(isZip) && isSource(file.name)));
  const current = files.filter((file) => file === chosen || (!file.isTyped && file.attempt >= whole));
  const placed = current.map((file) => place(file, words, file === chosen));
  const visible = placed.filter(({ path }) => !isHidden(path.split("/")));
  const paths = visible.map(({ path }) => path);

  const picked = placed.find(({ file }) => file === chosen);
  // A report that came beside the program's zip does not keep the zip's own folder from being taken off.
  const zips = new Set(visible.flatMap(({ file, path }) => (isSource(path) ? file.folders[0] : [])));
  const own = visible.some(({ file }) => file.folders.some(isZip))
    ? preferring(visible, ({ file }) => zips.has(file.folders[0]))
    : visible;
  if (!picked) return { placed, roots: requires ? foldersWith(requires, paths) : [commonFolder(own)] };
  const isStudents = (word: string) =>
    isSource(word) && !word.includes("*") && !program.files.some(({ to }) => `${word}/`.startsWith(`${to}/`));
  return withChoice(placed, picked, requires ?? words.filter(isStudents), paths);
}

/** The folders that have all the required files. */
function foldersWith(requires: readonly string[], paths: readonly string[]): string[] {
  const [first = ""] = requires;
  const all = new Set(paths);
  const folders = [...all].flatMap((path) => (`/${path}`.endsWith(`/${first}`) ? path.slice(0, -first.length) : []));
  return folders.filter((folder) => requires.every((name) => all.has(folder + name)));
}

/** The commands run in the folder of the chosen file, which takes the place of the required file that it stands for. */
function withChoice(
  placed: readonly PlacedFile[],
  picked: PlacedFile,
  requires: readonly string[],
  paths: readonly string[],
): ProgramLayout {
  const stemOf = (path: string) => posix.parse(path.toLowerCase()).name;
  const folderOf = (path: string) => foldersOf(path).at(-1) as string;
  const alike = requires.find((name) => stemOf(picked.path).startsWith(stemOf(name)));
  const [root] = foldersWith(requires, paths)
    .filter((root) => picked.path.startsWith(root))
    .sort((a, b) => b.length - a.length);
  // `solver_final.py` replaces the `solver.py` beside it.
  if (root !== undefined)
    return {
      placed: placed.map((one) => (one === picked && alike ? { ...one, path: root + alike } : one)),
      roots: [root],
    };

  const required = alike ?? preferring(requires, (name) => posix.extname(name) === posix.extname(picked.path))[0];
  if (!required) return { placed, roots: [folderOf(picked.path)] };
  const [from, to] = [folderOf(picked.path), folderOf(required)];
  const inside = placed.filter(({ path }) => path.startsWith(from));
  return {
    placed: inside.map((one) => ({ ...one, path: one === picked ? required : to + one.path.slice(from.length) })),
    roots: [""],
  };
}

/** A name that the commands have, such as `part-1.py`, was not numbered by Canvas. */
function place(file: StudentFile, words: readonly string[], isChosen: boolean): PlacedFile {
  const [, stem, suffix, extension = ""] = RESUBMITTED.exec(file.name) ?? [];
  const isRenamed = file.isNumbered && suffix !== undefined && !words.includes(file.name);
  const parts = [...file.folders.filter((folder) => !isZip(folder)), isRenamed ? stem + extension : file.name];
  // Canvas's numbers for its files rise with time, but two of one submission are not versions of each other.
  const version = isChosen ? Number.MAX_SAFE_INTEGER : isRenamed ? (file.serial ?? 1) : file.attempt;
  return { file, path: parts.filter((part) => part !== "..").join("/"), version };
}
