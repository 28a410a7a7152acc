import { GameError } from "../../../core/GameError.js";
import { LIMITS, MIB } from "../../../core/limits.js";
import { CAPS } from "../../../process/Run.js";
import { listed } from "../../../text/words.js";
import type { Assignment, Program } from "../../assignment/Assignment.js";
import type { DaysLate } from "../../assignment/Deadline.js";
import { assignmentSieve } from "../../submissions/assignmentSieve.js";
import { lastAttempt } from "../../submissions/attempts.js";
import { ARCHIVE, isHidden, isPaperwork, isSource, kindOf } from "../../submissions/fileKinds.js";
import type { Hold } from "../../submissions/Hold.js";
import { isZip } from "../../submissions/Item.js";
import { openUploads, type StudentFile } from "../../submissions/openUploads.js";
import type { Skipped, Upload } from "../../submissions/Student.js";
import type { Doubt } from "../Doubt.js";
import { downloadInside } from "../downloadInside.js";
import { chosenFile, type Override } from "../overrides.js";
import type { Files } from "./instructorsFiles.js";
import { RootFinder } from "./RootFinder.js";

/** A student's program, laid out as its commands expect. */
export interface Collected {
  /** Empty if they handed in nothing that could be run. */
  readonly files: Files;
  readonly daysLate: DaysLate | undefined;
  /** Why no one set of files can be run, if that is so. */
  readonly rivals: Doubt["files"];
  /** What could not be read, or opened, and may be why a level is not solved. */
  readonly unreadable: Doubt["files"];
  readonly unopened: Doubt["files"];
  readonly holds: readonly Hold[];
  readonly skipped: readonly Skipped[];
}

/** A file, and its path with the site's additions and the student's zips left out. */
interface Placed {
  readonly file: StudentFile;
  readonly path: string;
  /** Of two files with one path, the higher is the later. */
  readonly version: number;
}

/** Makes the function that collects a student's program. `isReference` lets the instructor's own folder be one. */
export function programCollector(assignment: Assignment, program: Program, instructors: Files) {
  const texts = [...instructors.values()].map((bytes) => Buffer.from(bytes.subarray(0, 20_000)).toString());
  const finder = new RootFinder([program.build ?? "", program.run, ...texts]);
  const sieve = assignmentSieve(assignment);

  /** Canvas makes `solver-1.py` of a second `solver.py`. */
  const place = (file: StudentFile): Placed => {
    const [, stem, number, extension = ""] = /^(.+)-(\d{1,3})(\.[^.]+)?$/.exec(file.name) ?? [];
    const isRenamed = file.isNumbered && stem !== undefined && !finder.names(file.name);
    const parts = [...file.folders.filter((folder) => !isZip(folder)), isRenamed ? stem + extension : file.name];
    const path = parts.filter((part) => part !== "..").join("/");
    return { file, path, version: isRenamed ? Number(number) : file.attempt };
  };

  return async (
    uploads: readonly Upload[],
    overrides: readonly Override[],
    isReference = false,
  ): Promise<Collected> => {
    const opened = await openUploads(uploads);
    const { kept, skipped } = isReference ? { kept: opened.files, skipped: [] } : sieve(opened.files);
    const chosen = overrides.flatMap((row) => (row.file ? chosenFile(row, opened.files) : []));
    // A zip is a whole program, and replaces all that came before it. A loose file replaces only its namesake.
    const whole = lastAttempt(kept.filter(({ folders, isNumbered }) => !isNumbered && folders.some(isZip)));
    const current = kept.filter((file) => !file.isTyped && (file.isNumbered || file.attempt >= whole)).map(place);
    const visible = current.filter(({ path }) => !isHidden(path.split("/")));

    const sources = visible.filter(({ file }) => isSource(file.name));
    const found = finder.rootsOf(visible.map(pathOf), sources.map(pathOf));
    const picked = found.filter((root) =>
      current.some(({ file, path }) => chosen.includes(file) && path.startsWith(root)),
    );
    const roots = picked.length > 0 ? picked : found;
    const { files, counted, rivals, unreadable } = await readUnder(roots[0] ?? "", current, chosen);
    const matter = `${listed(roots, 4)} each hold a program`;
    const rivalRoots = roots.flatMap(
      (root) => sources.find(({ path }) => path.startsWith(root))?.file.item.path ?? root,
    );

    const archives = kept.filter(({ name }) => ARCHIVE.test(name));
    const isProgram = ({ file }: Placed) => !isPaperwork(file.name) && !ARCHIVE.test(file.name);
    const lateness = [...counted]
      .flatMap(({ daysLate }) => daysLate ?? [])
      .sort((a, b) => b.least - a.least || b.most - a.most);
    return {
      files: visible.some(isProgram) ? files : new Map(),
      daysLate: lateness[0],
      rivals: roots.length > 1 ? rivalRoots.map((path) => [path, matter]) : rivals,
      unreadable: [...opened.unopened.map(({ item, error }) => [item.path, error.message] as const), ...unreadable],
      unopened: [
        ...archives.map(({ item: { path }, name }) => [path, `${path} is ${kindOf(name)}`] as const),
        ...(sources.length > 0
          ? []
          : kept
              .filter((file) => !isPaperwork(file.name) && !archives.includes(file) && isDocument(file))
              .map(({ item: { path }, name }) => [path, `${path} is ${kindOf(name)}`] as const)),
      ],
      holds: downloadInside(opened.files),
      skipped: [
        ...skipped,
        ...kept
          .filter((file) => !counted.has(file))
          .map(({ item }) => ({ file: item.path, reason: "it is no part of the program that counts" })),
      ],
    };
  };
}

const pathOf = ({ path }: Placed) => path;

const isDocument = ({ name, isTyped }: StudentFile) => isTyped || /\.(docx?|rtf|pdf|odt|pages|txt|ipynb)$/i.test(name);

/** Reads the latest version of each file below the root. Loose files beside a wrapping folder join it. */
async function readUnder(root: string, placed: readonly Placed[], chosen: readonly StudentFile[]) {
  const files = new Map<string, Uint8Array>();
  const winners = new Map<string, Placed>();
  const rivals: [string, string][] = [];
  const unreadable: [string, string][] = [];
  const rank = ({ file, version }: Placed) => (chosen.includes(file) ? Number.MAX_SAFE_INTEGER : version);
  let room = CAPS.diskMib * MIB;

  for (const next of placed.toSorted((a, b) => rank(b) - rank(a))) {
    const { item } = next.file;
    const isInside = next.path.startsWith(root);
    if (!isInside && next.path.includes("/")) continue;
    const path = isInside ? next.path.slice(root.length) : next.path;
    const winner = winners.get(path);
    if (winner && rank(winner) > rank(next)) continue;
    try {
      const bytes = await item.read(Math.min(room, LIMITS.fileBytes), item.path);
      if (!winner) {
        files.set(path, bytes);
        winners.set(path, next);
        room -= bytes.length;
      } else if (isSource(path) && Buffer.compare(bytes, files.get(path) as Uint8Array) !== 0) {
        const matter = `${winner.file.item.path} and ${item.path} differ, and both would be ${path}`;
        rivals.push([winner.file.item.path, matter], [item.path, matter]);
      }
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      if (!isHidden(path.split("/"))) unreadable.push([item.path, error.message]);
    }
  }
  return { files, counted: new Set([...winners.values()].map(({ file }) => file)), rivals, unreadable };
}
