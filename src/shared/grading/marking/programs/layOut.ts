import { posix } from "node:path";
import { uncopied } from "../../../names/names.js";
import { lastAttempt } from "../../submissions/attempts.js";
import { isHidden, isSource, saysNewer, saysOlder } from "../../submissions/fileKinds.js";
import { isZip } from "../../submissions/Item.js";
import type { StudentFile } from "../../submissions/openUploads.js";
import type { ProgramCommands } from "./ProgramCommands.js";
import { commonFolder, foldersOf } from "./paths.js";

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
  /** Empty, or with a final `/`. There are several if there are several programs, and nothing says which counts. */
  readonly roots: readonly [string, ...string[]];
  /** Whether the commands name any of the files. */
  readonly fitsCommands: boolean;
  /** Files that may be the program instead, such as `final/solver.py` or `solver (1).py`, each with the one that is. */
  readonly spares: readonly (readonly [spare: PlacedFile, used: PlacedFile])[];
}

/** What Canvas adds to a name that it has seen before: `solver-1.py`, `solver-1-1.py`, or after many, a UUID. */
const RESUBMITTED = /^(.+?)((?:-\d{1,3})+|-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(\.[^.]+)?$/;

/** Lays a student's files out for the commands. `chosen` is the file that an override says is the program. */
export function layOut(
  files: readonly StudentFile[],
  commands: ProgramCommands,
  chosen: StudentFile | undefined,
): ProgramLayout {
  // A zip with source in it is a whole program, and replaces all before it. A loose file replaces only its namesake.
  const whole = lastAttempt(files.filter((file) => !file.serial && file.folders.some(isZip) && isSource(file.name)));
  const current = files.filter((file) => file === chosen || (!file.isTyped && file.attempt >= whole));
  const placed = current.map((file) => place(file, commands, file === chosen));
  const visible = placed.filter(({ path }) => !isHidden(path.split("/")));
  const sources = visible.filter(({ path }) => isSource(path));

  const picked = placed.find(({ file }) => file === chosen);
  const [root, ...more] = picked ? rootsFor(picked, commands) : commands.rootsOf(visible.map(({ path }) => path));
  if (root !== undefined) {
    const spares = picked ? [] : sparesOf(sources, root, commands);
    return { placed, roots: [root, ...more], fitsCommands: true, spares };
  }

  // As a student's only log counts whatever its name, so does their only source file of the right kind.
  const { mainFile = "" } = commands;
  const [only, another] = new Set(
    sources.map(({ path }) => path).filter((path) => posix.extname(path) === posix.extname(mainFile)),
  );
  const main = mainFile && (picked?.path ?? (another ? undefined : only));
  if (!main) return { placed, roots: [commonFolder(sources)], fitsCommands: false, spares: [] };
  const folder = foldersOf(main).at(-1) as string;
  const renamed = placed.map((one) => (one.path === main ? { ...one, path: folder + mainFile } : one));
  return { placed: renamed, roots: [folder], fitsCommands: true, spares: [] };
}

function place(file: StudentFile, commands: ProgramCommands, isChosen: boolean): PlacedFile {
  const [, stem, suffix, extension = ""] = RESUBMITTED.exec(file.name) ?? [];
  const isRenamed = file.isNumbered && suffix !== undefined && !commands.hasWord(file.name);
  const parts = [...file.folders.filter((folder) => !isZip(folder)), isRenamed ? stem + extension : file.name];
  // Canvas's numbers for its files rise with time, but two of one submission are not versions of each other.
  const version = isChosen ? Number.MAX_SAFE_INTEGER : isRenamed ? (file.serial ?? 1) : file.attempt;
  return { file, path: parts.filter((part) => part !== "..").join("/"), version };
}

/** The folder from which the commands name this file, if there is one. */
function rootsFor({ path }: PlacedFile, commands: ProgramCommands): string[] {
  return foldersOf(path)
    .filter((folder) => commands.referTo(path.slice(folder.length)))
    .slice(-1);
}

function sparesOf(sources: readonly PlacedFile[], root: string, commands: ProgramCommands): ProgramLayout["spares"] {
  const used = sources.filter(({ path }) => path.startsWith(root) && commands.referTo(path.slice(root.length)));
  const byName = new Map(used.map((one) => [posix.basename(one.path).toLowerCase(), one]));
  const usedPaths = new Set(used.map(({ path }) => path));
  return sources.flatMap((spare) => {
    const { name, ext } = posix.parse(spare.path.toLowerCase());
    // `solver_final` and `solver (1)` both stand beside `solver`.
    const stem = saysNewer(name) ? name.replace(/[\s_-]+[^\s_-]+$/, "") : uncopied(name);
    // Every folder may have a Makefile of its own.
    const twin = ext && byName.get(stem + ext);
    return twin && !usedPaths.has(spare.path) && !saysOlder(spare.path.slice(root.length))
      ? [[spare, twin] as const]
      : [];
  });
}
