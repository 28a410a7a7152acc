import { GameError } from "../../../engine/GameError.js";
import { LIMITS, MIB } from "../../../engine/limits.js";
import { preferring } from "../../../engine/lists.js";
import { commonFolder } from "../../../engine/text/names.js";
import { listed } from "../../../engine/text/words.js";
import { isZip, withPlaceholders } from "../../../system/archives/Item.js";
import { CAPS } from "../../../system/process/Run.js";
import type { Assignment, DaysLate, Program } from "../../assignment/Assignment.js";
import { fileSkipper, isHidden, isSource } from "../../intake/fileKinds.js";
import type { Hold, Skipped, StudentFile, Upload } from "../../intake/Student.js";
import { hold } from "../../intake/Student.js";
import type { OpenedUploads } from "../../intake/uploads.js";
import { openUploads, readContent } from "../../intake/uploads.js";
import { isCurrent } from "../decisions/Ledger.js";
import { chosenFile } from "../decisions/readOverrides.js";
import { downloadInside } from "../examine.js";
import type { KnownFile, Override } from "../Marks.js";
import type { Files } from "./instructorsFiles.js";
import { layOut, type PlacedFile, type ProgramLayout } from "./layOut.js";

/** A program's files, the instructor's among them. */
export interface ProgramFiles {
  readonly files: Files;
  /** The folder among them in which the commands run: empty, or with a final `/`. */
  readonly root: string;
}

/** What a student handed in for a program. */
export interface CollectedProgram {
  /** Undefined if there is nothing to run, or no saying what to run. */
  readonly program: ProgramFiles | undefined;
  readonly daysLate: DaysLate | undefined;
  /** The student's folder in which the commands run. */
  readonly folder: string | null;
  /** They cannot be read again, so that no zip need stay in memory. */
  readonly known: readonly KnownFile[];
  readonly holds: readonly Hold[];
  readonly skipped: readonly Skipped[];
}

/** Makes the function that collects a student's program. `isReference` lets the instructor's own folder be one. */
export function programCollector(assignment: Assignment, settings: Program, instructors: Files) {
  const whySkipped = fileSkipper(assignment);

  return async (
    uploads: readonly Upload[],
    rows: readonly Override[],
    isReference = false,
  ): Promise<CollectedProgram> => {
    const opened = await openProgram(uploads);
    const skipped: Skipped[] = [];
    const known: (StudentFile & KnownFile)[] = [];
    for (const file of opened.files) {
      const reason = isReference ? undefined : whySkipped(file);
      if (reason) skipped.push({ file: file.item.path, reason });
      else known.push({ ...file, sha256: (await readContent(file.item, 0)).sha256 });
    }

    // What was unclear before the instructor chose a program stays listed, so that they can choose again.
    const found = layOut(known, settings);
    const asFound = await readFiles(found);
    const unclear = whyUnclear(found, asFound.clashes, known, settings);
    const choice = choiceIn(rows.filter((row) => row.file && isCurrent(row, known, known)));
    const layout = choice ? layOut(known, settings, chosenFile(choice, known)) : found;
    const { files, counted, unreadable } = choice ? await readFiles(layout) : asFound;
    const [root = ""] = layout.roots;
    const hasProgram = files.size > 0 && (choice !== undefined || unclear.length === 0);

    const damaged = [...opened.unopened.map(({ item, error }) => ({ path: item.path, error })), ...unreadable];
    const help = "get it again, and put it in the download";
    const holds = damaged
      .slice(0, 3)
      .map(({ path, error }) => ({ ...hold("unreadable", error.message, help, [path]), advice: "hand it in again" }));
    const left = known
      .filter((file) => !counted.has(file))
      .map(({ item }) => ({ file: item.path, reason: "a later file counts" }));
    return {
      program: hasProgram ? unwrapped(files, root, instructors) : undefined,
      daysLate: latenessOf([...counted]),
      folder: hasProgram ? root || "./" : null,
      known: known.map((file) => ({ ...file, item: { path: file.item.path } })),
      holds: [...unclear, ...holds, ...downloadInside(opened.files)],
      skipped: [...skipped, ...left],
    };
  };
}

/** A jar stays a file, as a library must. Where the student has no other source, what it holds is the program too. */
async function openProgram(uploads: readonly Upload[]): Promise<OpenedUploads> {
  const shut = await openUploads(uploads, withPlaceholders, (name) => /\.zip$/i.test(name));
  const jars = shut.files.some(({ name }) => isSource(name)) ? [] : shut.files.filter(({ name }) => isZip(name));
  const opened = await openUploads(jars, withPlaceholders);
  return { files: [...shut.files, ...opened.files], unopened: [...shut.unopened, ...opened.unopened] };
}

/** One program is chosen for all levels. Throws `bad-config`. */
function choiceIn([choice, ...others]: readonly Override[]): Override | undefined {
  const rival = others.find(({ file }) => file !== choice?.file);
  if (rival)
    throw rival.fault(`an earlier row also chooses the program of ${rival.id}`, `keep this or ${choice?.where}`);
  return choice;
}

/** The hold for several programs, or for none that has the required files. */
function whyUnclear(
  { roots, placed }: ProgramLayout,
  clashes: readonly string[],
  files: readonly StudentFile[],
  { requires = [] }: Program,
): Hold[] {
  const programs =
    roots.length > 1
      ? roots.flatMap((root) => placed.find(({ path }) => path === root + requires[0])?.file.item.path ?? [])
      : clashes;
  if (programs.length > 0) {
    const reason = `each of ${listed(programs, 4)} may be the program`;
    return [
      {
        ...hold("rival-files", reason, "choose the file that counts", programs),
        topic: "several programs",
        advice: "keep one of these programs",
      },
    ];
  }
  if (roots.length > 0 || files.length === 0) return [];
  const shown = preferring(files, ({ name }) => isSource(name)).map(({ item }) => item.path);
  const reason = `no folder has ${listed(requires)}; there ${shown.length === 1 ? "is" : "are"} ${listed(shown, 4)}`;
  const found = hold(
    "unmatched-file",
    reason,
    `choose the file that stands for ${requires[0]}, or give scores`,
    shown.slice(0, 20),
  );
  return [
    {
      ...found,
      topic: "no folder with the required files",
      advice: `hand in ${listed(requires)}, under just those names and in just those folders`,
    },
  ];
}

/** Reads the latest version of each file. */
async function readFiles({ placed }: ProgramLayout) {
  const files = new Map<string, Uint8Array>();
  const winners = new Map<string, PlacedFile>();
  const clashes: string[] = [];
  const unreadable: { path: string; error: GameError }[] = [];
  let room = CAPS.diskMib * MIB;
  for (const next of placed.toSorted((a, b) => b.version - a.version)) {
    const { path, file, version } = next;
    const winner = winners.get(path);
    if (winner && winner.version > version) continue;
    try {
      const bytes = await file.item.read(Math.min(room, LIMITS.fileBytes), file.item.path);
      if (!winner) {
        files.set(path, bytes);
        winners.set(path, next);
        room -= bytes.length;
      } else if (isSource(path) && Buffer.compare(bytes, files.get(path) as Uint8Array) !== 0)
        clashes.push(winner.file.item.path, file.item.path);
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      if (!isHidden(path.split("/"))) unreadable.push({ path: file.item.path, error });
    }
  }
  return { files, counted: new Set([...winners.values()].map(({ file }) => file)), clashes, unreadable };
}

/** A program is as late as its latest source. A report that came after it is no part of it. */
function latenessOf(files: readonly StudentFile[]): DaysLate | undefined {
  const sources = files.filter(({ name }) => isSource(name));
  const all = (sources.length > 0 ? sources : files).flatMap(({ daysLate }) => daysLate ?? []);
  return all.sort((a, b) => b.least - a.least || b.most - a.most)[0];
}

/** Drops the folders that wrap everything, and adds the instructor's files. Other folders stay, for `../include`. */
function unwrapped(own: Files, root: string, instructors: Files): ProgramFiles {
  const nested = [...own].filter(([path]) => path.includes("/"));
  const loose = [...own].filter(([path]) => !path.includes("/"));
  const wrapper = commonFolder([{ path: root }, ...nested.map(([path]) => ({ path }))]);
  const inside = root.slice(wrapper.length);
  // Of two entries with one path, the later wins. So a file that came beside the zip replaces nothing in it.
  const files = new Map([
    ...loose.map(([path, bytes]) => [inside + path, bytes] as const),
    ...nested.map(([path, bytes]) => [path.slice(wrapper.length), bytes] as const),
    ...[...instructors].map(([path, bytes]) => [inside + path, bytes] as const),
  ]);
  return { files, root: inside };
}
