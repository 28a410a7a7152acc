import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { crc32 } from "node:zlib";
import lockfile from "proper-lockfile";
import { UsageError } from "../../engine/GameError.js";
import { listed, quoted } from "../../engine/text/words.js";
import { errorCode, quietly, reasonFor } from "../../system/files/errors.js";
import { isInput, isWithin, realPath, statOf } from "../../system/files/paths.js";
import { makeFolder, unwritable, writeDraft, writeWhole } from "../../system/files/writeFile.js";
import { type Assignment, levelSha256 } from "../assignment/Assignment.js";
import { type LastRun, MANIFEST, type Manifest, readLastRun } from "./LastRun.js";

/** A run's files gather here, and take their places only once they are all there. */
const DRAFT = ".draft";
/** This file is there only while the new files take the places of the old. */
const UNFINISHED = "UNFINISHED.txt";
const UNFINISHED_TEXT =
  "Grading was cut short, so this folder may hold parts of two runs. Grade again before you use it.\n";

/** What a run is about to do. */
export interface OutRequest {
  readonly assignment: Assignment;
  readonly overrides?: readonly string[];
  /** Every file that it will write, from the folder. */
  readonly names: readonly string[];
}

/**
 * The folder of `--out`. It loses no file that we did not write, and never looks whole while it holds parts of two
 * runs.
 */
export class OutFolder {
  readonly lastRun: LastRun;
  /** What an earlier run wrote here that is still there, with its checksum. */
  readonly #earlier = new Map<string, string>();
  readonly #written = new Map<string, string>();
  readonly #identity: Omit<Manifest, "files">;

  /** Writes nothing. Throws a UsageError if the plan would overwrite or remove what is not ours. */
  constructor(
    readonly path: string,
    { assignment, overrides, names }: OutRequest,
  ) {
    const { title, file, levels } = assignment;
    const boards = levels.map((level) => levelSha256(assignment, level));
    this.#identity = {
      assignment: relative(realPath(path), realPath(file)),
      title,
      boards,
      overrides: overrides?.join(" --overrides ") ?? null,
    };
    this.lastRun = readLastRun(path);
    this.#requireSameAssignment();

    // A name that leads out of the folder cannot have been ours.
    const recorded = Object.entries(this.lastRun.manifest?.files ?? {});
    const ours = new Map(recorded.filter(([name]) => /^(feedback\/)?[^/\\.][^/\\]*$/.test(name)));
    const foreign = [...new Set([...names, ...ours.keys()])].filter((name) => {
      const found = lstatSync(join(path, name), { throwIfNoEntry: false });
      if (!found) return false;
      if (isInput(join(path, name)) || !found.isFile()) return true;
      const checksum = checksumOf(readFileSync(join(path, name)));
      this.#earlier.set(name, checksum);
      return !ours.get(name)?.includes(checksum);
    });
    if (foreign.length > 0) throw inTheWay(foreign.map((name) => join(path, name)));
  }

  /** It is the same assignment if two of its title, its boards and its path are the same, as any one may be changed. */
  #requireSameAssignment(): void {
    const last = this.lastRun.manifest;
    if (!last || last.assignment === this.#identity.assignment) return;
    const [hasTitle, hasBoard] = [
      last.title === this.#identity.title,
      last.boards.some((board) => this.#identity.boards.includes(board)),
    ];
    if (hasTitle && hasBoard) return;
    throw new UsageError(
      `${this.path} holds the marks of another assignment, ${quoted(last.title)}`,
      "name another folder as --out",
    );
  }

  /** Reads back a file that has been written. */
  read(name: string): Uint8Array {
    return readFileSync(this.#isUnchanged(name) ? join(this.path, name) : this.#draftOf(name));
  }

  /** Writes one of the planned files, out of sight. Throws a UsageError. */
  write(name: string, content: string | Uint8Array): void {
    if (this.#written.size === 0) {
      this.abandon();
      // Nobody else may look in, as the folder into which the feedback will move may be private.
      makeFolder(join(this.path, DRAFT), 0o700);
      makeFolder(this.#draftOf("feedback"));
    }
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    this.#written.set(name, checksumOf(bytes));
    try {
      if (!this.#isUnchanged(name)) writeDraft(this.#draftOf(name), bytes, join(this.path, name));
    } catch (error) {
      throw unwritable(join(this.path, name), error);
    }
  }

  #draftOf(name: string): string {
    return join(this.path, DRAFT, name);
  }

  /** Most of a rerun's feedback is as it was, and is left alone. */
  #isUnchanged(name: string): boolean {
    return !isTable(name) && this.#earlier.get(name) === this.#written.get(name);
  }

  /**
   * Puts this run's files in place of the last one's, and gives the names of those that it only removed. The old tables
   * go first and the new ones come last. Meanwhile a note says that the folder is not whole, in case the run is killed.
   */
  finish(firstUsed: Manifest["firstUsed"]): string[] {
    this.#identity.firstUsed = firstUsed;
    const [earlier, written] = [this.#earlier, this.#written];
    const removed = [...earlier.keys()].filter((name) => !written.has(name));
    const changed = [...written.keys()].filter((name) => !this.#isUnchanged(name));
    const moved = statOf(join(this.path, "feedback")) ? changed : ["feedback", ...changed.filter(isTable)];
    this.#record([earlier, written]);
    try {
      writeFileSync(join(this.path, UNFINISHED), UNFINISHED_TEXT);
      for (const name of [...[...earlier.keys()].filter(isTable), ...removed])
        rmSync(join(this.path, name), { force: true });
      for (const name of moved) renameSync(this.#draftOf(name), join(this.path, name));
      this.#record([written]);
      rmSync(join(this.path, UNFINISHED));
      return removed;
    } catch (error) {
      throw unwritable(this.path, error);
    } finally {
      this.abandon();
    }
  }

  /** Removes what has been written and not finished. */
  abandon(): void {
    rmSync(join(this.path, DRAFT), { recursive: true, force: true });
  }

  #record(runs: readonly ReadonlyMap<string, string>[]): void {
    const files: Manifest["files"] = {};
    for (const [name, checksum] of runs.flatMap((run) => [...run])) files[name] = [...(files[name] ?? []), checksum];
    writeWhole(join(this.path, MANIFEST), `${JSON.stringify({ ...this.#identity, files })}\n`);
  }
}

/** Where the text and the page of the feedback with this name go. */
export function feedbackFiles(name: string): [text: string, page: string] {
  return [`feedback/${name}.txt`, `feedback/${name}.html`];
}

const isTable = (name: string) => !name.includes("/");

/** A quick checksum is enough, as it guards against accidents and not against forgery. */
function checksumOf(bytes: Uint8Array): string {
  return `${bytes.length}-${crc32(bytes).toString(16)}`;
}

function inTheWay(paths: readonly string[]): UsageError {
  const [they, them] =
    paths.length === 1
      ? ["it is an input, has been edited, or is", "it"]
      : ["they are inputs, have been edited, or are", "them"];
  return new UsageError(
    `grading would overwrite or remove ${listed(paths, 4)}, but ${they} not from grading this assignment`,
    paths.some((path) => path.endsWith("review.csv"))
      ? "move your review.csv out of that folder, and give it as --overrides"
      : `move ${them} elsewhere, or name another folder as --out`,
  );
}

/** A lock that has not been renewed for so long was left by a run that was killed. */
const STALE_SECONDS = 5;
/** A run waits long enough to see that. */
const WAITING = { retries: 2 * STALE_SECONDS + 3, minTimeout: 500, maxTimeout: 500 };

/**
 * Takes the folder of `--out` for one run, and gives the function that lets it go. That also removes it, if it was made
 * for this run and is still empty. Throws a UsageError.
 */
export async function claimFolder(path: string, download: string): Promise<() => void> {
  if (statOf(path)?.isDirectory() === false)
    throw new UsageError(`--out ${path} is a file, and not a folder`, "name a folder for the marks, as in --out marks");
  const feedback = join(path, "feedback");
  if (isWithin(download, path) || isWithin(feedback, download))
    throw new UsageError(
      `--out ${path} and the submissions overlap, and submissions are never written to`,
      "name a folder elsewhere",
    );
  if (!isWithin(path, feedback)) throw new UsageError(`${feedback} is a link that leads out of ${path}`, "remove it");

  let made: string | undefined;
  const lockfilePath = join(path, ".lock");
  try {
    made = mkdirSync(resolve(path), { recursive: true });
    await lockfile.lock(path, { lockfilePath, stale: STALE_SECONDS * 1000, retries: WAITING });
  } catch (error) {
    if (errorCode(error) !== "ELOCKED")
      throw new UsageError(`cannot write in --out ${path}: ${reasonFor(error)}`, "name a folder that you may write in");
    throw new UsageError(
      `another run is grading into ${path}`,
      "wait until it has finished, or name another folder as --out",
    );
  }
  return () => {
    quietly(() => lockfile.unlockSync(path, { lockfilePath }));
    for (let folder = resolve(path); made && folder.startsWith(made); folder = dirname(folder)) {
      if (statOf(folder) && readdirSync(folder).length === 0) rmSync(folder, { recursive: true });
    }
  };
}
