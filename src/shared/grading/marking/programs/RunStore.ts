import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { statOf } from "../../../system/files/paths.js";
import { makeFolder, writeWhole } from "../../../system/files/writeFile.js";
import type { Ending, Limits } from "../../../system/process/Run.js";

/** What is kept of one run, or of the failed build that stood in its way. */
export interface KeptRun {
  readonly isBuild: boolean;
  readonly ending: Ending;
  readonly limits: Limits;
  readonly seconds: number;
  readonly wallSeconds: number;
  /** Of each stream, all that may be an answer, and otherwise only its end. */
  readonly stdout: string;
  readonly stderr: string;
  /** The output file, in base64. */
  readonly output?: string;
}

/** Finished runs, each under a digest of all that could change it. With a folder, they outlast this process. */
export class RunStore {
  readonly #inMemory = new Map<string, KeptRun>();

  constructor(private readonly folder?: string) {}

  /** A file that is damaged counts as none, and its run is made again. */
  get(key: string): KeptRun | undefined {
    if (this.folder === undefined || this.#inMemory.has(key)) return this.#inMemory.get(key);
    try {
      return JSON.parse(readFileSync(join(this.folder, `${key}.json`), "utf8"));
    } catch {
      return undefined;
    }
  }

  /**
   * Keeps a run. One that failed just as before keeps its earlier record, so that grading again gives the same reports.
   * One that was starved is forgotten with this process. Throws a UsageError.
   */
  set(key: string, run: KeptRun, isFailure: boolean): void {
    if (this.folder === undefined || run.ending.kind === "starved") return void this.#inMemory.set(key, run);
    const earlier = isFailure ? this.get(key) : undefined;
    if (earlier && outcomeOf(earlier) === outcomeOf(run)) return;
    makeFolder(this.folder);
    writeWhole(join(this.folder, `${key}.json`), JSON.stringify(run));
  }

  /** Forgets some runs, or all. */
  forget(keys?: readonly string[]): void {
    if (this.folder === undefined || !statOf(this.folder)) return;
    const names =
      keys?.map((key) => `${key}.json`) ?? readdirSync(this.folder).filter((name) => /^[\da-f]{64}\.json$/.test(name));
    for (const name of names) rmSync(join(this.folder, name), { force: true });
  }
}

/** A run without what differs each time: the words with a digit, such as times and addresses, and temporary paths. */
function outcomeOf({ isBuild, ending, stdout, stderr, output }: KeptRun): string {
  const words = `${stdout}\n${stderr}`.split(/\s+/).filter((word) => !/\d|\/programs-|\/tmp\//.test(word));
  return JSON.stringify([isBuild, ending, words, output]);
}
